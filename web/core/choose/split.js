import { Job } from '../../glue/bridge.js';
import { allocateDoubles, errorInWords } from '../../glue/errors.js';
import { complete, feedRows } from '../../glue/steps.js';
import { openData } from '../data.js';
import { checkOptions, numberOption } from '../options.js';

/** @import { Steps } from '../../glue/steps.js' */
/** @import { Data, Table } from '../types.js' */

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
  numberOption('test', test, 'a share between 0 and 1', (share) => share > 0 && share < 1);
  if (rowCount < 2) throw errorInWords('no-rows', 'A split needs at least 2 rows.');
  const testCount = Math.min(Math.max(Math.round(test * rowCount), 1), rowCount - 1);
  const job = new Job();
  try {
    const isTest = allocateDoubles(rowCount);
    const started = job.call('lw_split_start', rowCount, testCount, numberOption('seed', seed));
    yield* feedRows(job, started, [], rowCount, [isTest]);
    return isTest;
  } finally {
    job.free();
  }
}

/**
 * @param {import('../data.js').Source} source
 * @param {Uint32Array} rows
 * @returns {Table}
 */
function tableOf(source, rows) {
  const columns = source.names.map((_, index) => {
    const column = source.column(index);
    const values = allocateDoubles(rows.length);
    for (let i = 0; i < rows.length; i++) values[i] = column.values[rows[i]];
    return { ...column, values, ...(column.levels && { levels: [...column.levels] }) };
  });
  // What was said of a column still holds, but its rows have new numbers.
  const notes = source.notes
    .filter(({ column }) => column !== undefined)
    .map(({ rows: _, ...note }) => note);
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
