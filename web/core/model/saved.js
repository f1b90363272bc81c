// The saved form of a model. web/docs/saved-models.md describes it; every version stays readable.
import { errorInWords } from '../../glue/errors.js';
import { askModel } from './jobs.js';
import { describe } from './record.js';

/** @import { Metrics, Note, Variable } from '../types.js' */
/** @import { Method, ModelRecord } from './record.js' */

const FORMAT = 'leastwise-model';
const VERSION = 1;

/**
 * @typedef {object} SavedModel
 * @property {string} format
 * @property {number} version
 * @property {string} formula
 * @property {Method} method
 * @property {string[]} terms
 * @property {(number | null)[]} coefficients
 * @property {Metrics} metrics
 * @property {Note[]} notes
 * @property {Variable[]} columns
 * @property {ModelRecord['weights']} weights
 * @property {(number | null)[]} state
 * @property {number[]} factor
 */

/**
 * @template Value
 * @param {Value} value
 * @returns {Value} a copy, just as a file would give it back
 */
const throughJson = (value) => JSON.parse(JSON.stringify(value));

/**
 * @param {ModelRecord} record
 * @returns {SavedModel}
 */
export function save({ formula, method, description, notes, columns, weights, state, factor }) {
  const { terms, coefficients, metrics } = description;
  return throughJson({
    format: FORMAT,
    version: VERSION,
    formula,
    method,
    terms,
    coefficients,
    metrics,
    notes: notes.map(({ code, message }) => ({ code, message })),
    columns,
    weights,
    state,
    factor: Array.from(factor),
  });
}

/** @param {string} message */
const badModel = (message) => errorInWords('bad-model', message);

/**
 * @param {unknown} list
 * @param {(item: any) => boolean} accepts
 */
const isListOf = (list, accepts) => Array.isArray(list) && list.every(accepts);

/** @param {unknown} value */
const isText = (value) => typeof value === 'string';

/** @param {any} column */
const isColumn = (column) =>
  isText(column?.name) &&
  ['number', 'date', 'category'].includes(column.type) &&
  (column.levels === undefined || (column.type === 'category' && isListOf(column.levels, isText)));

/** @param {any} saved */
const isWellFormed = (saved) =>
  isText(saved.formula) &&
  ['least-squares', 'penalised', 'descent', 'curve'].includes(saved.method?.kind) &&
  (saved.weights === null || isText(saved.weights?.sigma ?? saved.weights)) &&
  isListOf(saved.columns, isColumn) &&
  isListOf(saved.notes, (note) => isText(note?.code) && isText(note.message)) &&
  isListOf(saved.state, (value) => value === null || Number.isFinite(value)) &&
  isListOf(saved.factor, Number.isFinite);

/**
 * @param {unknown} json
 * @returns {SavedModel}
 */
function parse(json) {
  let saved;
  try {
    saved = isText(json) ? JSON.parse(json) : throughJson(json);
  } catch {
    throw badModel('This is not a saved model: it is not valid JSON.');
  }
  if (saved?.format !== FORMAT) throw badModel('This is not a model saved by Leastwise.');
  if (saved.version > VERSION) {
    throw badModel('This model was saved by a newer Leastwise. Update Leastwise to open it.');
  }
  if (saved.version !== VERSION || !isWellFormed(saved)) {
    throw badModel('This saved model is damaged: a part of it is missing or of the wrong kind.');
  }
  return saved;
}

/**
 * @param {unknown} json
 * @returns {ModelRecord}
 */
export function restore(json) {
  const saved = parse(json);
  const { formula, method, columns, weights, state, notes } = saved;
  const loadable = { formula, method, columns, state, factor: Float64Array.from(saved.factor) };
  let report;
  try {
    report = askModel(loadable, 'lw_model_describe');
  } catch (error) {
    const { code, message } = /** @type {import('../../glue/errors.js').LeastwiseError} */ (error);
    const asItIs = ['bad-model', 'out-of-memory', 'no-webassembly'].includes(code);
    throw asItIs ? error : badModel(`This saved model is damaged. ${message}`);
  }
  const description = describe(report, columns);
  const { terms, coefficients } = description;
  const levelsAgree = report.variables.every(
    (/** @type {any} */ { column, levels }) =>
      !levels ||
      columns[column]?.type !== 'category' ||
      columns[column].levels?.length === levels.length,
  );
  // The readable part is a copy: were it trusted, a model could claim what it does not predict.
  if (
    !levelsAgree ||
    JSON.stringify([terms, coefficients]) !== JSON.stringify([saved.terms, saved.coefficients])
  ) {
    throw badModel(
      'This saved model was edited: its terms or coefficients are not those it predicts with.',
    );
  }
  return { ...loadable, weights, description, notes };
}
