// Dates and times as they are typed into a cell. The locale and the time zone change nothing.

/** @typedef {'number' | 'date' | 'clock' | 'stopwatch'} Kind All but numbers are in days. */

export const DAY = 86_400_000;

/**
 * @param {{ type: string, clock?: boolean, form?: { clock?: string } } | undefined} column
 * @returns {Kind}
 */
export function kindOf(column) {
  if (column?.clock) return column.form?.clock === 'ms' ? 'stopwatch' : 'clock';
  return column?.type === 'date' ? 'date' : 'number';
}

/**
 * ISO, without the parts that are zero.
 * @param {number} days
 */
function formatDate(days) {
  const text = new Date(Math.round(days * DAY)).toJSON() ?? '–';
  return text.replace(/(T00:00)?:00\.000Z|(\.000)?Z/, '').replace('T', ' ');
}

/** @param {number} days */
function formatClock(days) {
  const milliseconds = Math.round(Math.abs(days) * DAY);
  const rest = new Date(milliseconds % DAY)
    .toISOString()
    .slice(13)
    .replace(/(:00)?\.000Z|Z/, '');
  return `${days < 0 ? '−' : ''}${Math.floor(milliseconds / (DAY / 24))}${rest}`;
}

/**
 * Minutes and seconds, as such a column is typed. From an hour up, they follow the hours.
 * @param {number} days
 */
function formatStopwatch(days) {
  const text = formatClock(days).replace(/^[^:]+:\d\d$/, '$&:00');
  return text.replace(/^(−?)0:0?/, '$1');
}

export const TIME_WRITERS = { date: formatDate, clock: formatClock, stopwatch: formatStopwatch };
