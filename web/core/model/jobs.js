// Runs the core on a fitted model.
import { Job } from '../../glue/bridge.js';
import { allocateDoubles, errorInWords } from '../../glue/errors.js';
import { feedRows } from '../../glue/steps.js';
import { findColumn, openData, refuseAmbiguous, toColumn } from '../data.js';
import { weightColumns } from '../weights.js';
import { listed } from './notes.js';

/** @import { Argument } from '../../glue/bridge.js' */
/** @import { Source } from '../data.js' */
/** @import { Steps } from '../../glue/steps.js' */
/** @import { Column, Data, Row, Variable } from '../types.js' */
/** @import { ModelRecord } from './record.js' */

/** @typedef {Pick<ModelRecord, 'formula' | 'method' | 'columns' | 'state' | 'factor'>} Loadable */

const ISO_DATE = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?$/;

/**
 * @param {Job} job
 * @param {Loadable} record
 * @param {boolean} withFactor
 */
export function loadInto(job, { formula, method, columns, state, factor }, withFactor) {
  const texts = columns.map(({ name }) => name);
  const flags = Uint8Array.from(columns, ({ type }) => Number(type === 'category'));
  job.call('lw_model_bind', formula, { texts }, flags, texts.length, method.kind === 'curve');
  const numbers = withFactor ? factor : [];
  job.call('lw_model_load', state, state.length, numbers, numbers.length);
}

/**
 * A call that reads no rows.
 * @param {Loadable} record
 * @param {string} name
 * @param {...Argument} values
 */
export function askModel(record, name, ...values) {
  const job = new Job();
  try {
    loadInto(job, record, true);
    return job.call(name, ...values);
  } finally {
    job.free();
  }
}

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
 * @param {Loadable} record
 * @param {Data | Row} data
 */
export function openFor({ columns }, data) {
  /** @param {string} name */
  const isCategory = (name) =>
    columns.some((column) => column.levels && column.name.toLowerCase() === name.toLowerCase());
  return openData(data, { repeatSingles: true, isCategory });
}

/**
 * A pass of the model over rows.
 * @param {Loadable} record
 * @param {Source} source
 * @param {(job: Job, rowCount: number, weighted: boolean) => any} start
 * @param {{ outputs?: number, weights?: import('../types.js').Weights, lenient?: boolean,
 *   withFactor?: boolean }} [options]
 * @returns {Steps<{ report: any, outputs: Float64Array[] }>}
 */
export function* runOnRows(record, source, start, options = {}) {
  const { outputs: count = 0, weights, lenient = false, withFactor = false } = options;
  const { rowCount } = source;
  const job = new Job();
  try {
    loadInto(job, record, withFactor);
    const weightValues = weightColumns(source, weights);
    const started = start(job, rowCount, weightValues.length > 0);
    /** @type {Float64Array[]} */
    const inputs = started.inputs.map((/** @type {number} */ index) =>
      rowCount ? valuesFor(source, record.columns[index], lenient) : new Float64Array(),
    );
    const outputs = Array.from({ length: count }, () => allocateDoubles(rowCount));
    const report = yield* feedRows(job, started, [...inputs, ...weightValues], rowCount, outputs);
    return { report, outputs };
  } finally {
    job.free();
  }
}
