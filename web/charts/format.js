// Numbers, dates and times as text. The machine's locale and time zone change nothing.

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

/** @param {string} text */
export const withMinus = (text) => text.replaceAll('-', '−');

/**
 * Rounded, though never in its whole part below ten million.
 * @param {number | null | undefined} value
 * @param {number} [digits] significant ones
 */
export function formatNumber(value, digits = 4) {
  if (typeof value !== 'number' || Number.isNaN(value)) return '–';
  if (!Number.isFinite(value)) return value < 0 ? '−∞' : '∞';
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(digits));
  if (size !== 0 && (size < 1e-4 || size >= 10 ** Math.max(digits, 7))) {
    return withMinus(rounded.toExponential().replace('+', ''));
  }
  return withMinus(String(size >= 10 ** digits ? Math.round(value) : rounded));
}

/**
 * A whole number with commas. The first call of toLocaleString would cost a page 50 ms.
 * @param {number} count
 */
export const grouped = (count) => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

/**
 * @param {number} count
 * @param {string} noun
 */
export const formatCount = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;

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

/**
 * @param {number | string | null} value
 * @param {Kind} [kind]
 * @param {number} [digits]
 */
export function formatValue(value, kind = 'number', digits = 6) {
  if (typeof value === 'string') return value;
  if (kind === 'number' || value === null || !Number.isFinite(value))
    return formatNumber(value, digits);
  if (kind === 'stopwatch') return formatStopwatch(value);
  return kind === 'date' ? formatDate(value) : formatClock(value);
}
