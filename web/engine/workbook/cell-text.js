// A sheet's cells as the text that the reader takes for the same values.

/** @typedef {{ shows: 'number' | 'percent' | 'date' | 'time', digits?: number }} NumberFormat */

const DAY = 86_400_000;
const DAY_ZERO = Date.UTC(1899, 11, 30);
const DAYS_FROM_1900_TO_1904 = 1462;
// Excel takes 1900 for a leap year, so it has no sound dates before this day.
const FIRST_SOUND_DAY = 61;

/**
 * The kind of a built-in format, by its number (ECMA-376 part 1, 18.8.30).
 * @param {number} id
 * @returns {NumberFormat}
 */
export function builtInFormat(id) {
  const within = (/** @type {number} */ low, /** @type {number} */ high) => id >= low && id <= high;
  if (within(9, 10)) return { shows: 'percent' };
  if (within(18, 21) || within(32, 33) || within(45, 47)) return { shows: 'time' };
  const date = within(14, 22) || within(27, 36) || within(50, 58) || within(71, 81);
  return { shows: date ? 'date' : 'number' };
}

/**
 * @param {string} code such as `0.0%` or `[$-409]d\ mmm`
 * @returns {NumberFormat}
 */
export function customFormat(code) {
  // Quoted and escaped text, padding, colours and locales say nothing of the value.
  const [symbols] = code.replace(/"[^"]*"|[\\_*].|\[(?![hms]+])[^\]]*]|general/gi, '').split(';');
  if (/[yd]|mmm/i.test(symbols)) return { shows: 'date' };
  if (/[hms]/i.test(symbols)) return { shows: 'time' };
  if (symbols.includes('%')) return { shows: 'percent' };
  return { shows: 'number', digits: /^0+$/.test(symbols) ? symbols.length : undefined };
}

/**
 * A fourth decimal keeps 1.234 from being taken for 1234.
 * @param {number} number
 */
const decimalText = (number) => String(number).replace(/^-?[1-9]\d{0,2}\.\d{3}$/, '$&0');

/** @param {number} milliseconds since 1970 */
const isoText = (milliseconds) => new Date(milliseconds).toISOString().replace(/(\.000)?Z/, '');

/** @param {number} days */
function clockText(days) {
  const milliseconds = Math.round(Math.abs(days) * DAY);
  const hours = Math.floor(milliseconds / 3_600_000);
  return `${days < 0 ? '-' : ''}${hours}${isoText(milliseconds % DAY).slice(13)}`;
}

/**
 * @param {number} number
 * @param {NumberFormat} format
 * @param {{ from1904: boolean, rawCells: boolean }} workbook
 */
export function numberText(number, { shows, digits }, { from1904, rawCells }) {
  if (!Number.isFinite(number)) return '#NUM!';
  if (shows === 'percent' && !rawCells) {
    // Moving the point is exact, where 0.07 × 100 is not 7.
    const [mantissa, exponent] = number.toExponential().split('e');
    return `${decimalText(Number(`${mantissa}e${Number(exponent) + 2}`))}%`;
  }
  if (shows === 'number' || shows === 'percent') {
    const padded = digits && !rawCells && number >= 0 && Number.isInteger(number);
    return padded ? String(number).padStart(digits, '0') : decimalText(number);
  }
  const days = number + (from1904 ? DAYS_FROM_1900_TO_1904 : 0);
  // A format may show only the time of a date.
  const duration = shows === 'time' && !rawCells && Math.abs(number) < DAYS_FROM_1900_TO_1904;
  if (duration || (days >= 0 && days < FIRST_SOUND_DAY)) return clockText(number);
  const moment = DAY_ZERO + Math.round(days * DAY);
  return Number.isNaN(new Date(moment).getTime())
    ? '#NUM!'
    : isoText(moment).replace('T00:00:00', '');
}

/**
 * Line breaks become Unicode's line separator, so that each row of the sheet is one line.
 * @param {string} stored
 */
export function wordsText(stored) {
  const text = stored
    .replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .trim()
    .replace(/\r*\n|\r/g, '\u2028');
  return /["\t]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
