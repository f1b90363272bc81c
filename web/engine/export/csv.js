// Columns as a CSV file in which a spreadsheet finds no formula.
import { formatValue, kindOf } from '../../charts/format.js';

/** @import { Column } from '../../core/types.js' */

const CELLS_IN_A_STEP = 20_000;

/**
 * A spreadsheet runs a cell that starts with = + - or @, and an apostrophe makes it text. It may
 * split cells at another mark than this file's, so a start is also what follows any such mark.
 * @param {string} text
 */
function textCell(text) {
  const safe = text.replace(/(^|[,;\t\r\n])(?=[\s"]*[-=+@＝＋－＠])/g, "$1'");
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/**
 * Numbers keep all their digits.
 * @param {Column[]} columns
 * @param {{ comma?: boolean, keeps?: (row: number) => boolean }} [options] `comma` is the decimal
 *   mark, with semicolons between the cells.
 * @returns {import('../../glue/steps.js').Steps<Blob>}
 */
export function* csvSteps(columns, { comma, keeps } = {}) {
  const delimiter = comma ? ';' : ',';
  const writers = columns.map((column) => {
    const levels = column.levels?.map(textCell);
    const kind = kindOf(column);
    /** @type {(value: number) => string} */
    const write = (value) => {
      if (levels) return levels[value];
      if (kind === 'number') return comma ? String(value).replace('.', ',') : String(value);
      // Without its seconds, 0:05 could be read back as minutes and seconds.
      return formatValue(value, kind)
        .replace(/^.?\d+:\d\d$/, '$&:00')
        .replace('−', "'-");
    };
    return (/** @type {number} */ row) =>
      Number.isFinite(column.values[row]) ? write(column.values[row]) : '';
  });
  // Without the byte order mark, Excel does not read the file as UTF-8.
  const pieces = [
    new Blob(['\ufeff', columns.map(({ name }) => textCell(name)).join(delimiter), '\r\n']),
  ];
  const { length } = columns[0].values;
  const stride = Math.ceil(CELLS_IN_A_STEP / columns.length);
  for (let start = 0; start < length; start += stride) {
    let text = '';
    for (let row = start; row < Math.min(start + stride, length); row++) {
      if (!keeps || keeps(row)) text += `${writers.map((write) => write(row)).join(delimiter)}\r\n`;
    }
    pieces.push(new Blob([text]));
    yield start / length;
  }
  return new Blob(pieces, { type: 'text/csv' });
}
