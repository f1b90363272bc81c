// What a fit made of each of its rows.
import { startDiagnostics } from '../../glue/model.js';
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
    startDiagnostics,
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
