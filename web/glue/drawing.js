// What a page needs to know of a table before it can draw it. See c/leastwise.h.
import { runJob } from './steps.js';

/** @import { Steps } from './steps.js' */

/**
 * Of a column's finite values.
 * @typedef {object} Summary
 * @property {number} count
 * @property {number | null} min
 * @property {number | null} max
 * @property {number | null} mean
 * @property {boolean} increasing
 * @property {boolean} consecutive Each is 1 more than the last.
 * @property {boolean} whole
 * @property {number[]} [distinct] If there are at most eight.
 */

/** @type {(values: Float64Array) => Steps<Summary>} */
export const summarySteps = (values) =>
  runJob((job) => job.call('lw_summary_start', values.length), values.length, [values]);

/**
 * The rows to draw: `wanted` at random, the extremes, and those that stand apart.
 * @param {Float64Array} x
 * @param {Float64Array} y
 * @param {number} wanted
 * @param {readonly Float64Array[]} [others] more columns that a row needs, to be drawn
 * @returns {Steps<Float64Array>}
 */
export function* sampleSteps(x, y, wanted, others = []) {
  const { rows } = yield* runJob(
    (job) => job.call('lw_sample_start', x.length, others.length, wanted),
    x.length,
    [x, y, ...others],
  );
  return rows;
}

/**
 * The horizontal axis of a normal Q-Q plot, for some of the values.
 * @param {Float64Array} values
 * @param {Float64Array} picked those to be drawn
 * @returns {Steps<Float64Array>}
 */
export function* normalScoreSteps(values, picked) {
  const { scores } = yield* runJob(
    (job) => job.call('lw_normal_scores_start', values.length, picked, picked.length),
    values.length,
    [values],
  );
  return scores;
}

/** @typedef {{ x: Float64Array, y: Float64Array }} Contour Its lines, with NaN between two. */

/**
 * One contour for each level.
 * @param {{ x: Float64Array, y: Float64Array, heights: Float64Array }} grid The height at x[i] and
 *   y[j] is heights[j * x.length + i].
 * @param {ArrayLike<number>} levels
 * @param {{ closed?: boolean }} [options] `closed` outlines where the height is at least the level,
 *   along the grid's border too, so that it can be filled.
 * @returns {Steps<Contour[]>}
 */
export function* contourSteps({ x, y, heights }, levels, { closed = false } = {}) {
  const grid = [x, x.length, y, y.length, heights];
  const { contours } = yield* runJob(
    (job) =>
      job.call('lw_grid_contours', ...grid, Float64Array.from(levels), levels.length, closed),
    0,
    [],
  );
  return contours;
}

/**
 * The rows in the order of these values, with the missing ones last.
 * @param {Float64Array} values
 * @param {boolean} descending
 * @returns {Steps<Float64Array>}
 */
export function* orderSteps(values, descending) {
  const { rows } = yield* runJob(
    (job) => job.call('lw_order_start', values.length, descending),
    values.length,
    [values],
  );
  return rows;
}
