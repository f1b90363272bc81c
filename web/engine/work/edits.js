// Lays the user's edits over a table. Columns that no edit touches are shared, not copied.
import { compareCodePoints } from '../../core/stepwise.js';

/** @import { Column, Table } from '../../core/types.js' */
/** @import { RowEdits as Edits } from '../document/edits.js' */

/**
 * @param {Column} column
 * @param {number} rowCount
 * @param {Edits['cells']} cells
 * @returns {Column}
 */
function withCells(column, rowCount, cells) {
  if (cells.length === 0 && rowCount === column.values.length) return column;
  const values = new Float64Array(rowCount).fill(Number.NaN, column.values.length);
  values.set(column.values);
  if (!column.levels) {
    for (const { row, value } of cells) values[row] = Number(value ?? Number.NaN);
    return { ...column, values };
  }
  const typed = cells.flatMap(({ value }) => (value === null ? [] : [String(value)]));
  const levels = [...new Set([...column.levels, ...typed])].sort(compareCodePoints);
  const codes = new Map(levels.map((level, code) => [level, code]));
  const recoded = column.levels.map((level) => codes.get(level));
  for (let row = 0; row < rowCount; row++) values[row] = recoded[values[row]] ?? Number.NaN;
  for (const { row, value } of cells) {
    values[row] = value === null ? Number.NaN : Number(codes.get(String(value)));
  }
  return { ...column, values, levels };
}

/**
 * @param {Table} table
 * @param {Edits} edits
 * @returns {import('../../glue/steps.js').Steps<Table>}
 */
export function* applyEdits(table, { names, cells, added }) {
  const rowCount = table.rowCount + added;
  /** @type {Column[]} */
  const columns = [];
  for (const [index, column] of table.columns.entries()) {
    const own = cells.filter((cell) => cell.column === index);
    columns.push({ ...withCells(column, rowCount, own), name: names[index] ?? column.name });
    yield index / table.columns.length;
  }
  const renamed = new Map(table.columns.map(({ name }, index) => [name, columns[index].name]));
  const notes = table.notes.map((note) =>
    note.column === undefined ? note : { ...note, column: renamed.get(note.column) },
  );
  return { ...table, rowCount, columns, notes };
}
