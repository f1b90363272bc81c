// A model on other rows.
import { allocateDoubles } from '../../glue/errors.js';
import {
  assumeCoefficients,
  startBackTransform,
  startEvaluate,
  startPredict,
  useLinkScale,
} from '../../glue/model.js';
import { feedRows } from '../../glue/steps.js';
import { isList } from '../base/data.js';
import { badOption, checkOptions, choiceOption, numbersOption } from '../base/options.js';
import { weightsIfPresent } from '../base/weights.js';
import { borrowModel, runOnRows } from './jobs.js';
import { openFor } from './new-rows.js';

/** @import { Job } from '../../glue/bridge.js' */
/** @import { Steps } from '../../glue/steps.js' */
/** @import { Data, Metrics, Row, Weights } from '../base/types.js' */
/** @import { ModelRecord } from './record.js' */

/**
 * @typedef {object} PredictOptions
 * @property {boolean} [strict] False gives NaN, not an error, for a row with an unseen level or
 *   outside the model's domain. That suits drawing a curve.
 * @property {readonly (number | null)[]} [coefficients] To use in place of the fitted ones.
 */

/**
 * @typedef {object} ScaleOptions
 * @property {'response' | 'link'} [scale] 'link' gives the sum of the terms: the log-odds, or the
 *   logarithm of the mean count.
 */

/** @type {(job: Job, options: ScaleOptions) => void} */
export function useScale(job, { scale = 'response' }) {
  if (choiceOption('scale', scale, ['response', 'link']) === 1) useLinkScale(job);
}

/** @param {{ strict?: boolean }} options */
export const isLenient = ({ strict = true }) => choiceOption('strict', strict, [true, false]) === 1;

/**
 * @param {Job} job
 * @param {ModelRecord} record
 * @param {PredictOptions} options
 */
export function useCoefficients(job, { description }, { coefficients }) {
  if (coefficients === undefined) return;
  const given = Array.isArray(coefficients)
    ? coefficients.map((value) => value ?? 0)
    : coefficients;
  assumeCoefficients(job, numbersOption('coefficients', given, description.terms));
}

/**
 * @param {ModelRecord} record
 * @param {Data | Row} data
 * @param {PredictOptions & ScaleOptions} [options]
 * @param {(job: Job) => void} [prepare] changes the loaded model
 * @returns {Steps<Float64Array>}
 */
export function* predictSteps(record, data, options = {}, prepare = undefined) {
  checkOptions(options, ['scale', 'strict', 'coefficients']);
  const lenient = isLenient(options);
  /** @type {Parameters<typeof runOnRows>[2]} */
  const start = (job, rowCount) => {
    prepare?.(job);
    useCoefficients(job, record, options);
    useScale(job, options);
    return startPredict(job, rowCount, lenient);
  };
  const settings = { outputs: 1, lenient, withFactor: prepare !== undefined };
  const { outputs } = yield* runOnRows(record, openFor(record, data), start, settings);
  return outputs[0];
}

/**
 * @typedef {object} EvaluateOptions
 * @property {Weights} [weights] By default, the column that weighted the fit, if these rows have it.
 */

/**
 * @param {ModelRecord} record
 * @param {Data} data
 * @param {EvaluateOptions & PredictOptions} [options]
 * @returns {Steps<Omit<Metrics, 'adjustedR2'>>}
 */
export function* evaluateSteps(record, data, options = {}) {
  checkOptions(options, ['weights', 'strict', 'coefficients']);
  const lenient = isLenient(options);
  const source = openFor(record, data);
  const weights = options.weights ?? weightsIfPresent(source, record.weights);
  /** @type {Parameters<typeof runOnRows>[2]} */
  const start = (job, rowCount, weighting) => {
    useCoefficients(job, record, options);
    return startEvaluate(job, rowCount, weighting, lenient);
  };
  const { report } = yield* runOnRows(record, source, start, { weights, lenient });
  return report;
}

/**
 * @param {ModelRecord} record
 * @param {ArrayLike<number>} values
 * @returns {Steps<Float64Array>}
 */
export function* backTransformSteps(record, values) {
  if (!isList(values)) throw badOption('values', 'expected.numbers', values);
  const output = allocateDoubles(values.length);
  for (let i = 0; i < output.length; i++) {
    const value = values[i] ?? Number.NaN;
    if (typeof value !== 'number') throw badOption(`values[${i}]`, 'expected.number', value);
    output[i] = value;
  }
  const { job, release } = borrowModel(record, false);
  try {
    yield* feedRows(job, startBackTransform(job, output.length), [output], output.length, [output]);
    return output;
  } finally {
    release();
  }
}
