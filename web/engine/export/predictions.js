// The engine's tasks for what leaves the lab, and for a saved model that comes back.
import { loadModel } from '../../core/index.js';
import {
  backTransformSteps,
  evaluateSteps,
  intervalSteps,
  predictSteps,
} from '../../core/stepwise.js';
import { effectsOf } from '../fit/effects.js';
import { attempt } from '../model/facts.js';
import { responseValues, rowWeights } from '../model/response.js';
import { Memory, Work } from '../work/work.js';
import { csvSteps } from './csv.js';

/** @import { Model } from '../../core/model/model.js' */
/** @import { Column, Table } from '../../core/base/types.js' */

const LENIENT = { strict: false };

/** @type {(name: string, values: Float64Array, levels?: string[]) => Column} */
const column = (name, values, levels) => ({ name, type: 'number', values, levels });

/**
 * The predictions, first as the response is written and then in its column's units.
 * @param {Model} model
 * @param {Table} table
 */
function* predictions(model, table) {
  const { text, column: name, transformed } = model.response;
  const values = yield* predictSteps(model, table, LENIENT);
  const columns = [column(`predicted ${text}`, values)];
  if (transformed && name)
    columns.push(column(`predicted ${name}`, yield* backTransformSteps(model, values)));
  return columns;
}

/**
 * The table, with each row's prediction, its residual and its part in the fit.
 * @param {Work} work
 */
export function* exportRows(work) {
  const table = yield* work.table();
  const predicted = yield* predictions(yield* work.model(), table);
  const residuals = (yield* responseValues(work, table)).map(
    (y, row) => y - predicted[0].values[row],
  );
  const weights = yield* rowWeights(work);
  const isTest = yield* work.heldOut();
  const roles = residuals.map((residual, row) =>
    Number.isNaN(residual) ? 3 : isTest?.[row] ? 1 : weights && !(weights[row] > 0) ? 3 : 0,
  );
  for (const row of work.inputs.edits.excluded) roles[row] = 2;
  const role = column('role', roles, ['fitted', 'held out', 'excluded', 'incomplete']);
  const { format } = (yield* work.file()).table;
  return yield* csvSteps([...table.columns, ...predicted, column('residual', residuals), role], {
    comma: format.decimal === ',',
  });
}

/**
 * Another file is read with what the user has settled about the first: its sentinels, and the
 * forms and names of the columns that they share.
 * @param {Work} work
 * @param {File} file
 * @param {boolean} alike whether there is a first
 */
function* readSecond(work, file, alike) {
  const { data, edits } = work.inputs;
  const memory = new Memory();
  /** @param {import('../../core/base/types.js').ReadOptions} options */
  const read = (options) =>
    new Work(memory, {
      ...work.inputs,
      data: { source: { id: '', name: '', content: file }, options },
    }).file();
  const { missing = [], columns: forms = {} } = data.options;
  let { table } = yield* read({ missing });
  if (!alike) return table;
  const names = table.columns.map(({ name }) => name);
  const shared = Object.entries(forms).filter(([name]) => names.includes(name));
  if (shared.length) ({ table } = yield* read({ missing, columns: Object.fromEntries(shared) }));
  const first = (yield* work.file()).table.columns.map(({ name }) => name);
  // Without a header, a name is only a position, which means the same only in a file as wide.
  const renames = table.format.header || names.length === first.length;
  const columns = table.columns.map((one) => ({
    ...one,
    name: (renames && edits.names[first.indexOf(one.name)]) || one.name,
  }));
  return { ...table, columns };
}

/**
 * @param {Work} work
 * @param {{ file: File, json?: string }} request `json` is a saved model, in place of the lab's.
 */
export function* predictFile(work, { file, json }) {
  const model = json ? loadModel(json) : yield* work.model();
  const table = yield* readSecond(work, file, !json);
  const columns = yield* predictions(model, table);
  const notes = table.notes.map(({ message }) => message);
  const blank = columns[0].values.reduce(
    (count, value) => count + Number(!Number.isFinite(value)),
    0,
  );
  const { value: intervals, reason } = yield* attempt(intervalSteps(model, table, LENIENT));
  if (reason) notes.push(`There are no intervals. ${reason}`);
  for (const kind of /** @type {const} */ (['confidence', 'prediction'])) {
    for (const [end, values] of Object.entries(intervals?.[kind] ?? {}))
      columns.push(column(`${model.response.text} 95% ${kind} ${end}`, values));
  }
  const csv = yield* csvSteps([...table.columns, ...columns], {
    comma: table.format.decimal === ',',
  });
  return { csv, rowCount: table.rowCount, blank, notes };
}

/** @param {Work} work */
export function* exportModel(work) {
  return JSON.stringify(yield* work.model(), null, 2);
}

/**
 * @param {Work} _work
 * @param {{ json: string } & import('../fit/effects.js').EffectSettings} request
 */
export function* describeSaved(_work, { json, ...settings }) {
  yield 0;
  const model = loadModel(json);
  const { terms, coefficients, metrics } = model;
  const plot = effectsOf(model, settings);
  return { terms, coefficients, metrics, expressions: model.expressions(), plot };
}

/**
 * A saved model's errors on the open data, but for the rows that the user has excluded.
 * @param {Work} work
 * @param {string} json
 */
export function* scoreSaved(work, json) {
  const whole = new Work(work.memory, { ...work.inputs, fitOptions: {} });
  const weights = yield* whole.weights();
  return yield* evaluateSteps(loadModel(json), yield* work.table(), {
    ...LENIENT,
    weights,
  });
}
