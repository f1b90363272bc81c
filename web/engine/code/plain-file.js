// Whether pandas and R would read from a file the very values that the lab has. They are told only
// of a delimiter, a decimal mark, lines to skip, spellings of “missing” and forms of dates; so the
// file is read here by those rules alone, and each cell is compared.
import { DAY } from '../../charts/format.js';

/** @import { Column, Format } from '../../core/base/types.js' */

/**
 * @typedef {object} Reading
 * @property {string} encoding
 * @property {boolean} marked It starts with a byte order mark.
 * @property {string} delimiter
 * @property {string} decimal
 * @property {number} skip Lines above the data.
 * @property {string[]} [header] The cells of the last of them, if they name the columns.
 * @property {number} [rows] How many to read, if something else follows them.
 * @property {string[]} missing
 * @property {{ quoted?: boolean, dateFormat?: string }[]} forms Of each column that is wanted.
 */

const PIECE = 1 << 18;
const MOST_SPELLINGS = 12;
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

/**
 * @param {string[]} lines those of the data
 * @param {ReturnType<typeof splitter>} split
 * @param {string} decimal
 * @param {{ column: Column, position: number }[]} wanted
 */
function* compare(lines, split, decimal, wanted) {
  const width = split(lines[0])?.length;
  /** @type {Set<string>} */
  const missing = new Set();
  /** @type {{ quoted?: boolean, formats?: string[] }[]} */
  const forms = wanted.map(() => ({}));
  for (const [row, line] of lines.entries()) {
    const cells = split(line);
    if (!cells || cells.length !== width || !line.trim()) return;
    for (const [j, { column, position }] of wanted.entries()) {
      if (position >= width) return;
      const [text, value, form] = [unquoted(cells[position]), column.values[row], forms[j]];
      form.quoted ||= text !== cells[position];
      if (Number.isNaN(value)) {
        if (missing.add(text).size > MOST_SPELLINGS || text !== text.trim()) return;
      } else if (column.levels) {
        if (text !== column.levels[value]) return;
      } else if (column.type === 'date') {
        const fitting = dateFormats(text, value);
        form.formats = (form.formats ?? fitting).filter((format) => fitting.includes(format));
        if (form.formats.length === 0) return;
      } else {
        const number = decimal === '.' ? text : text.replace('.', '?').replace(',', '.');
        if (!NUMBER.test(number) || Number(number) !== value) return;
      }
    }
    if (row % 2000 === 0) yield row / lines.length;
  }
  if (wanted.some(({ column }) => column.levels?.some((level) => missing.has(level)))) return;
  return {
    width,
    missing: [...missing],
    forms: forms.map(({ quoted, formats }) => ({ quoted, dateFormat: formats?.[0] })),
  };
}

/**
 * @param {Uint8Array} bytes
 * @param {Format} format
 * @param {{ column: Column, position: number }[]} wanted
 * @returns {import('../../glue/steps.js').Steps<Reading | undefined>}
 */
export function* plainReading(
  bytes,
  { encoding, delimiter, decimal = '.', header, skip: above },
  wanted,
) {
  const shared =
    /^(utf-(8|16..)|windows-125.|iso-8859-\d+)$/.test(encoding) && /^[,;| \t]$/.test(delimiter);
  if (!shared || delimiter === decimal || bytes.length > 2 ** 28) return;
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
  const marked =
    new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes.subarray(0, 3))[0] === '\ufeff';
  const split = splitter(delimiter);
  const { length } = wanted[0].column.values;
  // A row of units or a rule may stand between the header and the data.
  const first = above + Number(header);
  for (let skip = first; skip < first + 4 && skip + length <= lines.length; skip++) {
    // pandas minds quotes even in the lines that it skips.
    if (!lines.slice(0, skip).every((line) => !line.includes('"') || split(line))) return;
    const found = yield* compare(lines.slice(skip, skip + length), split, decimal, wanted);
    if (!found) continue;
    const names = header && skip === first ? split(lines[above])?.map(unquoted) : undefined;
    const followed = lines.slice(skip + length).some(Boolean);
    const rows = followed ? length : undefined;
    return {
      ...found,
      encoding,
      marked,
      delimiter,
      decimal,
      skip,
      rows,
      header: names?.length === found.width ? names : undefined,
    };
  }
}
