const [FEWEST, MOST] = [8, 40];

/**
 * The most bins for a histogram of this many rows: Rice's rule, and half as many again, since a
 * round width takes some away.
 * @param {number} rowCount
 */
export const binsFor = (rowCount) =>
  Math.max(FEWEST, Math.min(MOST, Math.ceil(3 * Math.cbrt(rowCount))));
