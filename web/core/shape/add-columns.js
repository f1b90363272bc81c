// New columns, each the value of an expression.
import { LeastwiseError } from '../../glue/errors.js';
import { complete } from '../../glue/steps.js';
import { tagOf } from '../base/column.js';
import { computedColumnSteps } from '../base/computed.js';
import { tableOf } from './table.js';

/** @import { Data, Table } from '../base/types.js' */

/**
 * @param {Table} table
 * @param {string} name
 * @param {string} expression
 * @returns {import('../../glue/steps.js').Steps<Table>}
 */
export function* addColumnSteps(table, name, expression) {
  if (name.trim() === '') throw new LeastwiseError('bad-option.column-name');
  const { column, notes } = yield* computedColumnSteps(table, name, expression);
  const place = table.columns.findIndex((other) => other.name === name);
  const columns = [...table.columns];
  columns[place < 0 ? columns.length : place] = column;
  const earlier = table.notes.filter((note) => note.column !== name);
  return { ...table, columns, notes: [...earlier, ...notes] };
}

/**
 * A table with more columns. Each may use the earlier ones, and replaces one that has its name.
 * @param {Data} data
 * @param {Readonly<Record<string, string>>} expressions By name, such as `{ T2: 'T^2' }`.
 * @returns {Table}
 */
export function addColumns(data, expressions) {
  if (tagOf(expressions) !== '[object Object]') throw new LeastwiseError('bad-option.new-columns');
  let table = tableOf(data);
  for (const [name, expression] of Object.entries(expressions)) {
    try {
      table = complete(addColumnSteps(table, name, expression));
    } catch (error) {
      if (error instanceof LeastwiseError) error.values = { ...error.values, newColumn: name };
      throw error;
    }
  }
  return table;
}
