// The core's calls on a model. c/leastwise.h says what each does. Those that start a pass over rows
// report which `inputs` to feed.
import { callOnce } from './bridge.js';
import { passSchema } from './formula.js';

/** @import { Job } from './bridge.js' */

/** @typedef {{ inputs: number[] }} Started */

/** As lw_weighting numbers them. */
export const WEIGHTING = { none: 0, weights: 1, sigmas: 2, sigmasAsWritten: 3, sigmasWithX: 4 };

/** @typedef {import('./formula.js').Schema} Schema */

/**
 * @type {(job: Job, kind: string, formula: string, schema: Schema) =>
 *   { kind: string, mentioned: number[], parameters?: string[] }}
 */
export const bindModel = (job, kind, formula, schema) =>
  job.call('lw_model_bind', kind, formula, ...passSchema(job, schema));

/** @type {(formula: string, schema: Schema) => string} */
export const defaultKind = (formula, { names, isCategory }) =>
  callOnce('lw_model_default_kind', formula, { texts: names }, isCategory, names.length).kind;

/** @type {(job: Job, rowCount: number, weighting: number, settings: (number | null)[]) => Started} */
export const startFit = (job, rowCount, weighting, settings) =>
  job.call('lw_fit_start', rowCount, weighting, settings);

/** @type {(job: Job, state: (number | null)[], factor: Float64Array | number[]) => void} */
export const loadNumbers = (job, state, factor) =>
  job.call('lw_model_load', state, state.length, factor, factor.length);

/** @type {(job: Job) => any} */
export const describeModel = (job) => job.call('lw_model_describe');

/** @type {(job: Job) => any} */
export const equationNumbers = (job) => job.call('lw_model_equation');

/** @type {(job: Job, coefficients: number[]) => void} */
export const assumeCoefficients = (job, coefficients) => job.call('lw_model_assume', coefficients);

/** @type {(job: Job, rowCount: number, lenient: boolean) => Started} */
export const startPredict = (job, rowCount, lenient) =>
  job.call('lw_predict_start', rowCount, lenient);

/** @type {(job: Job, rowCount: number, weighting: number, lenient: boolean) => Started} */
export const startEvaluate = (job, rowCount, weighting, lenient) =>
  job.call('lw_evaluate_start', rowCount, weighting, lenient);

/** @type {(job: Job, rowCount: number, held: (number | null)[]) => Started} */
export const startResiduals = (job, rowCount, held) =>
  job.call('lw_residuals_start', rowCount, held);

/** @type {(job: Job, rowCount: number, weighting: number, by: number) => Started} */
export const startTypical = (job, rowCount, weighting, by) =>
  job.call('lw_typical_start', rowCount, weighting, by);

/** @type {(job: Job, rowCount: number) => unknown} */
export const startBackTransform = (job, rowCount) => job.call('lw_back_transform_start', rowCount);

/** @type {(job: Job, rowCount: number, weighting: number, rowsShown: number) => Started} */
export const startNormalEquations = (job, rowCount, weighting, rowsShown) =>
  job.call('lw_normal_equations_start', rowCount, weighting, rowsShown);

/** @type {(job: Job, level: number) => any} */
export const classicalInference = (job, level) => job.call('lw_inference', level);

/** @type {(job: Job, rowCount: number, weighting: number, level: number) => Started} */
export const startRobustInference = (job, rowCount, weighting, level) =>
  job.call('lw_robust_inference_start', rowCount, weighting, level);

/**
 * @type {(job: Job, rowCount: number, weighting: number,
 *   settings: { lenient: boolean, level: number, covariance?: Float64Array | number[] }) => Started}
 */
export const startIntervals = (job, rowCount, weighting, { lenient, level, covariance = [] }) =>
  job.call(
    'lw_intervals_start',
    rowCount,
    weighting,
    lenient,
    level,
    covariance,
    covariance.length,
  );

/** @type {(job: Job, rowCount: number, weighting: number) => Started} */
export const startDiagnostics = (job, rowCount, weighting) =>
  job.call('lw_diagnostics_start', rowCount, weighting);

/** @type {(job: Job) => void} */
export const useLinkScale = (job) => job.call('lw_model_use_link_scale');

/** @type {(job: Job, rowCount: number, weighting: number, lenient: boolean, threshold: number) => Started} */
export const startConfusion = (job, rowCount, weighting, lenient, threshold) =>
  job.call('lw_confusion_start', rowCount, weighting, lenient, threshold);

/** @type {(job: Job, rowCount: number, weighting: number, lenient: boolean) => Started} */
export const startRoc = (job, rowCount, weighting, lenient) =>
  job.call('lw_roc_start', rowCount, weighting, lenient);
