// The engine's tasks that give the table back as it is shown: edited, sorted, without deleted rows.
import { joinBlock, splitBlock } from '../document/block.js';
import { pickRows } from '../model/rows.js';
import { shownRows } from '../table/order.js';
import { waitFor } from '../work/work.js';
import { csvSteps } from './csv.js';

/** @import { Work } from '../work/work.js' */

/**
 * Positions and columns, with both ends included. Without them, all.
 * @typedef {{ top?: number, bottom?: number, left?: number, right?: number,
 *   sort?: import('../table/order.js').Sort }} Part
 */

/** @param {Work} work */
function* hasDecimalComma(work) {
  return (yield* work.file()).table.format.decimal === ',';
}

/**
 * @param {Work} work
 * @param {Part} part
 */
export function* exportTable(
  work,
  { top = 0, bottom = Infinity, left = 0, right = Infinity, sort },
) {
  const rows = (yield* shownRows(work, sort)).subarray(top, bottom + 1);
  const table = yield* work.table();
  const { columns } = pickRows(table, rows, table.columns.slice(left, right + 1));
  return yield* csvSteps(columns, { comma: yield* hasDecimalComma(work) });
}

/**
 * For the clipboard. It goes by way of the CSV file, in which a spreadsheet finds no formula.
 * @param {Work} work
 * @param {Part & { names: boolean }} part
 */
export function* copyCells(work, part) {
  const text = yield* waitFor((yield* exportTable(work, part)).text());
  const rows = splitBlock(text, (yield* hasDecimalComma(work)) ? ';' : ',');
  return joinBlock(part.names ? rows : rows.slice(1));
}
