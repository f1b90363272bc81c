// The core's calls on measurements. c/leastwise.h says what each does.

/** @import { Job } from './bridge.js' */

/** @type {(job: Job) => void} */
export const believeSigmas = (job) => job.call('lw_model_believe_sigmas');

/** @typedef {Record<'estimate' | 'standardError' | 'lower' | 'upper', number | null>} Estimate */

/** @type {(job: Job, asCorrelation: boolean) => Float64Array} */
export const covarianceNumbers = (job, asCorrelation) =>
  job.call('lw_covariance', asCorrelation).covariance;

/** @type {(job: Job, names: string[], expressions: string[], level: number) => Estimate & { namesTerm: boolean }} */
export const workOut = (job, names, expressions, level) =>
  job.call('lw_quantity', { texts: names }, { texts: expressions }, expressions.length, level);

/**
 * @param {Job} job
 * @param {{ column: number, at: number[], from: number, to: number }} where
 * @param {{ y: number, readings: number, sigma: number, level: number }} reading
 * @returns {(Estimate & { estimate: number })[]}
 */
export const solveForX = (job, { column, at, from, to }, { y, readings, sigma, level }) =>
  job.call('lw_solve_for_x', column, at, from, to, y, readings, sigma, level).solutions;

/** @type {(job: Job, rowCount: number, settings: (number | null)[]) => { inputs: number[] }} */
export const startErrorsInX = (job, rowCount, settings) =>
  job.call('lw_errors_in_x_start', rowCount, settings);

/** @type {(job: Job, covariance: Float64Array) => void} */
export const useRobustErrors = (job, covariance) =>
  job.call('lw_model_use_robust_errors', covariance, covariance.length);
