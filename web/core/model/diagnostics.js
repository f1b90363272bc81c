// What a fit made of each of its rows.
import { Job } from '../../glue/bridge.js';
import { feedRows } from '../../glue/steps.js';
import { runOnOwnRows } from './own-rows.js';

/** @import { Steps } from '../../glue/steps.js' */

/**
 * The arrays have a value for each row fitted, NaN where it is not defined. Leverage and what
 * follows from it are null for a penalised fit or an unfinished descent.
 * @typedef {object} Diagnostics
 * @property {Float64Array} rows Their indices in the data, from 0.
 * @property {Float64Array} fitted
 * @property {Float64Array} residuals
 * @property {Float64Array | null} leverage
 * @property {Float64Array | null} standardized
 * @property {Float64Array | null} cooks
 * @property {(number | null)[]} vif For each term; null for the intercept, and for all without one.
 */

/**
 * @param {import('./record.js').ModelRecord} record
 * @returns {Steps<Diagnostics>}
 */
export function* diagnosticSteps(record) {
  const { report, outputs } = yield* runOnOwnRows(
    record,
    (job, ...rows) => job.call('lw_diagnostics_start', ...rows),
    record.factor.length ? 5 : 2,
  );
  const { terms, metrics } = record.description;
  const rows = new Float64Array(metrics.n);
  for (let row = 0, kept = 0; row < outputs[0].length; row++) {
    if (!Number.isNaN(outputs[0][row])) rows[kept++] = row;
  }
  const [fitted, residuals, leverage = null, standardized = null, cooks = null] = outputs.map(
    (values) => (values.length === rows.length ? values : rows.map((row) => values[row])),
  );
  const vif = report.vif ?? terms.map(() => null);
  return { rows, fitted, residuals, leverage, standardized, cooks, vif };
}

/**
 * The horizontal axis of a normal Q-Q plot, for some of the values.
 * @param {Float64Array} values
 * @param {Float64Array} picked those to be drawn
 * @returns {Steps<Float64Array>}
 */
export function* normalScoreSteps(values, picked) {
  const job = new Job();
  try {
    const started = job.call('lw_normal_scores_start', values.length, picked, picked.length);
    return (yield* feedRows(job, started, [values], values.length)).scores;
  } finally {
    job.free();
  }
}
