// A model on other rows.
import { Job } from '../../glue/bridge.js';
import { allocateDoubles } from '../../glue/errors.js';
import { feedRows } from '../../glue/steps.js';
import { checkOptions, choiceOption, numbersOption } from '../options.js';
import { weightsIfPresent } from '../weights.js';
import { loadInto, openFor, runOnRows } from './jobs.js';

/** @import { Steps } from '../../glue/steps.js' */
/** @import { Data, Metrics, Row, Weights } from '../types.js' */
/** @import { ModelRecord } from './record.js' */

/**
 * @typedef {object} PredictOptions
 * @property {boolean} [strict] False gives NaN, not an error, for a row with an unseen level or
 *   outside the model's domain. That suits drawing a curve.
 * @property {readonly (number | null)[]} [coefficients] To use in place of the fitted ones.
 */

/** @param {{ strict?: boolean }} options */
export const isLenient = ({ strict = true }) => choiceOption('strict', strict, [true, false]) === 1;

/**
 * @param {Job} job
 * @param {ModelRecord} record
 * @param {PredictOptions} options
 */
function assumeCoefficients(job, { description }, { coefficients }) {
  if (coefficients === undefined) return;
  const given = Array.isArray(coefficients)
    ? coefficients.map((value) => value ?? 0)
    : coefficients;
  job.call('lw_model_assume', numbersOption('coefficients', given, description.terms));
}

/**
 * @param {ModelRecord} record
 * @param {Data | Row} data
 * @param {PredictOptions} [options]
 * @param {(job: Job) => void} [prepare] changes the loaded model
 * @returns {Steps<Float64Array>}
 */
export function* predictSteps(record, data, options = {}, prepare = undefined) {
  checkOptions(options, ['strict', 'coefficients']);
  const lenient = isLenient(options);
  /** @type {Parameters<typeof runOnRows>[2]} */
  const start = (job, rowCount) => {
    prepare?.(job);
    assumeCoefficients(job, record, options);
    return job.call('lw_predict_start', rowCount, lenient);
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
  const start = (job, rowCount, weighted) => {
    assumeCoefficients(job, record, options);
    return job.call('lw_evaluate_start', rowCount, weighted, lenient);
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
  const job = new Job();
  try {
    loadInto(job, record, false);
    const started = job.call('lw_back_transform_start', values.length);
    const output = allocateDoubles(values.length);
    output.set(values);
    yield* feedRows(job, started, [output], values.length, [output]);
    return output;
  } finally {
    job.free();
  }
}
