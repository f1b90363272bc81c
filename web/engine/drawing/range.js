/** @typedef {[number, number]} Range */

/**
 * An axis that holds every finite value, with a margin.
 * @param {readonly Iterable<number>[]} lists
 * @param {boolean} [log] for a logarithmic axis, which holds only those above 0
 * @returns {Range}
 */
export function paddedRange(lists, log = false) {
  if (log) {
    const [low, high] = paddedRange(lists.map((list) => Array.from(list, Math.log10)));
    return [10 ** low, 10 ** high];
  }
  let [min, max] = [Infinity, -Infinity];
  for (const list of lists) {
    for (const value of list) {
      if (!Number.isFinite(value)) continue;
      min = Math.min(min, value);
      max = Math.max(max, value);
    }
  }
  if (min > max) return [0, 1];
  const margin = 0.06 * (max - min || Math.abs(max) || 1);
  return [min - margin, max + margin];
}
