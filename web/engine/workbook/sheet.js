// One worksheet: its cells, and then its text with a tab between cells.
import { LeastwiseError } from '../../core/index.js';
import { damaged } from './archive.js';
import { numberText, wordsText } from './cell-text.js';

/** @import { Steps } from '../../core/stepwise.js' */
/** @import { Archive } from './archive.js' */

/**
 * What the cells of all sheets refer to.
 * @typedef {object} Shared
 * @property {string[]} strings
 * @property {import('./cell-text.js').NumberFormat[]} formats by style
 * @property {boolean} from1904 the days count from 1904, as on old Macs
 * @property {boolean} rawCells
 */

/**
 * @typedef {object} Cells
 * @property {string[][]} rows with holes where rows and cells are empty
 * @property {number} width
 * @property {number} valueCount cells that are neither empty nor an error
 * @property {number} numberCount
 * @property {number[]} unsaved the row, from 1, of each formula that has no saved value
 */

export const MOST_CELLS = 50e6;
const MOST_ROWS = 2 ** 20;

/**
 * From 0.
 * @param {string} address such as AB12
 */
function placeOf(address) {
  let [column, i] = [0, 0];
  for (; address.charCodeAt(i) > 64; i++) column = 26 * column + (address.charCodeAt(i) & 31);
  return { row: Number(address.slice(i)) - 1, column: column - 1 };
}

/** Collects the runs of a string, without the readings that Japanese workbooks keep beside them. */
export function stringCollector() {
  let [string, phonetic] = ['', false];
  return {
    /** @param {string} name */
    open(name) {
      if (name === 'rPh') phonetic = true;
    },
    /** @param {string} name @param {string} text */
    close(name, text) {
      if (name === 't' && !phonetic) string += text;
      if (name === 'rPh') phonetic = false;
    },
    take() {
      const taken = wordsText(string);
      string = '';
      return taken;
    },
  };
}

/**
 * @param {string} value as it is stored
 * @param {Record<string, string>} attributes of the cell
 * @param {Shared} shared
 */
function cellText(value, { t: type = 'n', s: style = '0' }, shared) {
  if (type === 's') return shared.strings[Number(value)] ?? '';
  if (type === 'n')
    return numberText(Number(value), shared.formats[Number(style)] ?? { shows: 'number' }, shared);
  if (type === 'e' && shared.rawCells) return '';
  if (type !== 'b') return wordsText(value);
  const truth = String(value === '1');
  return shared.rawCells ? truth : truth.toUpperCase();
}

/**
 * A label that is merged down belongs to each of its rows. One that is merged across is a title.
 * @param {string[][]} rows
 * @param {string} range such as A2:A4
 */
function fillDown(rows, range) {
  const [first, last = first] = range.split(':').map(placeOf);
  const label = rows[first.row]?.[first.column];
  for (let row = first.row + 1; label && row <= last.row && row < rows.length; row++) {
    if (rows[row]) rows[row][first.column] = label;
  }
}

/**
 * @param {Archive} archive
 * @param {string} path
 * @param {Shared} shared
 * @returns {Steps<Cells>}
 */
export function* readSheet(archive, path, shared) {
  /** @type {Cells} */
  const cells = { rows: [], width: 0, valueCount: 0, numberCount: 0, unsaved: [] };
  const inline = stringCollector();
  let [row, column, value, hasFormula] = [-1, -1, '', false];
  /** @type {Record<string, string>} */
  let cell = {};

  function keepCell() {
    const { t: type = 'n' } = cell;
    // A formula may well give an empty text.
    if (hasFormula && !value && type !== 'str') cells.unsaved.push(row + 1);
    const text = inline.take() || (value && cellText(value, cell, shared));
    if (!text) return;
    if (!(row >= 0 && row < MOST_ROWS && column >= 0)) throw damaged();
    cells.rows[row] ??= [];
    cells.rows[row][column] = text;
    cells.width = Math.max(cells.width, column + 1);
    cells.valueCount += Number(type !== 'e');
    cells.numberCount += Number(type === 'n');
  }

  yield* archive.walk(path, {
    open(name, attributes) {
      if (name === 'c') {
        cell = attributes();
        column = cell.r ? placeOf(cell.r).column : column + 1;
        value = '';
        hasFormula = false;
      } else if (name === 'row') {
        row = Number(attributes().r ?? row + 2) - 1;
        column = -1;
      } else if (name === 'f') hasFormula = true;
      else if (name === 'mergeCell' && !shared.rawCells)
        fillDown(cells.rows, attributes().ref ?? '');
      else inline.open(name);
    },
    close(name, text) {
      if (name === 'v') value = text;
      else if (name === 'c') keepCell();
      else inline.close(name, text);
    },
  });
  return cells;
}

/** @param {Cells} cells */
export const isTooLarge = ({ rows, width }) => rows.length * width > MOST_CELLS;

/** @param {Cells & { name: string }} sheet */
export function sheetText(sheet) {
  const { name, rows, width } = sheet;
  if (isTooLarge(sheet)) {
    const values = { name, rows: rows.length, columns: width, most: MOST_CELLS };
    throw new LeastwiseError('limit.sheet', values);
  }
  return rows.map((row) => row.join('\t') + '\t'.repeat(width - row.length)).join('\n');
}
