/** The lab takes no descent further. */
export const MOST_STEPS = 1e8;
