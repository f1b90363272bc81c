import { chooseTestRows } from '../../glue/choose.js';
import { allocateDoubles, LeastwiseError } from '../../glue/errors.js';
import { complete } from '../../glue/steps.js';
import { copy } from '../base/copy.js';
import { openData } from '../base/data.js';
import { checkOptions, numberOption, shareOption } from '../base/options.js';

/** @import { Steps } from '../../glue/steps.js' */
/** @import { Data, Table } from '../base/types.js' */

/** @typedef {{ test?: number, seed?: number }} SplitOptions */

/**
 * 1 for each test row, and 0 for each training row.
 * @param {number} rowCount
 * @param {SplitOptions} [options]
 * @returns {Steps<Float64Array>}
 */
export function* testRowSteps(rowCount, options = {}) {
  checkOptions(options, ['test', 'seed']);
  const { test = 0.25, seed = 1 } = options;
  shareOption('test', test, 0.25);
  if (rowCount < 2) throw new LeastwiseError('no-rows.split');
  const testCount = Math.min(Math.max(Math.round(test * rowCount), 1), rowCount - 1);
  return yield* chooseTestRows(rowCount, testCount, numberOption('seed', seed));
}

/**
 * @param {import('../base/data.js').Source} source
 * @param {Uint32Array} rows
 * @returns {Table}
 */
function tableOf(source, rows) {
  const columns = source.names.map((_, index) => {
    const { values: all, ...column } = source.column(index);
    const values = allocateDoubles(rows.length);
    for (let i = 0; i < rows.length; i++) values[i] = all[rows[i]];
    return { ...copy(column), values };
  });
  // What was said of a column, or of rows that were lost, still holds, but its rows have new numbers.
  const notes = source.notes
    .filter(({ column, affectsFit }) => column !== undefined || affectsFit)
    .map(({ rows: _, ...note }) => copy(note));
  return { rowCount: rows.length, columns, notes };
}

/**
 * Divides the rows at random into two tables. Each keeps the rows' order.
 * @param {Data} data
 * @param {SplitOptions} [options] `test` is the share held out, 0.25 by default; `seed` is 1.
 * @returns {{ train: Table, test: Table }}
 */
export function split(data, options) {
  const source = openData(data);
  const isTest = complete(testRowSteps(source.rowCount, options));
  const rows = new Uint32Array(isTest.length);
  let [front, back] = [0, rows.length];
  for (let row = 0; row < rows.length; row++) rows[isTest[row] ? --back : front++] = row;
  return {
    train: tableOf(source, rows.subarray(0, front)),
    test: tableOf(source, rows.subarray(front).reverse()),
  };
}
