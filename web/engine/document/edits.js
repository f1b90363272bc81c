// An edit belongs to a line of the file, so that it survives reading the file another way. Views
// and tasks speak of rows, and this converts between the two.
import { mergedRuns } from './runs.js';

/** @import { Run } from './runs.js' */

/** @typedef {{ column: number, value: number | string | null }} CellEdit */

/**
 * Added rows have the lines −1, −2 and so on, and added columns count likewise.
 * @typedef {object} LineEdits
 * @property {Record<number, string>} names
 * @property {(CellEdit & { line: number })[]} cells
 * @property {number} added
 * @property {number[]} excluded
 * @property {Run[]} [deleted]
 * @property {string[]} [addedColumns]
 */

/**
 * Rows and columns count from 0, in the table as it is read; added ones come after its last.
 * @typedef {object} RowEdits
 * @property {Record<number, string>} names
 * @property {(CellEdit & { row: number })[]} cells
 * @property {number} added
 * @property {number[]} excluded
 * @property {Run[]} [deleted] Rows of the file. They are emptied, so the others keep their numbers.
 * @property {string[]} [addedColumns] Their names.
 * @property {Pick<LineEdits, 'cells' | 'excluded' | 'deleted'>} [unread] Those that this reading
 *   has no cell for.
 */

/**
 * @typedef {object} Layout
 * @property {ArrayLike<number>} lines Pairs of a row and its line, wherever the lines jump.
 * @property {number} fileRows
 * @property {readonly string[]} fileNames
 */

export const MOST_ADDED_ROWS = 100_000;
export const MOST_ADDED_COLUMNS = 200;

const [ROW, LINE] = [0, 1];

export const NO_EDITS = /** @type {RowEdits & LineEdits} */ ({
  names: {},
  cells: [],
  added: 0,
  excluded: [],
});

/**
 * The run of consecutive lines that starts last at or before a row, or a line.
 * @param {Layout} layout
 * @param {number} by ROW or LINE
 * @param {number} wanted
 */
function runAt({ lines, fileRows }, by, wanted) {
  let [low, high] = [0, lines.length / 2];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (lines[2 * middle + by] <= wanted) low = middle;
    else high = middle;
  }
  return { row: lines[2 * low], line: lines[2 * low + 1], end: lines[2 * low + 2] ?? fileRows };
}

/** @type {(layout: Layout, row: number) => number} */
function lineOf(layout, row) {
  if (row >= layout.fileRows) return layout.fileRows - row - 1;
  const run = runAt(layout, ROW, row);
  return run.line + row - run.row;
}

/** @type {(layout: Layout, line: number) => number} How many of the file's rows start above a line. */
function rowsAbove(layout, line) {
  if (layout.fileRows === 0) return 0;
  const run = runAt(layout, LINE, line);
  return Math.max(0, Math.min(run.row + line - run.line, run.end));
}

/**
 * Runs of lines as runs of rows, and the lines at their ends that are no rows in this reading.
 * @param {readonly Run[]} runs
 * @param {Layout} layout
 */
function rowRuns(runs, layout) {
  /** @type {Run[][]} */
  const [read, unread] = [[], []];
  for (const [top, bottom] of runs) {
    const [first, last] = [rowsAbove(layout, top), rowsAbove(layout, bottom + 1) - 1];
    if (first > last) unread.push([top, bottom]);
    else {
      read.push([first, last]);
      unread.push([top, lineOf(layout, first) - 1], [lineOf(layout, last) + 1, bottom]);
    }
  }
  return { read: mergedRuns(read), unread: unread.filter(([top, bottom]) => top <= bottom) };
}

/**
 * @param {LineEdits | undefined} edits
 * @param {Layout} layout
 * @returns {RowEdits}
 */
export function byRow(edits = NO_EDITS, layout) {
  const { names, cells, added, excluded, addedColumns } = edits;
  const width = layout.fileNames.length;
  /** @param {number} line @returns {number} −1 if it is no row */
  function rowOf(line) {
    if (line < 0) return -line <= added ? layout.fileRows - line - 1 : -1;
    const row = rowsAbove(layout, line);
    return rowsAbove(layout, line + 1) > row ? row : -1;
  }
  /** @param {LineEdits['cells'][number]} cell */
  const isRead = ({ line, column }) =>
    rowOf(line) >= 0 && column < width && -column <= (addedColumns?.length ?? 0);
  const deleted = rowRuns(edits.deleted ?? [], layout);
  const unread = {
    cells: cells.filter((cell) => !isRead(cell)),
    excluded: excluded.filter((line) => rowOf(line) < 0),
    ...(deleted.unread.length > 0 && { deleted: deleted.unread }),
  };
  return {
    names,
    cells: cells.filter(isRead).map(({ line, column, value }) => ({
      row: rowOf(line),
      column: column < 0 ? width - column - 1 : column,
      value,
    })),
    added,
    excluded: excluded.map(rowOf).filter((row) => row >= 0),
    ...(deleted.read.length > 0 && { deleted: deleted.read }),
    ...(addedColumns && { addedColumns }),
    ...(Object.values(unread).some(({ length }) => length > 0) && { unread }),
  };
}

/**
 * @param {Partial<RowEdits>} edits
 * @param {Layout} layout
 * @returns {LineEdits}
 */
export function byLine(edits, layout) {
  const { names = {}, cells = [], added = 0, excluded = [], addedColumns = [], unread } = edits;
  const width = layout.fileNames.length;
  /** @param {number} row */
  const exists = (row) => row < layout.fileRows + added;
  const own = cells
    .filter(({ row }) => exists(row))
    .map(({ row, column, value }) => ({
      line: lineOf(layout, row),
      column: column >= width && column < width + addedColumns.length ? width - column - 1 : column,
      value,
    }));
  /** @type {Run[]} */
  const runs = (edits.deleted ?? [])
    .filter(([first]) => first < layout.fileRows)
    .map(([first, last]) => [
      lineOf(layout, first),
      lineOf(layout, Math.min(last, layout.fileRows - 1)),
    ]);
  const deleted = mergedRuns([...runs, ...(unread?.deleted ?? [])]);
  return {
    names,
    cells: [...own, ...(unread?.cells ?? [])],
    added,
    excluded: [
      ...excluded.filter(exists).map((row) => lineOf(layout, row)),
      ...(unread?.excluded ?? []),
    ],
    ...(deleted.length > 0 && { deleted }),
    ...(addedColumns.length > 0 && { addedColumns }),
  };
}
