// A column that is computed from others. It keeps its recipe, so that a model which uses it can
// compute it again for other rows.
import { LeastwiseError, noteOf } from '../../glue/errors.js';
import { expressionTree } from '../../glue/formula.js';
import { asCategory } from './as-category.js';
import { copy } from './copy.js';
import { openData } from './data.js';
import { evaluationSteps } from './evaluate.js';
import { CATEGORY_CALLS } from './formula.js';
import { levelsInUse, relevel } from './levels.js';

/** @import { Column, Note, Recipe, Table } from './types.js' */
/** @import { Tree } from '../../glue/formula.js' */

const KEEP_A_DATE = ['min', 'max', 'pmin', 'pmax', 'floor', 'ceiling', 'round', 'I'];

/**
 * 1 for a date, and 0 for any other number: a date plus days is a date, and a date less another is not.
 * @param {Tree} tree
 * @param {readonly Column[]} columns
 * @returns {number}
 */
function datesIn({ kind, name = '', value, parts = [] }, columns) {
  if (kind === 'text') return Number(value !== undefined);
  if (kind === 'column') {
    return Number(columns.some((own) => own.name === name && own.type === 'date' && !own.clock));
  }
  const counts = parts.map((part) => datesIn(part, columns) * (part.inverse ? -1 : 1));
  if (kind === 'sum' || kind === 'group') return counts.reduce((sum, count) => sum + count);
  if (kind !== 'call') return 0;
  return Number(
    counts.includes(1, name === 'ifelse' ? 1 : KEEP_A_DATE.includes(name) ? 0 : Infinity),
  );
}

/**
 * Nothing if it replaces a column that it is made from, since other rows would have that name too.
 * @param {Column[]} inputs
 * @param {Recipe['steps'][number]} step
 * @returns {Recipe | undefined}
 */
function recipeOf(inputs, step) {
  const columns = inputs.flatMap(
    ({ name, type, clock, form, recipe }) =>
      recipe?.columns ?? [{ name, type, ...(clock && { clock }), ...(form && { form }) }],
  );
  const steps = inputs.flatMap(({ recipe }) => recipe?.steps ?? []);
  if ([...columns, ...steps].some(({ name }) => name === step.name)) return undefined;
  /** @type {<Item>(items: Item[]) => Item[]} */
  const once = (items) => [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
  return copy({ columns: once(columns), steps: [...once(steps), step] });
}

/**
 * @param {Table} table
 * @param {string} name
 * @param {string} expression
 * @returns {import('../../glue/steps.js').Steps<{ column: Column, notes: Note[] }>}
 */
function* valueColumnSteps(table, name, expression) {
  const { values, texts, inputs, report, notes } = yield* evaluationSteps(
    openData(table),
    expression,
    'column',
  );
  const read = inputs.map((index) => table.columns[index]);
  const names = read.map((column) => column.name);
  const recipe = recipeOf(read, { name, expression: expression.trim() });
  const isDate = !texts && datesIn(expressionTree(expression, names), read) === 1;
  /** @type {Column} */
  const column = texts
    ? { name, type: 'category', values, levels: levelsInUse(values, relevel(values, texts)) }
    : { name, type: isDate ? 'date' : 'number', values };
  // What qualifies an input qualifies a fit of this column too.
  for (const note of table.notes) {
    if (note.affectsFit && names.includes(String(note.column)))
      notes.push({ ...note, column: name });
  }
  const { undefinedRows: count, firstUndefined: row } = report;
  if (count > 0) {
    const details = { column: name, count, rows: [row], affectsFit: true };
    notes.push(noteOf('undefined-values', { column: name, count, row: String(row + 1) }, details));
  }
  return { column: recipe ? { ...column, recipe } : column, notes };
}

/**
 * If the whole expression is C(x) or C(x, ref = 'b'): the x, in its place, and the level.
 * @param {unknown} expression
 */
export function categoryCall(expression) {
  if (typeof expression !== 'string' || !expression.trimEnd().endsWith(')')) return undefined;
  const { kind, name = '', parts: [of, level, extra] = [] } = expressionTree(expression, []);
  if (kind !== 'call' || !CATEGORY_CALLS.includes(name) || extra) return undefined;
  if (level && level.keyword !== 'ref') return undefined;
  return {
    inner: expression.slice(of.start, of.end).padStart(of.end),
    reference: level && (level.text ?? expression.slice(level.start, level.end)),
    position: level?.start,
  };
}

/** @type {typeof valueColumnSteps} */
export function* computedColumnSteps(table, name, expression) {
  const call = categoryCall(expression);
  if (!call) return yield* valueColumnSteps(table, name, expression);
  const { inner, reference, position } = call;
  const { column, notes } = yield* valueColumnSteps(table, name, inner);
  // A column that only changes its type is still read, or computed, as before.
  const names = table.columns.map((own) => own.name);
  const { kind, name: source } = expressionTree(inner, names);
  const same = kind === 'column' && source === name && table.columns[names.indexOf(name)];
  const category = asCategory(same || column, reference);
  if (reference !== undefined && category.levels?.[0] !== reference) {
    throw new LeastwiseError('unseen-level.reference', { text: reference }, { position });
  }
  return { column: category, notes };
}

/**
 * A model's columns, and those that they are computed from.
 * @template {{ recipe?: Recipe }} Own
 * @param {readonly Own[]} columns
 */
export const withInputs = (columns) => [
  ...columns.flatMap(({ recipe }) => recipe?.columns ?? []),
  ...columns,
];
