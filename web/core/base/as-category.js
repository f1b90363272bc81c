// Makes a column a category, with its levels in the order in which a formula's C() has them.
import { allocateDoubles, LeastwiseError } from '../../glue/errors.js';

/** @import { Column } from './types.js' */

/** As many as a formula can use: LW_MAX_LEVELS. */
const MOST_LEVELS = 1000;

/**
 * @param {Column} column
 * @returns {number[]} rising
 */
function distinctValues({ name, values }) {
  const distinct = new Set();
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row]) || distinct.add(values[row]).size <= MOST_LEVELS) continue;
    throw new LeastwiseError('limit.category', { name, most: MOST_LEVELS }, { column: name });
  }
  return [...distinct].sort((a, b) => a - b);
}

/**
 * @param {Column} column of numbers, or already a category
 * @param {string} [reference] The level to put first, if the column has it.
 * @returns {Column}
 */
export function asCategory(column, reference) {
  const { name, form, recipe, values: own, levels: named } = column;
  if (column.type === 'date')
    throw new LeastwiseError('not-applicable.category', { name }, { column: name });
  const keys = named ? [...named.keys()] : distinctValues(column);
  /** @param {number} key */
  const levelOf = (key) => named?.[key] ?? String(key);
  const first = keys.findIndex((key) => levelOf(key) === reference);
  if (named && first <= 0) return column;
  if (first > 0) keys.unshift(...keys.splice(first, 1));
  const codes = new Map(keys.map((key, code) => [key, code]));
  const values = allocateDoubles(own.length);
  for (let row = 0; row < own.length; row++) values[row] = codes.get(own[row]) ?? Number.NaN;
  const levels = keys.map(levelOf);
  return {
    name,
    type: 'category',
    values,
    levels,
    ...(form && { form }),
    ...(recipe && { recipe }),
  };
}
