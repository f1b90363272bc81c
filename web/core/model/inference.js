// How sure a model is of its coefficients and its predictions.
import { errorInWords } from '../../glue/errors.js';
import { checkOptions, choiceOption, numberOption } from '../options.js';
import { askModel, openFor, runOnRows } from './jobs.js';
import { runOnOwnRows } from './own-rows.js';
import { isLenient } from './predict.js';

/** @import { Steps } from '../../glue/steps.js' */
/** @import { ModelRecord } from './record.js' */

/**
 * @typedef {object} InferenceOptions
 * @property {number} [level] Of the intervals; 0.95 by default.
 * @property {boolean} [robust] HC3 errors, and Wald's F with them. Reads the rows again.
 */

/**
 * @typedef {object} Inference
 * @property {({ term: string } & Record<'estimate' | 'standardError' | 't' | 'p' | 'lower' | 'upper', number | null>)[]} coefficients
 * @property {number} sigma The residual standard error. With weights 1/σ², its square is the reduced χ².
 * @property {number} dfResidual
 * @property {{ value: number | null, df1: number, df2: number, p: number | null }} f The test of
 *   all terms but the intercept. A curve has none.
 * @property {number | null} aic
 * @property {number | null} bic
 */

/** @typedef {{ level?: number, strict?: boolean }} IntervalOptions */
/** @typedef {{ lower: Float64Array, upper: Float64Array }} Band */
/** @typedef {{ fit: Float64Array, confidence: Band, prediction: Band }} Intervals */

/** @param {ModelRecord} record */
function requireClassical({ method }) {
  if (method.kind === 'penalised') {
    const message =
      'A penalty shrinks the coefficients, so standard errors and p-values do not apply. Fit without it to get them.';
    throw errorInWords('not-applicable', message);
  }
  if (method.kind === 'descent' && !method.converged) {
    const message =
      'This descent has not converged, so standard errors and p-values do not apply. Take more steps, or use fit.';
    throw errorInWords('not-applicable', message);
  }
}

/** @param {{ level?: number }} options */
const levelOf = ({ level = 0.95 }) =>
  numberOption('level', level, 'between 0 and 1, such as 0.95', (value) => value > 0 && value < 1);

/**
 * @param {ModelRecord} record
 * @param {InferenceOptions} [options]
 * @returns {Steps<Inference>}
 */
export function* inferenceSteps(record, options = {}) {
  checkOptions(options, ['level', 'robust']);
  const level = levelOf(options);
  const robust = choiceOption('robust', options.robust ?? false, [false, true]);
  requireClassical(record);
  const { coefficients, sigma, dfResidual, f, aic, bic } = robust
    ? (yield* runOnOwnRows(record, (job, ...rows) =>
        job.call('lw_robust_inference_start', ...rows, level),
      )).report
    : askModel(record, 'lw_inference', level);
  const table = record.description.terms.map((term, j) => ({ term, ...coefficients[j] }));
  return { coefficients: table, sigma, dfResidual, f, aic, bic };
}

/**
 * @param {ModelRecord} record
 * @param {any} data
 * @param {IntervalOptions} [options]
 * @returns {Steps<Intervals>}
 */
export function* intervalSteps(record, data, options = {}) {
  checkOptions(options, ['level', 'strict']);
  const [level, lenient] = [levelOf(options), isLenient(options)];
  requireClassical(record);
  const { outputs } = yield* runOnRows(
    record,
    openFor(record, data),
    (job, rowCount) => job.call('lw_intervals_start', rowCount, lenient, level),
    { outputs: 5, lenient, withFactor: true },
  );
  return {
    fit: outputs[0],
    confidence: { lower: outputs[1], upper: outputs[2] },
    prediction: { lower: outputs[3], upper: outputs[4] },
  };
}
