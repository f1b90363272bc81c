// How sure a model is of its coefficients and its predictions.
import { LeastwiseError } from '../../glue/errors.js';
import { classicalInference, startIntervals, startRobustInference } from '../../glue/model.js';
import { checkOptions, choiceOption, shareOption } from '../base/options.js';
import { hasSigmaX, uncertaintiesIn, weightsIfPresent, withoutSigmaX } from '../base/weights.js';
import { kindOf } from '../kinds/index.js';
import { askModel, runOnRows } from './jobs.js';
import { openFor } from './new-rows.js';
import { runOnOwnRows } from './own-rows.js';
import { isLenient, useScale } from './predict.js';

/** @import { Steps } from '../../glue/steps.js' */
/** @import { ModelRecord } from './record.js' */

/**
 * @typedef {object} InferenceOptions
 * @property {number} [level] Of the intervals; 0.95 by default.
 * @property {boolean} [robust] HC3 errors, and Wald's F with them. Reads the rows again.
 */

/**
 * @typedef {object} Inference
 * @property {({ term: string, t?: number | null, z?: number | null } & Record<'estimate' | 'standardError' | 'p' | 'lower' | 'upper', number | null>)[]} coefficients
 * @property {number | null} sigma Only for least squares. The residual standard error. With weights 1/σ², its square is the reduced χ².
 * @property {number} dfResidual
 * @property {{ value: number | null, df1: number | null, df2: number | null, p: number | null }} f The test of
 *   all terms but the intercept. A curve has none.
 * @property {ChiSquare} [chiSquare] With `absolute` uncertainties.
 * @property {number | null} [dispersion] For yes or no and for counts: Pearson's χ² over `dfResidual`.
 * @property {number | null} aic
 * @property {number | null} bic
 */

/** @typedef {{ value: number, df: number, p: number | null }} ChiSquare */

/**
 * @typedef {object} IntervalOptions
 * @property {number} [level] 0.95 by default.
 * @property {boolean} [robust] From the HC3 covariance. Reads the fitted rows again, once.
 * @property {import('../base/types.js').Weights} [weights] Of the new rows. By default, the column that
 *   weighted the fit, if they have it.
 * @property {boolean} [strict]
 * @property {'response' | 'link'} [scale]
 */

/** @typedef {{ lower: Float64Array, upper: Float64Array }} Band */

/**
 * `prediction` is null for yes or no and for counts, and if the fit was weighted and the new rows are not.
 * @typedef {{ fit: Float64Array, confidence: Band, prediction: Band | null }} Intervals
 */

/**
 * @param {ModelRecord} record
 * @param {InferenceOptions} options
 */
export function errorsWanted(record, { level = 0.95, robust = false }) {
  shareOption('level', level, 0.95);
  choiceOption('robust', robust, [false, true]);
  if (robust && hasSigmaX(record.weights)) throw new LeastwiseError('not-applicable.sigma-x');
  const { can, penalised } = kindOf(record);
  if (can.inference) return { level, robust };
  throw new LeastwiseError(penalised ? 'not-applicable.penalised' : 'not-applicable.unconverged');
}

const NO_TEST = { value: null, df1: null, df2: null, p: null };

/** @type {WeakMap<ModelRecord, Float64Array>} */
const robustCovariances = new WeakMap();

/**
 * @param {ModelRecord} record
 * @param {number} level
 */
function* robustSteps(record, level) {
  const { report } = yield* runOnOwnRows(record, (job, ...rows) =>
    startRobustInference(job, ...rows, level),
  );
  robustCovariances.set(record, report.covariance);
  return report;
}

/** @param {ModelRecord} record */
export function* robustCovarianceSteps(record) {
  if (!robustCovariances.has(record)) yield* robustSteps(record, 0.95);
  return robustCovariances.get(record);
}

/**
 * @param {ModelRecord} record
 * @param {InferenceOptions} [options]
 * @returns {Steps<Inference>}
 */
export function* inferenceSteps(record, options = {}) {
  checkOptions(options, ['level', 'robust']);
  const { level, robust } = errorsWanted(record, options);
  const {
    coefficients,
    sigma = null,
    dfResidual,
    f = NO_TEST,
    aic,
    bic,
    chiSquare,
    dispersion,
  } = robust
    ? yield* robustSteps(record, level)
    : askModel(record, (job) => classicalInference(job, level));
  const { statistic } = kindOf(record).errors;
  const table = record.description.terms.map((term, j) => {
    const { estimate, standardError, t, ...rest } = coefficients[j];
    return { term, estimate, standardError, [statistic]: t, ...rest };
  });
  // With errors in x the constant model has other weights, so its sums are no test of this one.
  const overall = hasSigmaX(record.weights) ? { ...f, value: null, p: null } : { ...f };
  const stated = uncertaintiesIn(record.weights)?.absolute && { chiSquare };
  return {
    coefficients: table,
    sigma,
    dfResidual,
    f: overall,
    aic,
    bic,
    ...stated,
    ...(dispersion !== undefined && { dispersion }),
  };
}

/**
 * What the σ say of the fit, whether or not they are believed.
 * @type {(record: ModelRecord) => ChiSquare}
 */
export const chiSquareOf = (record) =>
  askModel(record, (job) => classicalInference(job, 0.95)).chiSquare;

/**
 * @param {ModelRecord} record
 * @param {any} data
 * @param {IntervalOptions} [options]
 * @returns {Steps<Intervals>}
 */
export function* intervalSteps(record, data, options = {}) {
  checkOptions(options, ['level', 'robust', 'weights', 'strict', 'scale']);
  const lenient = isLenient(options);
  const { level, robust } = errorsWanted(record, options);
  const covariance = robust ? yield* robustCovarianceSteps(record) : undefined;
  const source = openFor(record, data);
  const weights = withoutSigmaX(options.weights ?? weightsIfPresent(source, record.weights));
  const { report, outputs } = yield* runOnRows(
    record,
    source,
    (job, ...rows) => {
      useScale(job, options);
      return startIntervals(job, ...rows, { lenient, level, covariance });
    },
    { outputs: 5, weights, lenient, withFactor: true },
  );
  return {
    fit: outputs[0],
    confidence: { lower: outputs[1], upper: outputs[2] },
    prediction: report.predicts ? { lower: outputs[3], upper: outputs[4] } : null,
  };
}
