// Reads a model's own rows again.
import { errorInWords, LeastwiseError } from '../../glue/errors.js';
import { openFor, runOnRows } from './jobs.js';

/** @import { Steps } from '../../glue/steps.js' */
/** @import { ModelRecord } from './record.js' */

const changed = () =>
  errorInWords('rows-changed', 'The data has changed since this model was fitted. Fit it again.');

/**
 * Like runOnRows, for a job that reports the rows' checksum.
 * @param {ModelRecord} record
 * @param {Parameters<typeof runOnRows>[2]} start
 * @param {number} [outputs]
 * @returns {Steps<{ report: any, outputs: Float64Array[] }>}
 */
export function* runOnOwnRows(record, start, outputs = 0) {
  if (!record.rows) {
    const message =
      'A loaded model has no rows, and this needs them. Fit the model to its data again.';
    throw errorInWords('rows-unavailable', message);
  }
  const { data, weights, checksum } = record.rows;
  let result;
  try {
    // Lenient, since a level of rows that the fit left out is not among the model's.
    const options = { outputs, weights, lenient: true, withFactor: true };
    result = yield* runOnRows(record, openFor(record, data), start, options);
  } catch (error) {
    // These rows were read once without fault, so a fault in them now is a change.
    const unrelated =
      !(error instanceof LeastwiseError) ||
      ['out-of-memory', 'not-applicable', 'overflow'].includes(error.code);
    throw unrelated ? error : changed();
  }
  if (result.report.checksum !== checksum) throw changed();
  return result;
}

/**
 * The normal equations (DᵀD)·w = Dᵀy in plain powers and the data's own units; with weights W,
 * (DᵀWD)·w = DᵀWy.
 * @typedef {object} NormalEquations
 * @property {number[][]} design The first rows of D.
 * @property {number[]} response The same rows of y.
 * @property {number[][]} gram DᵀD
 * @property {number[]} moments Dᵀy
 */

/**
 * @param {ModelRecord} record
 * @param {number} rowsShown
 * @returns {Steps<NormalEquations>}
 */
export function* normalEquationSteps(record, rowsShown) {
  if (record.method.kind === 'curve') {
    throw errorInWords('not-applicable', 'A curve has no normal equations: it is not linear.');
  }
  /** @type {{ report: { head: number[][], gram: number[][] } }} */
  const { report } = yield* runOnOwnRows(record, (job, ...rows) =>
    job.call('lw_normal_equations_start', ...rows, rowsShown),
  );
  const last = record.description.terms.length;
  return {
    design: report.head.map((row) => row.slice(0, last)),
    response: report.head.map((row) => row[last]),
    gram: report.gram.map((row) => row.slice(0, last)),
    moments: report.gram.map((row) => row[last]),
  };
}
