// An edit belongs to a line of the file, so that it survives reading the file another way. Views
// and tasks speak of rows, and this converts between the two.

/** @typedef {{ column: number, value: number | string | null }} CellEdit */

/**
 * Added rows have the lines −1, −2 and so on.
 * @typedef {object} LineEdits
 * @property {Record<number, string>} names
 * @property {(CellEdit & { line: number })[]} cells
 * @property {number} added
 * @property {number[]} excluded
 */

/**
 * Rows and columns count from 0, in the table as it is read; added rows come after its last.
 * @typedef {object} RowEdits
 * @property {Record<number, string>} names
 * @property {(CellEdit & { row: number })[]} cells
 * @property {number} added
 * @property {number[]} excluded
 * @property {Pick<LineEdits, 'cells' | 'excluded'>} [unread] Those that this reading has no cell for.
 */

/**
 * @typedef {object} Layout
 * @property {ArrayLike<number>} lines Pairs of a row and its line, wherever the lines jump.
 * @property {number} fileRows
 * @property {readonly unknown[]} columns
 */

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

/**
 * @param {LineEdits | undefined} edits
 * @param {Layout} layout
 * @returns {RowEdits}
 */
export function byRow({ names, cells, added, excluded } = NO_EDITS, layout) {
  /** @param {number} line @returns {number} −1 if it is no row */
  function rowOf(line) {
    if (line < 0) return -line <= added ? layout.fileRows - line - 1 : -1;
    const run = runAt(layout, LINE, line);
    const row = run.row + line - run.line;
    return row >= run.row && row < run.end ? row : -1;
  }
  /** @param {LineEdits['cells'][number]} cell */
  const isRead = ({ line, column }) => rowOf(line) >= 0 && column < layout.columns.length;
  const unread = {
    cells: cells.filter((cell) => !isRead(cell)),
    excluded: excluded.filter((line) => rowOf(line) < 0),
  };
  return {
    names,
    cells: cells.filter(isRead).map(({ line, ...cell }) => ({ row: rowOf(line), ...cell })),
    added,
    excluded: excluded.map(rowOf).filter((row) => row >= 0),
    ...(unread.cells.length + unread.excluded.length > 0 && { unread }),
  };
}

/**
 * @param {Partial<RowEdits>} edits
 * @param {Layout} layout
 * @returns {LineEdits}
 */
export function byLine({ names = {}, cells = [], added = 0, excluded = [], unread }, layout) {
  /** @param {number} row */
  function lineOf(row) {
    if (row >= layout.fileRows) return layout.fileRows - row - 1;
    const run = runAt(layout, ROW, row);
    return run.line + row - run.row;
  }
  /** @param {number} row */
  const exists = (row) => row < layout.fileRows + added;
  const own = cells.flatMap(({ row, column, value }) =>
    exists(row) ? { line: lineOf(row), column, value } : [],
  );
  return {
    names,
    cells: [...own, ...(unread?.cells ?? [])],
    added,
    excluded: [...excluded.filter(exists).map(lineOf), ...(unread?.excluded ?? [])],
  };
}
