const GOLDEN_SHARE = (Math.sqrt(5) - 1) / 2;
const WIDTH = 0.36;

/**
 * How far to one side of its level a row's point is drawn. Multiples of the golden ratio spread
 * evenly, and a row keeps its place from one drawing to the next.
 * @param {number} row
 */
export const jitter = (row) => WIDTH * (((0.5 + row * GOLDEN_SHARE) % 1) - 0.5);
