// How a column appears on a chart.
import { kindOf } from '../../../charts/format.js';

/**
 * @param {import('../../../engine/table/facts.js').TableFacts | undefined} table
 * @param {string} label with the column's unit added, if it lacks it
 * @param {import('../../../engine/drawing/range.js').Range} range
 * @param {string | null} [name] of the column, if the label is not that
 */
export function axisOf(table, label, range, name = label) {
  const column = table?.columns.find((other) => other.name === name);
  const unit = column?.unit && !label.includes(column.unit) ? ` (${column.unit})` : '';
  return { label: label + unit, kind: kindOf(column), range };
}
