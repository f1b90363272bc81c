// A model of yes or no, judged as a classifier.
import { startConfusion, startRoc } from '../../glue/model.js';
import { checkOptions, numberOption } from '../base/options.js';
import { weightsIfPresent } from '../base/weights.js';
import { runOnRows } from './jobs.js';
import { openFor } from './new-rows.js';
import { isLenient, useCoefficients } from './predict.js';

/** @import { Steps } from '../../glue/steps.js' */
/** @import { Data } from '../base/types.js' */
/** @import { ModelRecord } from './record.js' */

/** @typedef {import('./predict.js').EvaluateOptions & import('./predict.js').PredictOptions} RocOptions */

/**
 * The model says yes where the probability is at least the `threshold`, 0.5 by default.
 * @typedef {RocOptions & { threshold?: number }} ConfusionOptions
 */

/**
 * Rows, or their weights.
 * @typedef {Record<'truePositive' | 'falsePositive' | 'trueNegative' | 'falseNegative', number>} Confusion
 */

/**
 * @typedef {object} Roc
 * @property {Float64Array} thresholds Infinity, and then each distinct probability, falling.
 * @property {Float64Array} truePositiveRate At each threshold. NaN if no row is yes.
 * @property {Float64Array} falsePositiveRate NaN if no row is no.
 * @property {number | null} auc The area under the curve.
 */

const OPTIONS = ['weights', 'strict', 'coefficients'];

/**
 * @param {ModelRecord} record
 * @param {Data} data
 * @param {RocOptions} options
 * @param {typeof startRoc} start
 */
function* classify(record, data, options, start) {
  const lenient = isLenient(options);
  const source = openFor(record, data);
  const weights = options.weights ?? weightsIfPresent(source, record.weights);
  /** @type {Parameters<typeof runOnRows>[2]} */
  const begin = (job, rowCount, weighting) => {
    useCoefficients(job, record, options);
    return start(job, rowCount, weighting, lenient);
  };
  return (yield* runOnRows(record, source, begin, { weights, lenient })).report;
}

/**
 * @param {ModelRecord} record
 * @param {Data} data
 * @param {ConfusionOptions} [options]
 * @returns {Steps<Confusion>}
 */
export function* confusionSteps(record, data, options = {}) {
  checkOptions(options, ['threshold', ...OPTIONS]);
  const { threshold = 0.5 } = options;
  // Infinity is the first of the ROC curve's thresholds.
  if (threshold !== Infinity)
    numberOption('threshold', threshold, 'expected.probability', (p) => p >= 0 && p <= 1);
  return yield* classify(record, data, options, (...rows) => startConfusion(...rows, threshold));
}

/**
 * @param {ModelRecord} record
 * @param {Data} data
 * @param {RocOptions} [options]
 * @returns {Steps<Roc>}
 */
export function* rocSteps(record, data, options = {}) {
  checkOptions(options, OPTIONS);
  return yield* classify(record, data, options, startRoc);
}
