// A file's cells as they were written, for an export that must not rewrite them.
import { readCsvSteps } from './read-csv.js';
import { ColumnStore } from './store.js';

/** @import { WrittenRows } from '../base/cells.js' */

class TextStore extends ColumnStore {
  keepsText = true;
  /** @type {WrittenRows[]} */
  batches = [];
  /** @type {boolean[]} */
  used = [];

  rewind() {
    super.rewind();
    this.batches = [];
  }

  /** @type {ColumnStore['addRows']} */
  addRows(rows, progress) {
    super.addRows(rows, progress);
    this.batches.push({ count: rows.count, cells: rows.text ?? '' });
    this.used = Array(rows.width).fill(false);
  }

  /** @param {number} column */
  takeValues(column) {
    this.used[column] = true;
    return super.takeValues(column);
  }
}

/**
 * As readCsv, with the text of the table's cells.
 * @param {import('./source.js').FileContent} file
 * @param {import('../base/types.js').ReadOptions} options
 */
export function* readWrittenSteps(file, options) {
  const store = new TextStore();
  const table = yield* readCsvSteps(file, options, store);
  return { table, written: { batches: store.batches, used: store.used } };
}
