// Brings other rows into the terms of a fitted model.
import { allocateDoubles, errorInWords } from '../../glue/errors.js';
import { findColumn, openData, refuseAmbiguous, toColumn } from '../data.js';
import { listed } from './notes.js';

/** @import { Source } from '../data.js' */
/** @import { Column, Data, Row, Variable } from '../types.js' */

const ISO_DATE = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?$/;

/**
 * The column's values as indices into the levels that were fitted.
 * @param {Column} column
 * @param {Variable} variable
 * @param {boolean} lenient
 */
function asFittedLevels(column, { name, levels = [] }, lenient) {
  const { values, levels: own = [] } = column.levels
    ? column
    : toColumn(name, column.values, [], true);
  const fitted = new Map(levels.map((level, code) => [level, code]));
  const codes = own.map((level) => fitted.get(level));
  const recoded = allocateDoubles(values.length);
  for (let row = 0; row < values.length; row++) {
    const code = codes[values[row]];
    recoded[row] = code ?? Number.NaN;
    if (code !== undefined || lenient || Number.isNaN(values[row])) continue;
    const message = `${name} is “${own[values[row]]}” in row ${row + 1}, a level that the model was not fitted on. It knows ${listed(levels)}.`;
    throw errorInWords('unseen-level', message, { column: name });
  }
  return recoded;
}

/**
 * @param {Source} source
 * @param {Variable} variable
 * @param {boolean} lenient
 */
export function valuesFor(source, variable, lenient) {
  const column = findColumn(source, variable.name);
  if (variable.type === 'category') return asFittedLevels(column, variable, lenient);
  refuseAmbiguous(source, column.name);
  const { name, values, levels } = column;
  if (!levels) return values;
  const text = levels.find((level) => variable.type !== 'date' || !ISO_DATE.test(level));
  if (text !== undefined) {
    const message = `“${name}” holds text such as “${text}”, but the model needs a ${variable.type} there.`;
    throw errorInWords('not-numeric', message, { column: name });
  }
  // JavaScript would read a time without a zone as local.
  const dates = levels.map((level) => new Date(/[T ][\d:.]+$/.test(level) ? `${level}Z` : level));
  const days = toColumn(name, dates, []).values;
  return values.map((code) => days[code] ?? Number.NaN);
}

/**
 * Opens rows for a model, whose categories stay categories even if their levels look like numbers.
 * @param {{ columns: Variable[] }} model
 * @param {Data | Row} data
 */
export function openFor({ columns }, data) {
  /** @param {string} name */
  const isCategory = (name) =>
    columns.some((column) => column.levels && column.name.toLowerCase() === name.toLowerCase());
  return openData(data, { repeatSingles: true, isCategory });
}
