// The core's calls for gradient descent. A `loss` and a `state` are passed back untouched.
import { callOnce } from './bridge.js';
import { runJob } from './steps.js';

/** @import { Job } from './bridge.js' */

// In the order of lw_scaling and lw_descent_method.
export const SCALINGS = ['none', 'range', 'standard'];
export const METHODS = ['plain', 'momentum', 'adam'];

/**
 * A run at one iteration.
 * @typedef {object} Snapshot
 * @property {Float64Array} state
 * @property {number} iteration
 * @property {number[]} weights
 * @property {number} loss
 * @property {number[]} gradient
 * @property {number} learningRate
 * @property {'running' | 'converged' | 'diverged'} status
 * @property {number | null} convergedAt
 */

/**
 * @typedef {Snapshot & { minimum: number[], stepsExpected: number | null,
 *   maxStableRate: number | null, decays: boolean }} Beginning
 */

/**
 * The history holds the iteration, the loss and the weights of each step that is kept.
 * @typedef {Snapshot & { history: Float64Array }} Progress
 */

/**
 * What a setup ends with.
 * @typedef {object} Setup
 * @property {Float64Array} loss
 * @property {number} headLength Any more of `loss` is its rows.
 * @property {number} least The loss at its minimum.
 * @property {{ maxStableRate: number, bestRate: number, conditionNumber: number }} theory Of plain
 *   descent on all rows, from the nonzero eigenvalues of the Hessian at the minimum.
 * @property {number} [conditionAtZero] Of a likelihood: the condition number of its columns alone.
 * @property {{ centre: number | null, spread: number | null }[]} scales
 */

/**
 * @type {(job: Job, rowCount: number, weighting: number,
 *   settings: { scaling: number, ridge: number, halfLoss: boolean }) => { inputs: number[] }}
 */
export const setUpDescent = (job, rowCount, weighting, { scaling, ridge, halfLoss }) =>
  job.call('lw_descent_setup_start', rowCount, weighting, scaling, ridge, halfLoss);

/**
 * @param {Float64Array} loss
 * @param {{ start: number[], random: boolean, seed: number, method: number, batchSize: number,
 *   learningRate: number }} settings A rate of 0 asks for the default.
 * @returns {Beginning}
 */
export const createDescent = (loss, { start, random, seed, method, batchSize, learningRate }) =>
  callOnce('lw_descent_create', loss, start, random, seed, method, batchSize, learningRate);

/** @type {(loss: Float64Array, state: Float64Array, count: number) => Progress} */
export const stepDescent = (loss, state, count) => callOnce('lw_descent_step', loss, state, count);

/** @type {(loss: Float64Array, i: number, j: number) => { angle: number, along: number, across: number }} */
export const descentContours = (loss, i, j) => callOnce('lw_descent_contours', loss, i, j);

/** @type {(loss: Float64Array, weights: number[]) => { loss: number, gradient: number[], distance: number | null }} */
export const descentPlace = (loss, weights) => callOnce('lw_descent_place', loss, weights);

/**
 * @param {Float64Array} loss
 * @param {{ pair: number[], centre: number[], rises: number[], reach: number }} slice
 * @returns {import('./steps.js').Steps<{ curves: Float64Array[] }>}
 */
export const traceSteps = (loss, { pair: [i, j], centre, rises, reach }) =>
  runJob(
    (job) => job.call('lw_descent_trace_start', loss, i, j, centre, rises, rises.length, reach),
    0,
    [],
  );

// The rest need a job that has the exact fit loaded.

/**
 * @type {(job: Job, rowCount: number, weighting: number,
 *   settings: { scaling: number, ridge: number, separated: boolean }) => { inputs: number[] }}
 */
export const setUpLikelihood = (job, rowCount, weighting, { scaling, ridge, separated }) =>
  job.call('lw_descent_likelihood_start', rowCount, weighting, scaling, ridge, separated);

/**
 * @type {(job: Job, loss: Float64Array, state: Float64Array, count: number, rowCount: number,
 *   weighting: number) => { inputs: number[] }}
 */
export const startBatches = (job, loss, state, count, rowCount, weighting) =>
  job.call('lw_descent_batches_start', loss, state, count, rowCount, weighting);

/** @type {(job: Job, head: Float64Array, weights: number[]) => { coefficients: (number | null)[] }} */
export const assumeWeights = (job, head, weights) => job.call('lw_descent_assume', head, weights);

/** @type {(job: Job, rowCount: number, weighting: number) => { inputs: number[] }} */
export const startDescentModel = (job, rowCount, weighting) =>
  job.call('lw_descent_model_start', rowCount, weighting);
