// Computes a model's added column for rows that have only the columns that it was made from.
import { expressionTree } from '../../glue/formula.js';
import { complete } from '../../glue/steps.js';
import { toCategory } from '../base/column.js';
import { computedColumnSteps } from '../base/computed.js';
import { findColumn } from '../base/data.js';
import { nodesIn } from '../base/formula-parts.js';

/** @import { Source } from '../base/data.js' */
/** @import { Column, Recipe, Table, Variable } from '../base/types.js' */

/**
 * Another file may spell Male as male, which the recipe would take for some other level.
 * @param {Column} column
 * @param {Variable} variable
 * @param {Recipe} recipe
 * @returns {Column}
 */
function asQuoted(column, { name, form }, { steps }) {
  const category = column.levels ? column : toCategory(name, column.values);
  if (form?.keepCase) return { ...category, name };
  const nodes = steps.flatMap(({ expression }) => nodesIn(expressionTree(expression, [])));
  const quoted = nodes.flatMap(({ text }) => text ?? []);
  /** @param {string} level */
  const respelled = (level) =>
    quoted.includes(level) || category.levels?.filter((own) => isAlike(own, level)).length !== 1
      ? level
      : (quoted.find((text) => isAlike(text, level)) ?? level);
  const isNear = new Set(quoted.map((text) => text.toLowerCase()));
  const levels = category.levels?.map((level) =>
    isNear.has(level.toLowerCase()) ? respelled(level) : level,
  );
  return { ...category, name, levels };
}

/** @type {(a: string, b: string) => boolean} */
const isAlike = (a, b) => a.toLowerCase() === b.toLowerCase();

/**
 * The variable's column in these rows: their own if they have one, and otherwise by its recipe.
 * @param {Source} source
 * @param {Variable} variable
 * @param {(input: Variable) => Float64Array} numbersOf
 * @returns {Column}
 */
export function columnFor(source, { name, recipe }, numbersOf) {
  const hasInputs = recipe?.columns.some((input) =>
    source.names.some((own) => isAlike(own, input.name)),
  );
  if (!recipe || source.names.includes(name) || (!hasInputs && recipe.columns.length > 0)) {
    return findColumn(source, name);
  }
  const columns = recipe.columns.map((input) =>
    input.type === 'category'
      ? asQuoted(findColumn(source, input.name), input, recipe)
      : { name: input.name, type: input.type, values: numbersOf(input) },
  );
  /** @type {Table} */
  const table = { rowCount: source.rowCount, columns, notes: [] };
  for (const step of recipe.steps) {
    columns.push(complete(computedColumnSteps(table, step.name, step.expression)).column);
  }
  return columns[columns.length - 1];
}
