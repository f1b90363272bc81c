// Changes to many rows at once, and to the set of columns. Each can be undone.
import { MOST_ADDED_COLUMNS } from '../../engine/document/edits.js';
import { countIn, mergedRuns } from '../../engine/document/runs.js';

/** @import { Run } from '../../engine/document/runs.js' */
/** @import { Message } from '../../messages/language.js' */
/** @import { Lab } from '../state/lab.js' */

// Edits travel with every request and every link, so there is an end to them.
export const MOST_CELLS_AT_ONCE = 20_000;
const MOST_RUNS = 50_000;
const MOST_EXCLUDED = 2000;

/**
 * The rows that the table shows. The edits know of a change before the engine has answered.
 * @param {Lab} lab
 */
export const shownRowCount = ({ table, edits }) =>
  (table.value?.fileRows ?? 0) + edits.added - countIn(edits.deleted);

/**
 * The names of the columns that can be typed in. Computed ones come after them.
 * @param {Lab} lab
 */
export const ownNames = ({ table, edits }) => [
  ...(table.value?.fileNames ?? []).map((name, column) => edits.names[column] ?? name),
  ...(edits.addedColumns ?? []),
];

/** @param {readonly Run[]} runs */
const rowsIn = (runs) =>
  runs.flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, i) => first + i));

/**
 * The file's rows keep their numbers, and added rows close up.
 * @param {Lab} lab
 * @param {readonly Run[]} runs
 * @returns {Message | undefined} why not, if so
 */
export function deleteRows(lab, runs) {
  const { edits } = lab;
  const fileRows = lab.table.value?.fileRows ?? 0;
  const deleted = mergedRuns([...(edits.deleted ?? []), ...runs]);
  if (deleted.length > MOST_RUNS) return { id: 'grid.too-scattered', values: { most: MOST_RUNS } };
  const gone = new Uint8Array(fileRows + edits.added);
  for (const [first, last] of runs) gone.fill(1, first, last + 1);
  let next = fileRows;
  const closedUp = Array.from(gone.subarray(fileRows), (isGone) => (isGone ? -1 : next++));
  /** @param {number} row */
  const moved = (row) => closedUp[row - fileRows] ?? row;
  lab.edit(
    {
      ...edits,
      added: next - fileRows,
      cells: edits.cells.flatMap((cell) =>
        gone[cell.row] ? [] : { ...cell, row: moved(cell.row) },
      ),
      excluded: edits.excluded.filter((row) => !gone[row]).map(moved),
      deleted: deleted.flatMap(([first, last]) =>
        first < fileRows ? [/** @type {Run} */ ([first, Math.min(last, fileRows - 1)])] : [],
      ),
    },
    { selection: null },
  );
  return undefined;
}

/**
 * Leaves rows out of the fit or, if all of them are left out, takes them in again.
 * @param {Lab} lab
 * @param {readonly Run[]} runs
 * @returns {Message | undefined} why not, if so
 */
export function toggleRows(lab, runs) {
  if (countIn(runs) > MOST_EXCLUDED)
    return { id: 'grid.too-many-excluded', values: { most: MOST_EXCLUDED } };
  const { edits } = lab;
  const rows = new Set(rowsIn(runs));
  const others = edits.excluded.filter((row) => !rows.has(row));
  const allOut = edits.excluded.length - others.length === rows.size;
  lab.edit({ ...edits, excluded: allOut ? others : [...others, ...rows] });
  return undefined;
}

/**
 * The added columns of a table that is at least so wide, with a free name for each new one.
 * @param {Lab} lab
 * @param {number} width
 */
export function addedColumnsFor(lab, width) {
  const names = ownNames(lab);
  const taken = new Set([...names, ...(lab.table.value?.columns ?? []).map(({ name }) => name)]);
  /** @type {string[]} */
  const fresh = [];
  for (let number = names.length + 1; names.length + fresh.length < width; number++) {
    if (!taken.has(`V${number}`)) fresh.push(`V${number}`);
  }
  return [...(lab.edits.addedColumns ?? []), ...fresh].slice(0, MOST_ADDED_COLUMNS);
}

/** @param {Lab} lab */
export const addColumn = (lab) =>
  lab.edit({ ...lab.edits, addedColumns: addedColumnsFor(lab, ownNames(lab).length + 1) });

/**
 * @param {Lab} lab
 * @param {number} column an added one
 */
export function deleteColumn(lab, column) {
  const { edits, document } = lab;
  const place = column - (lab.table.value?.fileNames.length ?? 0);
  const cells = edits.cells
    .filter((cell) => cell.column !== column)
    .map((cell) => (cell.column > column ? { ...cell, column: cell.column - 1 } : cell));
  const { order, ...settings } = document.settings;
  const sortStays = (sortOf(lab)?.column ?? 0) < column;
  lab.edit(
    { ...edits, cells, addedColumns: edits.addedColumns?.toSpliced(place, 1) },
    sortStays ? {} : { settings },
  );
}

/**
 * The column that the table is sorted by, if any.
 * @param {Lab} lab
 */
export function sortOf(lab) {
  const { column, descending } = lab.settings('order', { column: -1, descending: false });
  return lab.table.value?.columns[column] ? { column, descending } : undefined;
}
