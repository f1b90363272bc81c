// Steps that read rows.
import { startBatches, stepDescent } from '../../glue/descent.js';
import { complete, feedRows } from '../../glue/steps.js';
import { openWeights } from '../base/weights.js';
import { borrowModel } from '../model/jobs.js';
import { openFor, valuesFor } from '../model/new-rows.js';

/** @import { ModelRecord, Rows } from '../model/record.js' */

/** @typedef {{ size: number, step: (loss: Float64Array, state: Float64Array, count: number) => import('../../glue/descent.js').Progress }} Batches */

/** @type {WeakMap<ModelRecord, Float64Array[]>} Runs on one landscape share their columns. */
const copies = new WeakMap();

/**
 * @param {import('./landscape.js').Landscape} landscape
 * @param {number} size
 * @returns {Batches}
 */
export function batchSource({ exact, keepsRows }, size) {
  if (keepsRows) return { size, step: stepDescent };
  const { data, weights } = /** @type {Rows} */ (exact.rows);
  const source = openFor(exact, data);
  const { weighting, columns: mask } = openWeights(source, weights);
  // Copies, since the run goes on long after the caller is free to change the data.
  const columns =
    copies.get(exact) ??
    exact.columns.map((column) =>
      column.levels || column.min !== undefined
        ? valuesFor(source, column, true).slice()
        : new Float64Array(),
    );
  copies.set(exact, columns);
  return {
    size,
    step(loss, state, count) {
      const { job, release } = borrowModel(exact, false);
      try {
        const started = startBatches(job, loss, state, count, source.rowCount, weighting);
        const inputs = started.inputs.map((index) => columns[index]);
        return complete(feedRows(job, started, [...inputs, ...mask], source.rowCount));
      } finally {
        release();
      }
    },
  };
}
