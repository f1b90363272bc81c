// Sets of rows, or of lines, as runs of consecutive ones: half a million may be deleted at once.

/** @typedef {[first: number, last: number]} Run */

/**
 * In order, and with those that touch joined.
 * @param {readonly Run[]} runs
 */
export function mergedRuns(runs) {
  /** @type {Run[]} */
  const merged = [];
  for (const [first, last] of runs.toSorted(([a], [b]) => a - b)) {
    const before = merged.at(-1);
    if (before && first <= before[1] + 1) before[1] = Math.max(before[1], last);
    else merged.push([first, last]);
  }
  return merged;
}

/** @param {readonly Run[]} [runs] that do not overlap */
export const countIn = (runs = []) =>
  runs.reduce((count, [first, last]) => count + last - first + 1, 0);

/** @type {(runs: readonly Run[] | undefined, row: number) => boolean} */
export const isIn = (runs, row) =>
  runs?.some(([first, last]) => first <= row && row <= last) ?? false;

/**
 * @template {Float64Array | Uint8Array} Values
 * @param {Values} values one for each row
 * @param {readonly Run[] | undefined} runs
 * @param {number} value
 */
export function fillRuns(values, runs, value) {
  for (const [first, last] of runs ?? []) values.fill(value, first, last + 1);
  return values;
}
