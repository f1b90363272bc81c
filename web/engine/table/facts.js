// The engine's tasks on the table itself.
import { LeastwiseError } from '../../core/index.js';
import { readTyped } from '../work/typed.js';
import { isIdentifier, suggestFormula } from './suggest.js';

/** @import { Work } from '../work/work.js' */

/** @typedef {import('../work/work.js').ResultOf<typeof describeTable>} TableFacts */
/** @typedef {TableFacts['columns'][number]} ColumnFacts */

const FIRST_LINES = 30;
const LONGEST_LINE = 400;
const PIECE = 1 << 18;

/**
 * All about the table but its cells. Summaries are of the file, before any edit.
 * @param {Work} work
 */
export function* describeTable(work) {
  const { table: read, sheets, hiddenSheets, sheet } = yield* work.file();
  if (read.rowCount === 0) throw new LeastwiseError('no-rows.file');
  const { rowCount, columns: edited, notes } = yield* work.table();
  const columns = [];
  for (const [index, { name, type, unit, clock, form, levels }] of edited.entries()) {
    const summary = yield* work.summary(read.columns[index]);
    const identifier = isIdentifier(read.columns[index].name, summary);
    columns.push({
      name,
      type,
      unit,
      clock,
      form,
      levelCount: levels?.length,
      summary,
      identifier,
    });
  }
  const fileNames = read.columns.map(({ name }) => name);
  const suggestion = suggestFormula(columns, notes);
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
  };
}

/**
 * The value that this text would have in a column of numbers or dates, or why it has none.
 * @param {Work} work
 * @param {{ column: number, text: string }} typed
 */
export function* checkTyped(work, { column: index, text }) {
  const column = (yield* work.file()).table.columns[index];
  const name = work.inputs.edits.names[index] ?? column.name;
  return readTyped({ ...column, name, max: (yield* work.summary(column)).max }, text);
}

/**
 * A window on the cells.
 * @param {Work} work
 * @param {{ row: number, rows: number, column: number, columns: number }} window
 */
export function* readCells(work, { row, rows, column, columns }) {
  const table = yield* work.table();
  const cells = table.columns
    .slice(column, column + columns)
    .map(({ values, levels }) =>
      Array.from(values.subarray(row, row + rows), (value) =>
        Number.isNaN(value) ? null : (levels?.[value] ?? value),
      ),
    );
  return { row, column, cells };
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
