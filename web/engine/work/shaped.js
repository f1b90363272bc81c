// Applies a document's shaping to its edited table. An expression that has gone bad, as after a
// column was read another way, must not keep the table from being shown: its fault is returned.
import { LeastwiseError } from '../../core/index.js';
import { addColumnSteps, asCategory, conditionSteps } from '../../core/stepwise.js';
import { entryOf } from '../document/shaping.js';

/** @import { Note, Table } from '../../core/index.js' */
/** @import { Steps } from '../../core/stepwise.js' */

/** @typedef {Pick<LeastwiseError, 'id' | 'values'> & Partial<Pick<LeastwiseError, 'position' | 'choices'>>} Fault */

/** @type {(error: unknown) => Fault} */
function faultOf(error) {
  if (!(error instanceof LeastwiseError) || error.code === 'out-of-memory') throw error;
  const { id, values, position, choices } = error;
  return { id, values, position, choices };
}

/**
 * A column that cannot be computed is empty, and one whose name is taken is left out.
 * @param {Table} table
 * @param {Record<string, string>} [expressions]
 * @returns {Steps<{ table: Table, faults: { name: string, fault: Fault }[] }>}
 */
export function* withAddedColumns(table, expressions = {}) {
  const faults = [];
  for (const [name, expression] of Object.entries(expressions)) {
    if (table.columns.some((column) => column.name === name)) {
      faults.push({ name, fault: { id: 'grid.name-taken', values: { name } } });
      continue;
    }
    try {
      table = yield* addColumnSteps(table, name, expression);
    } catch (error) {
      faults.push({ name, fault: faultOf(error) });
      const values = new Float64Array(table.rowCount).fill(Number.NaN);
      table = { ...table, columns: [...table.columns, { name, type: 'number', values }] };
    }
  }
  return { table, faults };
}

/**
 * A filter with a fault keeps no row.
 * @param {Table} table
 * @param {string} condition
 * @returns {Steps<{ marks: Float64Array, kept: number, notes: Note[], fault?: Fault }>}
 */
export function* rowsMeeting(table, condition) {
  try {
    return yield* conditionSteps(table, condition);
  } catch (error) {
    return { marks: new Float64Array(table.rowCount), kept: 0, notes: [], fault: faultOf(error) };
  }
}

/**
 * @param {Table} table
 * @param {Record<string, string>} [references]
 * @returns {Steps<{ table: Table, faults: { name: string, fault: Fault }[] }>}
 */
export function* withCategories(table, references) {
  const columns = [...table.columns];
  const faults = [];
  for (const [index, column] of columns.entries()) {
    const reference = entryOf(references, column.name);
    if (reference === undefined) continue;
    yield index / columns.length;
    try {
      columns[index] = asCategory(column, reference);
    } catch (error) {
      faults.push({ name: column.name, fault: faultOf(error) });
    }
  }
  return { table: { ...table, columns }, faults };
}
