// What a paste into the table means.
import { splitBlock } from '../../engine/document/block.js';
import { isTyped } from '../data/blank.js';
import { HEADER } from '../data/edit.js';
import { MOST_CELLS_AT_ONCE, shownRowCount } from '../data/rows.js';

/** @param {string} text */
const startsAsNumber = (text) => /^\s*[-+−.,$€£]*\d/.test(text);

/**
 * Cells land at the cursor. But a whole table that is pasted into an empty one is read like a
 * file, and a heading on top of an empty column is its name.
 * @param {import('../state/lab.js').Lab} lab
 * @param {string} text
 * @param {import('./cursor.js').Cell} cell
 * @returns {{ position: number, block: string[][] } | 'file'}
 */
export function readPaste(lab, text, { position, column }) {
  const block = splitBlock(text);
  const [first, second] = block;
  if (!second) return { position, block };
  const named = !first.some(startsAsNumber) && second.some(startsAsNumber);
  const large = block.length * first.length > MOST_CELLS_AT_ONCE;
  const isTable = first.length > 1 ? named || large : /[,;]|^\s*[-\d.]+ +[-\d.]/.test(first[0]);
  if (isTable && isTyped(lab) && shownRowCount(lab) === 0 && lab.shows('data')) return 'file';
  const inFile = !isTyped(lab) && column < (lab.table.value?.fileNames.length ?? 0);
  const empty = !inFile && lab.edits.cells.every((cell) => cell.column !== column);
  return { position: named && empty && position === 0 ? HEADER : position, block };
}
