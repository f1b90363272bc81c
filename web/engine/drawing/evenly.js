/**
 * The x of a curve's points, with both ends among them.
 * @param {number} from
 * @param {number} to
 * @param {number} length
 */
export const evenly = (from, to, length) =>
  Float64Array.from({ length }, (_, i) => from + ((to - from) * i) / (length - 1));
