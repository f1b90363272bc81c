// The units that a formula can count a date or a time in, as in seconds(t). The core has the same.

/** The operator and the number that take days to each. */
export const FROM_DAYS = /** @type {const} */ ({
  seconds: ['product', 86_400],
  minutes: ['product', 1440],
  hours: ['product', 24],
  weeks: ['quotient', 7],
  years: ['quotient', 365.25],
});

export const TIME_UNITS = /** @type {const} */ ([
  'seconds',
  'minutes',
  'hours',
  'days',
  'weeks',
  'years',
]);

/** @typedef {(typeof TIME_UNITS)[number]} TimeUnit */

/**
 * @param {string | undefined} name
 * @returns {name is keyof typeof FROM_DAYS}
 */
export const isUnitCall = (name) => Object.hasOwn(FROM_DAYS, String(name));

/**
 * The unit that a new predictor starts in. Nobody wants a stopwatch's slope per day.
 * @param {{ clock?: boolean, form?: { clock?: string } }} column
 * @returns {TimeUnit}
 */
export function usualUnit({ clock, form }) {
  if (!clock) return 'days';
  return form?.clock === 'ms' ? 'seconds' : 'hours';
}
