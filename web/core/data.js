// Takes the forms of data that calls accept, and gives columns of doubles.
import { allocateDoubles, errorInWords, LeastwiseError } from '../glue/errors.js';
import { compareCodePoints } from './levels.js';

/** @import { Cell, Column, Data, Note, Table } from './types.js' */

/**
 * Data whose columns are converted only when asked for.
 * @typedef {object} Source
 * @property {number} rowCount
 * @property {string[]} names
 * @property {(index: number) => Column} column
 * @property {Note[]} notes
 */

const MILLISECONDS_IN_A_DAY = 86_400_000;
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const MISSING_NUMBER = /^(na|n\/a|nan|null)$/i;

/** @param {string} message */
const badData = (message, column = /** @type {string | undefined} */ (undefined)) =>
  errorInWords('bad-data', message, { column });

/**
 * @param {unknown} value
 * @returns {value is ArrayLike<Cell>}
 */
export const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);

// By tag, since a test runner's sandbox has classes of its own.
/** @param {unknown} value */
const tagOf = (value) => Object.prototype.toString.call(value);

/**
 * @param {any} data
 * @returns {data is Table}
 */
const isTable = (data) => typeof data.rowCount === 'number' && Array.isArray(data.columns);

/**
 * A cell as a number: NaN if it is missing, undefined if it is text.
 * @param {unknown} cell
 * @param {string} name
 */
function toNumber(cell, name) {
  if (cell === null || cell === undefined) return Number.NaN;
  if (typeof cell === 'string') {
    const text = cell.trim();
    return text === '' ? Number.NaN : NUMBER.test(text) ? Number(text) : undefined;
  }
  if (typeof cell === 'number' || typeof cell === 'boolean' || typeof cell === 'bigint') {
    return Number(cell);
  }
  if (tagOf(cell) === '[object Date]') return Number(cell) / MILLISECONDS_IN_A_DAY;
  throw badData(`“${name}” holds a value that is not a number, text or date.`, name);
}

/**
 * @param {string} name
 * @param {ArrayLike<Cell>} cells
 * @param {Float64Array} values NaN where a cell is missing; overwritten
 * @returns {Column}
 */
function toCategory(name, cells, values) {
  /** @type {Map<string, number>} */
  const firstSeen = new Map();
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row])) continue;
    const level = String(cells[row]);
    if (!firstSeen.has(level)) firstSeen.set(level, firstSeen.size);
    values[row] = /** @type {number} */ (firstSeen.get(level));
  }
  const levels = [...firstSeen.keys()].sort(compareCodePoints);
  const sorted = new Float64Array(levels.length);
  levels.forEach((level, code) => {
    sorted[/** @type {number} */ (firstSeen.get(level))] = code;
  });
  for (let row = 0; row < values.length; row++) values[row] = sorted[values[row]] ?? Number.NaN;
  return { name, type: 'category', values, levels };
}

/**
 * A number among dates may be days, milliseconds or a year.
 * @param {string} name
 * @param {ArrayLike<Cell>} cells
 * @param {Float64Array} values
 */
function refuseNumbersAmongDates(name, cells, values) {
  const row = values.findIndex((value, i) => !Number.isNaN(value) && typeof cells[i] !== 'object');
  if (row < 0) return;
  throw badData(`“${name}” holds dates, but row ${row + 1} is a number. Make it a Date.`, name);
}

/**
 * @param {string} name
 * @param {ArrayLike<Cell>} cells
 * @param {Note[]} notes takes a note if the column is neither clearly numbers nor clearly text
 * @param {boolean} [asCategory]
 * @returns {Column}
 */
export function toColumn(name, cells, notes, asCategory = false) {
  if (!asCategory && tagOf(cells) === '[object Float64Array]') {
    return { name, type: 'number', values: /** @type {Float64Array} */ (cells) };
  }
  const values = allocateDoubles(cells.length);
  let [dates, words, placeholders, firstWord] = [0, 0, 0, 0];
  for (let row = 0; row < values.length; row++) {
    const cell = cells[row];
    const number = typeof cell === 'number' ? cell : toNumber(cell, name);
    values[row] = number ?? 0;
    if (typeof cell === 'object' && cell !== null) dates++;
    else if (number !== undefined) continue;
    else if (MISSING_NUMBER.test(String(cell).trim())) placeholders++;
    else if (words++ === 0) firstWord = row;
  }
  if (asCategory || words > 0) {
    const numbers = values.filter((value) => !Number.isNaN(value)).length - words - placeholders;
    if (!asCategory && numbers > 2 * words) {
      const message = `“${name}” is mostly numbers, but row ${firstWord + 1} holds “${String(cells[firstWord]).slice(0, 80)}”. Make that a number, or null if it is missing.`;
      notes.push({ code: 'ambiguous-column', column: name, message });
    }
    return toCategory(name, cells, values);
  }
  for (let row = 0; placeholders > 0 && row < values.length; row++) {
    values[row] = toNumber(cells[row], name) ?? Number.NaN;
  }
  if (dates > 0) refuseNumbersAmongDates(name, cells, values);
  return { name, type: dates > 0 ? 'date' : 'number', values };
}

/**
 * @param {Table} table
 * @returns {Source}
 */
function fromTable({ rowCount, columns, notes = [] }) {
  const names = columns.map((column) => String(column?.name));
  /** @param {number} index */
  function column(index) {
    const found = columns[index];
    const whole = isList(found?.values) && found.values.length === rowCount;
    if (!whole || (found.type === 'category' && !Array.isArray(found.levels))) {
      throw badData(`“${names[index]}” is not a column of ${rowCount} values.`, names[index]);
    }
    // A table that has been through JSON has plain arrays, with null where missing.
    return { ...found, values: toColumn(found.name, found.values, []).values };
  }
  return { rowCount, names, column, notes };
}

/**
 * @param {readonly import('./types.js').Row[]} rows
 * @returns {[number, string[], (name: string) => ArrayLike<Cell>]}
 */
function fromRows(rows) {
  const names = new Set();
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (typeof row !== 'object' || row === null || isList(row)) {
      throw badData(`Row ${index + 1} is not an object such as { x: 1, y: 2 }.`);
    }
    for (const name of Object.keys(row)) names.add(name);
  }
  /** @param {string} name */
  const cells = (name) => rows.map((row) => (Object.hasOwn(row, name) ? row[name] : null));
  return [rows.length, [...names], cells];
}

/**
 * @param {Record<string, any>} arrays
 * @param {boolean} repeatSingles a single value stands for every row
 * @returns {[number, string[], (name: string) => ArrayLike<Cell>]}
 */
function fromArrays(arrays, repeatSingles) {
  const names = Object.keys(arrays);
  const first = names.find((name) => isList(arrays[name]));
  const rowCount = first === undefined ? Number(repeatSingles) : arrays[first].length;
  for (const name of names) {
    if (isList(arrays[name]) ? arrays[name].length === rowCount : repeatSingles) continue;
    const fault = isList(arrays[name])
      ? `has ${arrays[name].length} values, but “${first}” has ${rowCount}`
      : 'is not an array';
    throw badData(`“${name}” ${fault}. Give one array for each column, all of one length.`, name);
  }
  /** @param {string} name */
  const cells = (name) =>
    isList(arrays[name]) ? arrays[name] : Array(rowCount).fill(arrays[name]);
  return [rowCount, names, cells];
}

/**
 * Whether this is one row, rather than data.
 * @param {any} data
 */
export const isRow = (data) => !isList(data) && !Object.values(data).some(isList);

/**
 * @param {Data | import('./types.js').Row} data
 * @param {{ repeatSingles?: boolean, isCategory?: (name: string) => boolean }} [options]
 * @returns {Source}
 */
export function openData(data, { repeatSingles = false, isCategory } = {}) {
  if (
    typeof data !== 'object' ||
    data === null ||
    ArrayBuffer.isView(data) ||
    /Map|Set|Promise|ArrayBuffer/.test(tagOf(data))
  ) {
    throw badData(
      'The data must be a table, an object of arrays or an array of rows. Pass the text or bytes of a file to readCsv first.',
    );
  }
  if (isTable(data)) return fromTable(data);
  const [rowCount, names, cells] = Array.isArray(data)
    ? fromRows(data)
    : fromArrays(data, repeatSingles);
  /** @type {Note[]} */
  const notes = [];
  /** @type {Column[]} */
  const columns = [];
  /** @param {number} index */
  function column(index) {
    const name = names[index];
    columns[index] ??= toColumn(name, cells(name), notes, isCategory?.(name));
    return columns[index];
  }
  return { rowCount, names, column, notes };
}

/**
 * The column with this name or, failing that, the only one that differs from it in case.
 * @param {Source} source
 * @param {string} name
 */
export function findColumn({ names, column }, name) {
  if (names.includes(name)) return column(names.indexOf(name));
  const alike = names.filter((other) => other.toLowerCase() === name.toLowerCase());
  if (alike.length === 1) return column(names.indexOf(alike[0]));
  const present = names.length ? `It has: ${names.slice(0, 8).join(', ')}.` : 'It has none at all.';
  throw errorInWords('unknown-column', `The data has no column “${name}”. ${present}`, {
    column: name,
  });
}

/**
 * Throws if the column could be read in more than one way.
 * @param {Source} source
 * @param {string | undefined} name
 */
export function refuseAmbiguous({ notes }, name) {
  const note = notes.find(({ code, column }) => code === 'ambiguous-column' && column === name);
  if (note)
    throw note.id
      ? new LeastwiseError(note.id, note.values, note)
      : errorInWords(note.code, note.message, { column: name });
}
