// The order in which the table shows its rows. A row's position is its place in that order.
// Sorting changes no result: rows keep their numbers, and are fitted in the file's order.
import { orderSteps } from '../../core/stepwise.js';
import { countIn, fillRuns } from '../document/runs.js';
import { Work } from '../work/work.js';

/** @import { RowEdits } from '../document/edits.js' */
/** @import { Run } from '../document/runs.js' */

/**
 * @typedef {object} Sort
 * @property {number} column
 * @property {boolean} descending
 * @property {RowEdits} [asOf] Earlier edits to sort by, so that rows hold still during typing.
 */

/**
 * @param {Work} work
 * @param {Sort} sort
 */
function sortedRows(work, { column, descending, asOf = work.inputs.edits }) {
  const then = new Work(work.memory, { ...work.inputs, edits: asOf });
  return work.memory.keep('sorted-rows', [then.tableKey, column, descending], function* () {
    const values = (yield* then.table()).columns[column]?.values;
    return values ? yield* orderSteps(values, descending) : new Float64Array();
  });
}

/**
 * The row at each position. Deleted rows have none.
 * @param {Work} work
 * @param {Sort | undefined} sort
 */
export function* shownRows(work, sort) {
  const { added, deleted } = work.inputs.edits;
  const rowCount = (yield* work.file()).table.rowCount + added;
  const key = [work.fileKey, added, deleted, sort && [sort, sort.asOf ? null : work.tableKey]];
  return yield* work.memory.keep('shown-rows', key, function* () {
    const sorted = sort ? yield* sortedRows(work, sort) : [];
    const gone = fillRuns(new Uint8Array(rowCount), deleted, 1);
    const rows = new Uint32Array(rowCount - countIn(deleted));
    let count = 0;
    for (let i = 0; i < Math.max(rowCount, sorted.length); i++) {
      const row = i < sorted.length ? sorted[i] : i;
      if (gone[row] === 0) rows[count++] = row;
    }
    return rows;
  });
}

/**
 * @param {Work} work
 * @param {{ row: number, sort?: Sort }} wanted
 * @returns {import('../work/work.js').TaskSteps<number>} −1 if there is no such row
 */
export function* positionOfRow(work, { row, sort }) {
  return (yield* shownRows(work, sort)).indexOf(row);
}

/**
 * The rows from one position to another, both included.
 * @param {Work} work
 * @param {{ top: number, bottom: number, sort?: Sort }} range
 */
export function* rowsBetween(work, { top, bottom, sort }) {
  /** @type {Run[]} */
  const runs = [];
  for (const row of (yield* shownRows(work, sort)).slice(top, bottom + 1).sort()) {
    const last = runs.at(-1);
    if (last?.[1] === row - 1) last[1] = row;
    else runs.push([row, row]);
  }
  return runs;
}
