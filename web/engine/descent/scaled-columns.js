// The model's columns as a descent scales them.
import { pickRows } from '../model/rows.js';
import { newRun } from './run.js';

const MOST_COLUMNS = 30;
// Scaled values are of the order of 1, and a mean's rounding should show as 0.
const DECIMALS = 4;

/**
 * A scaled column is what the model predicts with a weight of 1 on it and 0 on the others, less
 * any offset.
 * @param {import('../../core/index.js').Run} run
 * @param {import('../../core/index.js').Table} rows
 */
export function scaledColumns(run, rows) {
  /** @param {number} j */
  const predict = (j) =>
    run
      .modelAt(run.terms.map((_, k) => Number(k === j)))
      .predict(rows, { strict: false, scale: 'link' });
  const offsets = predict(-1);
  return run.terms.slice(0, MOST_COLUMNS).flatMap((term, j) => {
    if (term === '(Intercept)') return [];
    const values = predict(j).map((value, i) => Number((value - offsets[i]).toFixed(DECIMALS)));
    return [{ term, values }];
  });
}

/**
 * Some rows of the scaled columns, for the data table.
 * @param {import('../work/work.js').Work} work
 * @param {{ rows: number[], scaling: 'range' | 'standard' }} window
 */
export function* readScaledCells(work, { rows, scaling }) {
  const table = yield* work.table();
  const run = yield* newRun(work, { scaling });
  return { rows, columns: scaledColumns(run, pickRows(table, rows, table.columns)) };
}
