// The core's calls that describe columns. c/leastwise.h says what each does.
import { allocateDoubles } from './errors.js';
import { runJob } from './steps.js';

/** @import { Steps } from './steps.js' */

/**
 * Null stands for what there are too few values to give.
 * @typedef {{ n: number, missing: number } & Record<'mean' | 'sd' | 'min' | 'q1' | 'median' | 'q3' | 'max',
 *   number | null>} Statistics
 */

/**
 * @param {Float64Array} values
 * @param {{ bins?: number, whiskers?: boolean }} [more] a histogram, and the ends of a box plot
 * @returns {Steps<Statistics & { edges?: number[], counts?: number[], lower?: number, upper?: number }>}
 */
export const statisticsSteps = (values, { bins = 0, whiskers = false } = {}) =>
  runJob((job) => job.call('lw_describe_start', values.length, bins, whiskers), values.length, [
    values,
  ]);

/** @type {(codes: Float64Array, levelCount: number) => Steps<{ n: number, missing: number, counts: Float64Array }>} */
export const tallySteps = (codes, levelCount) =>
  runJob((job) => job.call('lw_tally_start', codes.length, levelCount), codes.length, [codes]);

/**
 * @param {Float64Array} values
 * @param {Float64Array} [partner] rows that it lacks get no rank
 * @returns {Steps<Float64Array>}
 */
export function* rankSteps(values, partner) {
  const { length } = values;
  const ranks = allocateDoubles(length);
  const inputs = partner ? [values, partner] : [values];
  yield* runJob((job) => job.call('lw_ranks_start', length, Boolean(partner)), length, inputs, [
    ranks,
  ]);
  return ranks;
}

/** @type {(columns: Float64Array[], rowCount: number, completeRows: boolean) => Steps<{ r: Float64Array, n: Float64Array, unsure: number[] }>} */
export const pearsonSteps = (columns, rowCount, completeRows) =>
  runJob(
    (job) => job.call('lw_correlate_start', rowCount, columns.length, completeRows),
    rowCount,
    columns,
  );
