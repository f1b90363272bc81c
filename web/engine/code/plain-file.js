// Whether pandas and R would read from a file the very values that the lab has. They are told only
// of a delimiter, a decimal mark, lines to skip, spellings of “missing” and of levels, and forms of
// dates. So the file is read here by their rules, not by the lab's, and each cell is compared.

/** @import { Column, Format } from '../../core/base/types.js' */

/**
 * @typedef {object} ColumnForm
 * @property {string[]} missing Words for a missing value.
 * @property {{ text: string, number: string }[]} codes Numbers that stand for one.
 * @property {[string, string][]} variants Other spellings of levels, each with its level.
 * @property {boolean} [inQuotes]
 * @property {string} [dateFormat]
 */

/**
 * @typedef {object} Reading
 * @property {string} encoding
 * @property {boolean} marked It starts with a byte order mark.
 * @property {string} delimiter
 * @property {string} decimal
 * @property {number} skip Lines above the data, the header included.
 * @property {number[]} gaps Lines after those that are no rows, from 1.
 * @property {string[]} [header] The cells of the last line above, if they name the columns.
 * @property {number} [rows] How many to read, if something else follows them.
 * @property {ColumnForm[]} forms Of each column that is wanted.
 */

/** More rows or lines than this are not listed in a script. */
export const MOST_LISTED = 100;
const MOST_SPELLINGS = 12;
const PIECE = 1 << 18;
const DAY = 86_400_000;
const NUMBER = /^ *[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)? *$/i;

/**
 * Splits a line into its cells, or gives nothing where readers differ: at a stray quote.
 * @param {string} delimiter
 * @returns {(line: string) => string[] | undefined}
 */
function splitter(delimiter) {
  if (delimiter === ' ') {
    return (line) => {
      const cells = line.match(/[^ \t"]*"[^"]*"?[^ \t]*|[^ \t]+/g) ?? [];
      return cells.every((cell) => /^("[^"\\]*"|[^"\\]+)$/.test(cell)) ? cells : undefined;
    };
  }
  const cell = RegExp(`[${delimiter}]("(?:[^"]|"")*"|[^"${delimiter}]*)`, 'gy');
  return (line) => {
    if (!line.includes('"')) return line.split(delimiter);
    const found = [...(delimiter + line).matchAll(cell)];
    const cells = found.map((match) => match[1]);
    return cells.join(delimiter) === line ? cells : undefined;
  };
}

/** @param {string} cell */
const unquoted = (cell) => (cell[0] === '"' ? cell.slice(1, -1).replaceAll('""', '"') : cell);

/**
 * The formats, as strptime writes them, by which this text is that date.
 * @param {string} text
 * @param {number} days
 */
function dateFormats(text, days) {
  if (!/^\d{1,4}([-./]\d{1,4}){2}([ T]\d\d?([:.]\d\d){1,2})?$/.test(text)) return [];
  const parts = text.split(/\D/).map(Number);
  return ['YmdHMS', 'dmYHMS', 'mdYHMS'].flatMap((order) => {
    const [year, month, ...rest] = [...'YmdHMS'].map((code) => parts[order.indexOf(code)] ?? 0);
    // pandas counts nanoseconds in 64 bits, which span these years.
    const same =
      year > 1677 && year < 2262 && Date.UTC(year, month - 1, ...rest) === Math.round(days * DAY);
    let place = 0;
    return same ? [text.replace(/\d+/g, () => `%${order[place++]}`)] : [];
  });
}

/** Learns how one column's cells are written, from each cell and the lab's value of it. */
class FormFinder {
  /** @type {Map<string, string | undefined>} Each with its level, or with none if it is missing. */
  #spellings = new Map();
  /** @type {string[] | undefined} */
  #dateFormats;
  #inQuotes = false;

  /**
   * @param {Column} column
   * @param {string} decimal
   */
  constructor(column, decimal) {
    this.column = column;
    this.decimal = decimal;
  }

  /** @param {string} text */
  #numberIn(text) {
    const number = this.decimal === '.' ? text : text.replace('.', '?').replace(',', '.');
    return NUMBER.test(number) ? number : undefined;
  }

  /** @type {(cell: string, row: number) => boolean} Whether pandas and R can be told to agree. */
  accepts(cell, row) {
    const { levels, type, values } = this.column;
    const [text, value] = [unquoted(cell), values[row]];
    this.#inQuotes ||= text !== cell;
    if (Number.isNaN(value) || levels) {
      const level = levels?.[value];
      if (text === level) return true;
      if (this.#spellings.has(text)) return this.#spellings.get(text) === level;
      const padded = level === undefined && text !== text.trim();
      return !padded && this.#spellings.set(text, level).size <= MOST_SPELLINGS;
    }
    if (type !== 'date') return Number(this.#numberIn(text)) === value;
    const fitting = dateFormats(text, value);
    this.#dateFormats = (this.#dateFormats ?? fitting).filter((format) => fitting.includes(format));
    return this.#dateFormats.length > 0;
  }

  /** @returns {ColumnForm} */
  form() {
    /** @type {ColumnForm} */
    const form = { missing: [], codes: [], variants: [] };
    for (const [text, level] of this.#spellings) {
      const number = this.column.type === 'number' && this.#numberIn(text);
      if (level !== undefined) form.variants.push([text, level]);
      else if (number) form.codes.push({ text, number });
      else form.missing.push(text);
    }
    return { ...form, inQuotes: this.#inQuotes, dateFormat: this.#dateFormats?.[0] };
  }
}

/**
 * @param {string[]} lines one for each row
 * @param {ReturnType<typeof splitter>} split
 * @param {string} decimal
 * @param {{ column: Column, position: number }[]} wanted
 */
function* formsOf(lines, split, decimal, wanted) {
  const width = split(lines[0])?.length ?? 0;
  if (wanted.some(({ position }) => position >= width)) return;
  const finders = wanted.map(({ column }) => new FormFinder(column, decimal));
  for (const [row, line] of lines.entries()) {
    const cells = split(line);
    if (cells?.length !== width || !line.trim()) return;
    if (!wanted.every(({ position }, j) => finders[j].accepts(cells[position], row))) return;
    if (row % 2000 === 0) yield row / lines.length;
  }
  const forms = finders.map((finder) => finder.form());
  // R has one list of missing words for all columns.
  const missing = forms.flatMap((form) => form.missing);
  const clashes = wanted.some(({ column: { levels = [], values } }, j) => {
    const { variants, codes } = forms[j];
    const spellings = [...levels, ...variants.map(([text]) => text)];
    return (
      spellings.some((text) => missing.includes(text)) ||
      codes.some(({ number }) => values.includes(Number(number)))
    );
  });
  return clashes ? undefined : { width, forms };
}

/**
 * @param {Uint8Array} bytes
 * @param {string} encoding
 */
function* linesOf(bytes, encoding) {
  const decoder = new TextDecoder(encoding);
  const lines = [''];
  for (let start = 0; start < bytes.length; start += PIECE) {
    const more = start + PIECE < bytes.length;
    const text =
      lines.pop() + decoder.decode(bytes.subarray(start, start + PIECE), { stream: more });
    // Control characters and bytes that the encoding lacks stop one reader or the other.
    if (/[^\t\n\r -~\xa0-\ufffc]/.test(text)) return;
    // After a lone carriage return, pandas misreads a line that starts with no text.
    if (/^\r[^\n]|\r[\r\t ,;|]/.test(text)) return;
    // A carriage return at the end of a piece may be half of a line end.
    for (const line of text.split(more ? /\r\n|\n|\r(?!$)/ : /\r\n?|\n/)) lines.push(line);
    yield start / bytes.length;
  }
  return lines;
}

/**
 * The lines between the rows, from 1, or nothing if there are too many to list.
 * @param {ArrayLike<number>} jumps pairs of a row and its line
 */
function gapsOf(jumps) {
  const gaps = [];
  for (let i = 2; i < jumps.length; i += 2) {
    const afterRun = jumps[i - 1] + jumps[i] - jumps[i - 2];
    for (let line = afterRun; line < jumps[i + 1]; line++) {
      if (gaps.push(line) > MOST_LISTED) return;
    }
  }
  return gaps;
}

/**
 * @param {Uint8Array} bytes
 * @param {{ format: Format, lines: ArrayLike<number>, rowCount: number }} table as the lab read them
 * @param {{ column: Column, position: number }[]} wanted
 * @returns {import('../work/work.js').TaskSteps<Reading | undefined>}
 */
export function* plainReading(bytes, { format, lines: jumps, rowCount }, wanted) {
  const { encoding, delimiter, decimal = '.' } = format;
  const shared =
    /^(utf-(8|16..)|windows-125.|iso-8859-\d+)$/.test(encoding) && /^[,;| \t]$/.test(delimiter);
  const gaps = gapsOf(jumps);
  if (!shared || !gaps || delimiter === decimal || bytes.length > 2 ** 28) return;
  const lines = yield* linesOf(bytes, encoding);
  if (!lines) return;
  const split = splitter(delimiter);
  const skip = jumps[1] - 1;
  const end = skip + rowCount + gaps.length;
  // pandas minds quotes even in the lines that it skips.
  const skipped = [...lines.slice(0, skip), ...gaps.map((line) => lines[line - 1])];
  if (end > lines.length || skipped.some((line) => line.includes('"') && !split(line))) return;
  const isGap = new Set(gaps);
  const rows = lines.slice(skip, end).filter((_, index) => !isGap.has(skip + index + 1));
  const found = yield* formsOf(rows, split, decimal, wanted);
  if (!found) return;
  const rightAbove = format.header && skip === format.skip + 1;
  const header = rightAbove ? split(lines[skip - 1])?.map(unquoted) : undefined;
  const start = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes.subarray(0, 3));
  return {
    encoding,
    marked: start[0] === '\ufeff',
    delimiter,
    decimal,
    skip,
    gaps,
    header: header?.length === found.width ? header : undefined,
    rows: lines.slice(end).some(Boolean) ? rowCount : undefined,
    forms: found.forms,
  };
}
