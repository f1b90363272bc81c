// Runs the core on a fitted model.
import { Job } from '../../glue/bridge.js';
import { allocateDoubles } from '../../glue/errors.js';
import { feedRows } from '../../glue/steps.js';
import { weightColumns } from '../weights.js';
import { valuesFor } from './new-rows.js';

export { openFor, valuesFor } from './new-rows.js';

/** @import { Argument } from '../../glue/bridge.js' */
/** @import { Source } from '../data.js' */
/** @import { Steps } from '../../glue/steps.js' */
/** @import { ModelRecord } from './record.js' */

/** @typedef {Pick<ModelRecord, 'formula' | 'method' | 'columns' | 'state' | 'factor'>} Loadable */

/**
 * @param {Job} job
 * @param {Loadable} record
 * @param {boolean} withFactor
 */
export function loadInto(job, { formula, method, columns, state, factor }, withFactor) {
  const texts = columns.map(({ name }) => name);
  const flags = Uint8Array.from(columns, ({ type }) => Number(type === 'category'));
  job.call('lw_model_bind', formula, { texts }, flags, texts.length, method.kind === 'curve');
  const numbers = withFactor ? factor : [];
  job.call('lw_model_load', state, state.length, numbers, numbers.length);
}

/**
 * A call that reads no rows.
 * @param {Loadable} record
 * @param {string} name
 * @param {...Argument} values
 */
export function askModel(record, name, ...values) {
  const job = new Job();
  try {
    loadInto(job, record, true);
    return job.call(name, ...values);
  } finally {
    job.free();
  }
}

/**
 * A pass of the model over rows.
 * @param {Loadable} record
 * @param {Source} source
 * @param {(job: Job, rowCount: number, weighted: boolean) => any} start
 * @param {{ outputs?: number, weights?: import('../types.js').Weights, lenient?: boolean,
 *   withFactor?: boolean }} [options]
 * @returns {Steps<{ report: any, outputs: Float64Array[] }>}
 */
export function* runOnRows(record, source, start, options = {}) {
  const { outputs: count = 0, weights, lenient = false, withFactor = false } = options;
  const { rowCount } = source;
  const job = new Job();
  try {
    loadInto(job, record, withFactor);
    const weightValues = weightColumns(source, weights);
    const started = start(job, rowCount, weightValues.length > 0);
    /** @type {Float64Array[]} */
    const inputs = started.inputs.map((/** @type {number} */ index) =>
      rowCount ? valuesFor(source, record.columns[index], lenient) : new Float64Array(),
    );
    const outputs = Array.from({ length: count }, () => allocateDoubles(rowCount));
    const report = yield* feedRows(job, started, [...inputs, ...weightValues], rowCount, outputs);
    return { report, outputs };
  } finally {
    job.free();
  }
}
