// Notes on a file's encoding, lines and names. c/table/result.c reports the facts.

import { TYPES } from '../../glue/cells.js';
import { noteOf } from '../../glue/errors.js';
import { choicesFrom, located } from './choices.js';
import { markOf } from './options.js';

/** @import { Note, ReadOptions } from '../base/types.js' */

/** @param {{ name: string }} column */
const hasNumberForName = ({ name }) => /^-?[\d.,_]+$/.test(name);

/**
 * @param {any} facts about the whole table
 * @param {ReadOptions} options that it was read with
 * @returns {Generator<Note>}
 */
function* skippedLines(facts, options) {
  const choose = choicesFrom(options).file;
  for (const [reason, places] of Object.entries(facts.skipped)) {
    const { where, count, lines } = located(places);
    const choices = [];
    if (reason === 'below' && count > 1) {
      const next = { encoding: options.encoding, skip: facts.nextTableLine - 1 };
      choices.push({ id: 'read.next-table', options: next });
    }
    if (reason === 'totals') choices.push(choose('read.keep-totals', { keepTotals: true }));
    const details = { count, lines, ...(choices.length > 0 && { choices }) };
    yield noteOf(`lines-skipped.${reason}`, { count, where }, details);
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
