// Notes on a file's encoding, lines and names. c/table/result.c reports the facts.

import { TYPES } from '../../glue/cells.js';
import { noteOf } from '../../glue/errors.js';
import { markOf } from '../../glue/table.js';
import { choicesFrom, located } from './choices.js';

/** @import { Note, ReadOptions } from '../base/types.js' */

/** @param {{ name: string }} column */
const hasNumberForName = ({ name }) => /^-?[\d.,_]+$/.test(name);

/**
 * The answers to lines that were left out, if rows may be among them.
 * @param {string} reason
 * @param {any} facts about the whole table
 * @param {ReadOptions} options that it was read with
 */
function waysToKeep(reason, facts, options) {
  const choose = choicesFrom(options).file;
  if (reason === 'totals') return [choose('read.keep-totals', { keepTotals: true })];
  if (reason === 'above' && facts.rowsAbove > 1) return [choose('read.from-top', { skip: 0 })];
  if (reason === 'long') return [];
  if (reason !== 'table') return undefined;
  // The next table has columns of its own.
  const { columns, names, header, ...general } = options;
  const next = choicesFrom(general).file('read.next-table', { skip: facts.nextTableLine - 1 });
  return facts.joinable ? [next, choose('read.keep-as-one', { sections: 'all' })] : [next];
}

/**
 * @param {any} facts about the whole table
 * @param {ReadOptions} options that it was read with
 * @returns {Generator<Note>}
 */
function* skippedLines(facts, options) {
  for (const [reason, places] of Object.entries(facts.skipped)) {
    const { where, count, lines } = located(places);
    const choices = waysToKeep(reason, facts, options);
    const values = { count, where, rows: choices ? facts.rowsAbove : 0 };
    const details = { count, lines, ...(choices && { affectsFit: true }) };
    yield noteOf(
      `lines-skipped.${reason}`,
      values,
      choices?.length ? { ...details, choices } : details,
    );
  }
}

/**
 * @param {any} facts about the whole table
 * @param {ReadOptions} options that it was read with
 * @returns {Generator<Note>}
 */
export function* layoutNotes(facts, options) {
  const choose = choicesFrom(options).file;
  const { encoding, rivals, columns, header, nameShortfall, unnamed } = facts;
  const delimiter = markOf(facts.delimiter);
  if (rivals) {
    const choices = rivals.map((/** @type {string} */ encoding) =>
      choose('read.encoding', { encoding }, { encoding }),
    );
    yield noteOf('encoding-assumed', { encoding }, { choices });
  }
  yield* skippedLines(facts, options);
  if (facts.doubtfulLine) {
    const choices = [choose('read.names-in-order', { header: true, skip: facts.doubtfulLine - 1 })];
    yield noteOf(
      'short-header.unmatched',
      { line: facts.doubtfulLine },
      { lines: [facts.doubtfulLine], choices },
    );
  }
  if (facts.mayBeOneColumn) {
    const choices = [choose('read.one-column', { delimiter: ';', decimal: ',' })];
    yield noteOf('form-assumed.two-columns', {}, { choices });
  }
  if (nameShortfall && !unnamed) yield noteOf('short-header.last', { count: nameShortfall });
  if (nameShortfall && unnamed) {
    yield noteOf(unnamed > 1 ? 'short-header.time' : 'short-header.row-names', { unnamed });
  }
  const lone = columns.length === 1 && markOf(facts.decimal) === ',';
  if (lone || (delimiter === ', ' && !header && !options.delimiter)) {
    const choices = [choose('read.split-at-commas', { delimiter: ',' })];
    yield noteOf('form-assumed.decimal-commas', {}, { choices });
  }
  if (header && options.header === undefined && columns.every(hasNumberForName)) {
    const choices = [choose('read.header-as-data', { header: false })];
    yield noteOf('form-assumed.numbers-as-names', {}, { choices });
  }
  const [first, ...others] = columns;
  const wide = facts.rowCount < 3 && others.length > 3 && TYPES[first.type] === 'category';
  if (wide && (!header || others.every(hasNumberForName))) yield noteOf('likely-transposed');
  if (facts.shortRows) {
    const { where, ...places } = located(facts.shortRows);
    yield noteOf('short-rows', { count: places.count, where, commas: delimiter === ',' }, places);
  }
  if (facts.spills) {
    const { where, ...places } = located(facts.spills);
    yield noteOf('form-assumed.long-rows', { count: places.count, where }, places);
  }
}
