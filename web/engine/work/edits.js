// Lays the user's edits over a table. Columns that no edit touches are shared, not copied.
//
// An edit holds the text that was typed, or the number that a point was dragged to. Either is taken
// in the terms of the column as it is read now, so it outlasts a change of type.
import { mergeCases, parseCells, printCells, relevel } from '../../core/stepwise.js';
import { fillRuns, isIn } from '../document/runs.js';
import { typedAs, typedValues } from './typed.js';
import { withTypedSigmas } from './typed-sigmas.js';

/** @import { Column, Note, Table } from '../../core/index.js' */
/** @import { RowEdits } from '../document/edits.js' */

// What a category may have been before, judged by its first levels.
const EARLIER_TYPES = /** @type {const} */ ([
  { type: 'date', form: { dateOrder: 'dmy' } },
  { type: 'date', form: { dateOrder: 'mdy' } },
  { type: 'date', clock: true },
]);
const LEVELS_TRIED = 20;

/**
 * @param {Column} column a category
 * @param {number} value
 */
function levelOf({ levels = [] }, value) {
  const first = levels.slice(0, LEVELS_TRIED);
  const terms = EARLIER_TYPES.find((terms) => parseCells(first, terms).some(Number.isFinite));
  return printCells([value], terms ?? { type: 'number' })[0];
}

/**
 * @param {Column} column
 * @param {number} rowCount
 * @param {RowEdits['cells']} cells
 * @param {RowEdits['deleted']} deleted
 * @returns {Column}
 */
function withCells(column, rowCount, cells, deleted) {
  if (cells.length === 0 && !deleted && rowCount === column.values.length) return column;
  const values = new Float64Array(rowCount).fill(Number.NaN, column.values.length);
  values.set(column.values);
  if (!column.levels) {
    const texts = cells.map(({ value }) => (typeof value === 'string' ? value : ''));
    const typed = typedValues(texts, column);
    for (const [i, { row, value }] of cells.entries()) {
      values[row] = typeof value === 'number' ? value : typed[i];
    }
    return { ...column, values: fillRuns(values, deleted, Number.NaN) };
  }
  const texts = [...column.levels];
  for (const { row, value } of cells) {
    const text = typeof value === 'number' ? levelOf(column, value) : value;
    values[row] = text === null ? Number.NaN : texts.push(text) - 1;
  }
  fillRuns(values, deleted, Number.NaN);
  const edited = { ...column, values, levels: relevel(values, texts) };
  if (!column.form?.keepCase) mergeCases(edited);
  return edited;
}

/**
 * Whether the user has typed over all the cells that a note is about, or, if it asks about them,
 * left their rows out.
 * @param {Note} note
 * @param {number} column
 * @param {RowEdits} edits
 */
function isSettled({ code, rows = [], count }, column, { cells, excluded, deleted }) {
  /** @param {number} row */
  const dealtWith = (row) =>
    isIn(deleted, row) ||
    cells.some((cell) => cell.row === row && cell.column === column) ||
    (code === 'ambiguous-column' && excluded.includes(row));
  return rows.length === count && rows.every(dealtWith);
}

/**
 * The columns that can be typed in, before any cell is: the file's, and then the added ones.
 * @param {Table} table as it was read
 * @param {RowEdits} edits
 * @returns {Column[]}
 */
export const ownColumns = ({ columns }, { addedColumns = [] }) => [
  ...columns,
  ...addedColumns.map((name) => ({
    name,
    type: /** @type {const} */ ('number'),
    values: new Float64Array(),
  })),
];

/**
 * @param {Table} table
 * @param {RowEdits} edits
 * @returns {import('../../core/stepwise.js').Steps<Table>}
 */
export function* applyEdits(table, edits) {
  const rowCount = table.rowCount + edits.added;
  /** @type {Column[]} */
  const columns = [];
  for (const [index, column] of ownColumns(table, edits).entries()) {
    const own = edits.cells.filter((cell) => cell.column === index);
    const entered = own.map(({ value }) => value);
    const typed = column.values.length === 0 ? typedAs(column, entered) : column;
    const edited = withCells(typed, rowCount, own, edits.deleted);
    const name = (index < table.columns.length && edits.names[index]) || column.name;
    const form = { heading: column.name, ...column.form };
    columns.push(name === column.name ? edited : { ...edited, name, form });
    yield Math.min(1, index / table.columns.length);
  }
  const indices = new Map(table.columns.map(({ name }, index) => [name, index]));
  const notes = table.notes.flatMap((note) => {
    const index = note.column === undefined ? undefined : indices.get(note.column);
    if (index === undefined) return [note];
    const column = columns[index].name;
    return isSettled(note, index, edits)
      ? []
      : [{ ...note, column, values: { ...note.values, column } }];
  });
  return { ...table, rowCount, columns: withTypedSigmas(columns, table.columns, edits), notes };
}
