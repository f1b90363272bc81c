// The engine's tasks on the table itself.
import { LeastwiseError } from '../../core/index.js';
import { isIdentifier, suggestFormula } from './suggest.js';

/** @import { Work } from '../work/work.js' */

/** @typedef {import('../work/work.js').ResultOf<typeof describeTable>} TableFacts */
/** @typedef {TableFacts['columns'][number]} ColumnFacts */

const FIRST_LINES = 30;
const LONGEST_LINE = 400;
const PIECE = 1 << 18;

/**
 * All about the table but its cells. A summary is of the file, before any edit, unless the file
 * has no values for that column.
 * @param {Work} work
 */
export function* describeTable(work) {
  const { table: read, sheets, hiddenSheets, sheet } = yield* work.file();
  if (read.rowCount === 0 && !work.inputs.data.source.blank)
    throw new LeastwiseError('no-rows.file');
  const { rowCount, columns: edited } = yield* work.table();
  const { notes, columns: own } = yield* work.edited();
  const ownCount = own.length;
  const { table: extended } = yield* work.extended();
  const columns = [];
  for (const [index, { name, type, unit, clock, form, levels, sigma }] of edited.entries()) {
    const made = type !== extended.columns[index].type;
    const original = (read.rowCount > 0 && !made && read.columns[index]) || edited[index];
    const summary = yield* work.summary(original);
    const identifier = isIdentifier(original.name, summary);
    columns.push({
      name,
      type,
      unit,
      clock,
      form,
      sigma,
      levelCount: levels?.length,
      summary,
      identifier,
      /** It is a category only because the user has made it one. */
      made,
      computed: index >= ownCount,
    });
  }
  const fileNames = read.columns.map(({ name }) => name);
  const { formula: suggestion, family: suggestedFamily } = suggestFormula(
    columns.slice(0, ownCount),
    notes,
  );
  return {
    rowCount,
    columns,
    fileNames,
    fileRows: read.rowCount,
    notes,
    format: read.format,
    sheets,
    hiddenSheets,
    sheet,
    lines: read.lines,
    suggestion,
    suggestedFamily,
  };
}

/**
 * The file's first lines as they were saved, and every line that a note points at.
 * @param {Work} work
 */
export function* readLines(work) {
  const { content, table } = yield* work.file();
  const noted = new Set(table.notes.flatMap(({ lines = [] }) => lines.slice(0, 20)));
  const last = [...noted].reduce((a, b) => Math.max(a, b), FIRST_LINES);
  const decoder = new TextDecoder(table.format.encoding);
  const lines = [];
  let [number, rest] = [0, ''];
  for (let start = 0; start < content.length && number < last; start += PIECE) {
    const piece = content.slice(start, start + PIECE);
    const text =
      rest + (typeof piece === 'string' ? piece : decoder.decode(piece, { stream: true }));
    const more = start + PIECE < content.length;
    // A carriage return at the end of a piece may be half of a line end.
    const found = text.split(more ? /\r\n|\n|\r(?!$)/ : /\r\n|\n|\r/);
    if (more || found.at(-1) === '') rest = found.pop() ?? '';
    for (const line of found) {
      if (++number > FIRST_LINES && !noted.has(number)) continue;
      lines.push({ number, text: line.slice(0, LONGEST_LINE) });
    }
    yield number / last;
  }
  return lines;
}
