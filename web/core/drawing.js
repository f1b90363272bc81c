// What a page needs to know of a table before it can draw it. See c/leastwise.h.
import { Job } from '../glue/bridge.js';
import { feedRows } from '../glue/steps.js';

/** @import { Steps } from '../glue/steps.js' */

/**
 * Of a column's finite values.
 * @typedef {object} Summary
 * @property {number} count
 * @property {number | null} min
 * @property {number | null} max
 * @property {number | null} mean
 * @property {boolean} increasing
 * @property {boolean} consecutive Each is 1 more than the last.
 * @property {number[]} [distinct] If there are at most eight.
 */

/**
 * @param {string} start
 * @param {Float64Array[]} inputs
 * @param {number[]} settings
 */
function* overRows(start, inputs, ...settings) {
  const { length } = inputs[0];
  const job = new Job();
  try {
    return yield* feedRows(job, job.call(start, length, ...settings), inputs, length);
  } finally {
    job.free();
  }
}

/**
 * @param {Float64Array} values
 * @returns {Steps<Summary>}
 */
export const summarySteps = (values) => overRows('lw_summary_start', [values]);

/**
 * The rows to draw: `wanted` at random, the extremes, and those that stand apart.
 * @param {Float64Array} x
 * @param {Float64Array} y
 * @param {number} wanted
 * @returns {Steps<Float64Array>}
 */
export function* sampleSteps(x, y, wanted) {
  return (yield* overRows('lw_sample_start', [x, y], wanted)).rows;
}
