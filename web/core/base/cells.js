// Cells to and from text, in the terms of a column. The core has the one parser and the one printer.
import {
  joinCells,
  readCells,
  readPlainNumbers,
  splitCells,
  writeCells,
  writeCsv,
} from '../../glue/cells.js';
import { allocateDoubles } from '../../glue/errors.js';

/** @import { Column } from './types.js' */
/** @typedef {Pick<Column, 'type' | 'clock' | 'unit' | 'form'>} Terms A column, or a model's variable. */

/**
 * Rows of a file as they were written: `cells` holds `count` rows, joined.
 * @typedef {{ count: number, cells: string }} WrittenRows
 */

/**
 * A file's cells as they were written. `used` says which of its columns are in the table.
 * @typedef {{ batches: WrittenRows[], used: boolean[] }} WrittenTable
 */

const CELLS_IN_A_STEP = 1 << 15;

/** @param {Terms} column */
const kindOf = ({ type, clock }) => (clock ? 'clock' : type === 'date' ? 'date' : 'number');

/**
 * @param {readonly string[]} texts
 * @param {(some: string[]) => Float64Array} read
 */
function readInBatches(texts, read) {
  const values = allocateDoubles(texts.length);
  for (let start = 0; start < texts.length; start += CELLS_IN_A_STEP) {
    values.set(read(texts.slice(start, start + CELLS_IN_A_STEP)), start);
  }
  return values;
}

/**
 * Only such as -1.5e3; NaN for any other text.
 * @param {readonly string[]} texts
 */
export const parsePlainNumbers = (texts) => readInBatches(texts, readPlainNumbers);

/**
 * The values that these texts would have as cells of the column; NaN where they would have none.
 * @param {readonly string[]} texts
 * @param {Terms} column
 * @param {'values' | 'sigmas'} [part] of a cell such as 2.5 ± 0.1
 */
export const parseCells = (texts, column, part = 'values') =>
  readInBatches(
    texts,
    (some) => readCells(some, kindOf(column), column.form ?? {}, column.unit ?? '')[part],
  );

/**
 * With every digit; dates are ISO.
 * @param {readonly number[]} values
 * @param {Terms} column
 */
export const printCells = (values, column) => writeCells(values, kindOf(column));

/**
 * @param {Column} column
 * @returns {(start: number, end: number) => import('../../glue/cells.js').Block} for those rows
 */
function blocksOf(column) {
  const { values } = column;
  const levels = column.levels?.map((level) => joinCells([level]));
  return (start, end) => {
    if (!levels) return { kind: kindOf(column), values: values.subarray(start, end) };
    let cells = '';
    for (let row = start; row < end; row++) cells += levels[values[row]] ?? '\0';
    return { cells, written: [true] };
  };
}

/**
 * The written cells, with others in place of some, and empty rows up to `rowCount`.
 * @param {WrittenTable} table
 * @param {number} rowCount
 * @param {readonly { row: number, column: number, text: string }[]} changes
 * @param {(row: number) => boolean} [keeps] Without it, all the rows stay.
 * @returns {WrittenTable}
 */
export function rewriteCells({ batches, used }, rowCount, changes, keeps) {
  const places = used.flatMap((is, place) => (is ? [place] : []));
  const added = rowCount - batches.reduce((sum, { count }) => sum + count, 0);
  const empty = { count: added, cells: '\0'.repeat(added * used.length) };
  let next = 0;
  const changed = [...batches, empty].map(({ count, cells }) => {
    const first = next;
    next += count;
    const own = changes.filter(({ row }) => row >= first && row < next);
    if (own.length === 0 && !keeps) return { count, cells };
    const texts = splitCells(cells);
    for (const { row, column, text } of own)
      texts[(row - first) * used.length + places[column]] = text;
    const kept = keeps ? texts.filter((_, i) => keeps(first + Math.floor(i / used.length))) : texts;
    return { count: kept.length / used.length, cells: joinCells(kept) };
  });
  return { batches: changed.filter(({ count }) => count > 0), used };
}

/**
 * Pieces of a CSV file in which a spreadsheet finds no formula.
 * @param {readonly Column[]} columns
 * @param {object} options
 * @param {(piece: Uint8Array<ArrayBuffer>) => void} options.write
 * @param {boolean} [options.comma] as the decimal mark, with semicolons between the cells
 * @param {WrittenTable} [options.written] the cells of the first columns, in place of their values
 * @returns {import('../../glue/steps.js').Steps<void>}
 */
export function* writeCsvSteps(columns, { write, comma = false, written }) {
  const names = columns.map(({ name }) => name);
  write(writeCsv([{ cells: joinCells(names), written: names.map(() => true) }], 1, comma));
  const printed = columns.slice(written?.used.filter(Boolean).length).map(blocksOf);
  const { length } = columns[0].values;
  const stride = Math.ceil(CELLS_IN_A_STEP / columns.length);
  for (let start = 0, batch = 0; start < length; batch++) {
    const rows = written?.batches[batch];
    const end = Math.min(length, start + (rows?.count ?? stride));
    const blocks = printed.map((blockOf) => blockOf(start, end));
    if (rows) blocks.unshift({ cells: rows.cells, written: written.used });
    write(writeCsv(blocks, end - start, comma));
    start = end;
    yield start / length;
  }
}
