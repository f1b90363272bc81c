// Columns as a CSV file.
import { writeCsvSteps } from '../../core/stepwise.js';

/** @import { Column } from '../../core/index.js' */

/**
 * @param {Column[]} columns
 * @param {Omit<Parameters<typeof writeCsvSteps>[1], 'write'> & { keeps?: (row: number) => boolean }} [options]
 */
export function* csvSteps(columns, { keeps, ...options } = {}) {
  const kept = columns.map((column) =>
    keeps ? { ...column, values: column.values.filter((_, row) => keeps(row)) } : column,
  );
  // Without the byte order mark, Excel does not read the file as UTF-8.
  const pieces = [new Blob(['\ufeff'])];
  yield* writeCsvSteps(kept, { ...options, write: (piece) => pieces.push(new Blob([piece])) });
  return new Blob(pieces, { type: 'text/csv' });
}
