// Reads a model's own rows again.
import { LeastwiseError } from '../../glue/errors.js';
import { startNormalEquations } from '../../glue/model.js';
import { hasSigmaX } from '../base/weights.js';
import { kindOf } from '../kinds/index.js';
import { runOnRows } from './jobs.js';
import { openFor } from './new-rows.js';

/** @import { Steps } from '../../glue/steps.js' */
/** @import { ModelRecord } from './record.js' */

/**
 * Like runOnRows. If the job reports the rows' checksum, it must be that of the fit.
 * @param {ModelRecord} record
 * @param {Parameters<typeof runOnRows>[2]} start
 * @param {number} [outputs]
 * @returns {Steps<{ report: any, outputs: Float64Array[] }>}
 */
export function* runOnOwnRows(record, start, outputs = 0) {
  if (!record.rows) throw new LeastwiseError('rows-unavailable');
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
      ['out-of-memory', 'not-applicable', 'overflow', 'limit'].includes(error.code);
    throw unrelated ? error : new LeastwiseError('rows-changed.since-fit');
  }
  if ((result.report.checksum ?? checksum) !== checksum)
    throw new LeastwiseError('rows-changed.since-fit');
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
  if (!kindOf(record).can.normalEquations)
    throw new LeastwiseError('not-applicable.normal-equations');
  return yield* designSteps(record, rowsShown);
}

/**
 * The same matrices for any sum of terms, whether or not its coefficients solve those equations.
 * @param {ModelRecord} record
 * @param {number} rowsShown
 * @returns {Steps<NormalEquations>}
 */
export function* designSteps(record, rowsShown) {
  if (hasSigmaX(record.weights)) throw new LeastwiseError('not-applicable.sigma-x');
  /** @type {{ report: { head: number[][], gram: number[][] } }} */
  const { report } = yield* runOnOwnRows(record, (job, ...rows) =>
    startNormalEquations(job, ...rows, rowsShown),
  );
  const last = record.description.terms.length;
  return {
    design: report.head.map((row) => row.slice(0, last)),
    response: report.head.map((row) => row[last]),
    gram: report.gram.map((row) => row.slice(0, last)),
    moments: report.gram.map((row) => row[last]),
  };
}
