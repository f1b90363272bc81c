// Steps that read rows.
import { Job } from '../../glue/bridge.js';
import { complete, feedRows } from '../../glue/steps.js';
import { loadInto, openFor, valuesFor } from '../model/jobs.js';

/** @import { ModelRecord, Rows } from '../model/record.js' */

/** @typedef {{ size: number, step: (valley: Float64Array, state: Float64Array, count: number) => any }} Batches */

/** @type {WeakMap<ModelRecord, Float64Array[]>} Runs on one landscape share their columns. */
const copies = new WeakMap();

/**
 * @param {ModelRecord} exact
 * @param {number} size
 * @returns {Batches}
 */
export function batchSource(exact, size) {
  const source = openFor(exact, /** @type {Rows} */ (exact.rows).data);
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
    step(valley, state, count) {
      const job = new Job();
      try {
        loadInto(job, exact, false);
        const started = job.call('lw_descent_batches_start', valley, state, count, source.rowCount);
        const inputs = started.inputs.map((/** @type {number} */ index) => columns[index]);
        return complete(feedRows(job, started, inputs, source.rowCount));
      } finally {
        job.free();
      }
    },
  };
}
