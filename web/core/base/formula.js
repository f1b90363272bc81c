// Binds a formula to data, in the core.

import { LeastwiseError } from '../../glue/errors.js';
import { formulaTree, possibleColumns } from '../../glue/formula.js';
import { refuseAmbiguous } from './data.js';

/** @import { Source } from './data.js' */

export const CATEGORY_CALLS = ['C', 'factor'];
const PLAIN_NAME = /^[\p{L}_][\p{L}\p{N}_.]*$/u;

/**
 * A column's name as a formula needs it: between backticks, unless it is a plain word.
 * @param {string} name
 */
export function quoteName(name) {
  return PLAIN_NAME.test(name) ? name : `\`${name.replaceAll('`', '``')}\``;
}

/** @param {unknown} formula */
export function checkFormula(formula) {
  if (typeof formula === 'string') return formula;
  throw new LeastwiseError('formula-syntax.not-text');
}

/**
 * Whether the column stands by itself inside C(), or another spelling of that.
 * @type {(tree: import('../../glue/formula.js').Tree, column: string) => boolean}
 */
const isMadeCategory = ({ kind, name = '', parts = [] }, column) =>
  kind === 'call' && CATEGORY_CALLS.includes(name)
    ? parts[0]?.kind === 'column' && parts[0].name === column
    : parts.some((part) => isMadeCategory(part, column));

/**
 * Which columns are categories. Those that the text cannot refer to are not converted to find out.
 * @param {Source} source
 * @param {...string} texts
 */
function categoryFlags(source, ...texts) {
  const flags = new Uint8Array(source.names.length);
  if (source.types) return flags.map((_, index) => Number(source.types?.[index] === 'category'));
  for (const text of texts) {
    for (const index of possibleColumns(text, source.names)) {
      const { names, isFromText, useAsLabels } = source;
      if (
        isFromText?.(index) &&
        isMadeCategory(formulaTree(text, names, false).right, names[index])
      )
        useAsLabels?.(index);
      flags[index] = Number(source.column(index).type === 'category');
    }
  }
  return flags;
}

/**
 * Whether the core may need the levels of a category. Some have one for each row, so they are not
 * passed for a formula that neither compares nor chooses.
 * @param {string} text a formula, or an expression
 */
export const mayNameLevels = (text) => !text.includes('~') || /[=≠<>≤≥]|ifelse|is\.na/.test(text);

/**
 * What the core must know of the columns to bind these formulas or expressions.
 * @param {Source} source
 * @param {...string} texts
 * @returns {import('../../glue/formula.js').Schema}
 */
export function schemaFor(source, ...texts) {
  const { names } = source;
  const isCategory = categoryFlags(source, ...texts);
  const levels = [];
  for (const text of texts.filter(mayNameLevels)) {
    for (const index of possibleColumns(text, names)) {
      if (isCategory[index]) levels[index] = source.column(index).levels;
    }
  }
  return { names, isCategory, levels };
}

/**
 * Runs a call that binds formulas. Where the core finds text in place of numbers, the reason that
 * the column was read as text is the more useful error.
 * @template Result
 * @param {Source} source
 * @param {() => Result} bind
 */
export function explainingAmbiguity(source, bind) {
  if (source.names.length === 0) throw new LeastwiseError('no-rows.empty');
  try {
    return bind();
  } catch (error) {
    if (error instanceof LeastwiseError) refuseAmbiguous(source, error.column);
    throw error;
  }
}

/**
 * @param {Source} source
 * @param {number[]} inputs
 */
export function inputValues(source, inputs) {
  return inputs.map((index) => {
    refuseAmbiguous(source, source.names[index]);
    return source.column(index).values;
  });
}
