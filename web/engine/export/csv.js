// Columns as a CSV file.
import { writeCsvSteps } from '../../core/stepwise.js';

/** @import { Column } from '../../core/index.js' */

// Each Blob costs a message to the browser, and a large one would hold up a cancel.
const PARTS_IN_A_BLOB = 16;

/**
 * @param {Column[]} columns
 * @param {Omit<Parameters<typeof writeCsvSteps>[1], 'write'> & { keeps?: (row: number) => boolean }} [options]
 */
export function* csvSteps(columns, { keeps, ...options } = {}) {
  const kept = columns.map((column) =>
    keeps ? { ...column, values: column.values.filter((_, row) => keeps(row)) } : column,
  );
  // Without the byte order mark, Excel does not read the file as UTF-8.
  /** @type {BlobPart[]} */
  let parts = ['\ufeff'];
  /** @type {Blob[]} */
  const pieces = [];
  /** @param {Uint8Array<ArrayBuffer>} part */
  function write(part) {
    if (parts.push(part) < PARTS_IN_A_BLOB) return;
    pieces.push(new Blob(parts));
    parts = [];
  }
  yield* writeCsvSteps(kept, { ...options, write });
  return new Blob([...pieces, ...parts], { type: 'text/csv' });
}
