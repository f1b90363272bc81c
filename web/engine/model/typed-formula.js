// Reads what is typed into the formula box, which may be written as in R, a textbook or a graphing
// calculator. The core's parser does the reading, and offers the respellings that are taken here.
import { LeastwiseError, quoteName } from '../../core/index.js';
import {
  checkExpressionFormula,
  columnsIn,
  namesIn,
  nodesIn,
  parseFormula,
  termsOf,
} from '../../core/stepwise.js';
import { describeTable } from '../table/facts.js';
import { withFamily } from './family.js';
import { withBackticks } from './rewrite.js';
import { hasParameters, unlessRefused } from './shape.js';
import { standIns, withPredictors, withResponse } from './textbook.js';
import { unitsIn } from './time.js';

/** @import { Tree } from '../../core/base/formula-parts.js' */
/** @import { TaskSteps, Work } from '../work/work.js' */
/** @import { Written } from './rewrite.js' */
/** @import { Axes } from './textbook.js' */

/** @typedef {readonly { name: string, type: string }[]} Columns */

/**
 * @typedef {object} Reading
 * @property {string} formula
 * @property {boolean} curve
 * @property {Written['options']} [options]
 * @property {string} [trial] The text was this curve with no parameters, to set beside the model.
 * @property {string} [asTrial] It might be meant as one.
 * @property {boolean} [settles] It is whole and names its own columns, so it says what x and y are.
 */

/** Each mends every slip of one sort: a missing *, letters run together, a function without one. */
const RESPELLINGS = 4;
const PRODUCTS = [
  'formula-syntax.operator',
  'ambiguous-formula.product',
  'unknown-function.product',
];
/** kt is a product, but speeds is no speed * s. */
const LONGEST_PRODUCT = 3;
const SYMBOL = /^\p{L}(_?\d+|[₀-₉]+)?$/u;

/** @param {() => unknown} read */
function refusalOf(read) {
  try {
    read();
  } catch (error) {
    if (error instanceof LeastwiseError) return error;
    throw error;
  }
}

/**
 * As algebra, with its products spelled out. In R's notation, a name that may be a product or a
 * parameter is left for the user to settle.
 * @param {string} formula
 * @param {Columns} columns
 * @param {boolean} isTextbook
 */
function spelledOut(formula, columns, isTextbook) {
  let text = formula;
  for (let round = 0; ; round++) {
    const refusal = refusalOf(() => checkExpressionFormula({ columns }, text));
    const [choice, other] = PRODUCTS.includes(String(refusal?.id)) ? (refusal?.choices ?? []) : [];
    const isWord =
      refusal?.code === 'ambiguous-formula' && String(refusal.values.text).length > LONGEST_PRODUCT;
    if (!choice?.formula || ((other || isWord) && !isTextbook) || round === RESPELLINGS)
      return { text, refusal };
    text = choice.formula;
  }
}

/**
 * Whether a number is a coefficient or a constant of the sum, as in 2 * x or x + 1.
 * @type {(tree: Tree, isEquation: boolean) => boolean}
 */
function hasCoefficient({ kind, parts = [], value }, isEquation) {
  if (kind === 'number') return isEquation || (value !== 0 && value !== 1);
  if (kind === 'product')
    return (
      parts.some((part) => part.kind === 'number' && part.value !== 1) ||
      hasCoefficient(parts[0], false)
    );
  if (kind === 'negate' && isEquation) return true;
  return ['sum', 'negate'].includes(kind) && parts.some((part) => hasCoefficient(part, isEquation));
}

/**
 * In y ~ a * x the a is a parameter. In y ~ x + agee it is a slip, and in y ~ x + a, beside a
 * column age, it may be half typed.
 * @param {string} formula
 * @param {readonly string[]} names
 */
function namesParameters(formula, names) {
  const { right, looksLikeCurve } = parseFormula(formula, names, { curve: true });
  const parameters = nodesIn(right).filter(({ kind }) => kind === 'parameter');
  const [{ name: first = '', end }] = parameters;
  if (end === formula.length && names.some((name) => name.startsWith(first))) return false;
  const isInside = (/** @type {Tree} */ node) =>
    ['call', 'power'].includes(node.kind) &&
    columnsIn(node).length > 0 &&
    namesIn(node, 'parameter').length > 0;
  return (
    looksLikeCurve ||
    parameters.every(({ name = '' }) => SYMBOL.test(name)) ||
    nodesIn(right).some(isInside)
  );
}

/**
 * The columns on the axes of a formula; for one that has none, those of the suggested formula.
 * @param {Work} work
 * @param {Written} written
 * @returns {TaskSteps<Axes & Written>}
 */
function* axesOf(work, written) {
  const { columns, suggestion } = yield* describeTable(work);
  const names = columns.map(({ name }) => name);
  const numeric = columns.filter(({ type }) => type !== 'category').map(({ name }) => name);
  const [own, usual] = [written, { formula: suggestion, curve: false }].map(
    ({ formula, curve }) => {
      const sides =
        unlessRefused(() => parseFormula(formula, names, { curve })) ?? parseFormula('', names);
      const [response = ''] = columnsIn(sides.response);
      const predictors = columnsIn(sides.right).filter((name) => numeric.includes(name));
      const units = unlessRefused(() => unitsIn(formula, columns, curve)) ?? new Map();
      return { formula, curve, response, predictors, units };
    },
  );
  if (!own.response) return usual;
  const spare = [...usual.predictors, usual.response].find((name) => name !== own.response);
  return own.predictors.length || !spare ? own : { ...own, predictors: [spare] };
}

/**
 * A right side alone, such as x², gets y before it. A single name is more likely the start of a formula.
 * @param {string} text
 * @param {readonly string[]} names
 * @param {Axes} axes
 */
function withBothSides(text, names, axes) {
  const { response: whole } = parseFormula(text, names);
  const isAlone = whole.end >= text.trimEnd().length && whole.kind !== 'missing';
  if (!isAlone || columnsIn(whole).includes(axes.response)) return text;
  const isStart = !whole.parts && (whole.kind === 'column' || !whole.name?.includes('x'));
  return isStart ? text : `${names.includes('y') ? quoteName(axes.response) : 'y'} = ${text}`;
}

/**
 * A curve with no parameters leaves the model as it is, if that predicts the same from its columns.
 * @param {string} trial
 * @param {readonly string[]} names
 * @param {Axes & Written} before
 * @returns {Reading}
 */
function besideModel(trial, names, { formula, curve, predictors }) {
  const [own, model] = [trial, formula].map((text) => parseFormula(text, names));
  const response = trial.slice(own.response.start, own.response.end);
  const columns = columnsIn(own.right);
  const suits =
    response === formula.slice(model.response.start, model.response.end) &&
    columns.every((name) => predictors.includes(name));
  if (suits) return { formula, curve, trial };
  return {
    formula: `${response} ~ ${columns.map(quoteName).join(' + ') || 1}`,
    curve: false,
    trial,
  };
}

/**
 * @param {string} typed
 * @param {Columns} columns
 * @param {Axes & Written} before
 * @param {boolean} unfitted
 * @returns {Reading}
 */
function read(typed, columns, before, unfitted) {
  const names = columns.map(({ name }) => name);
  const quoted = withBackticks(typed, names);
  const named = withResponse(withBothSides(quoted, names, before), names, before);
  const sides = parseFormula(named, names);
  const isEquation = named.slice(sides.response.end, sides.right.start).trim().startsWith('=');
  const meanings = standIns(named, names, before);
  const widened = [...columns, ...[...meanings.keys()].map((name) => ({ name, type: 'number' }))];
  const isTextbook = isEquation || named !== quoted;
  const algebra = spelledOut(named, widened, isTextbook);
  const [asTerms, asAlgebra] = [named, algebra.text].map((text) =>
    withPredictors(text, names, meanings, before, isEquation),
  );
  const withTilde = (/** @type {string} */ text) => {
    const { response, right } = parseFormula(text, names);
    return isEquation ? `${text.slice(0, response.end)} ~ ${text.slice(right.start)}` : text;
  };

  const { right } = parseFormula(asAlgebra, names, { curve: true });
  const hasUnknown = namesIn(right, 'parameter').length > 0;
  const isFixed = !hasUnknown && algebra.refusal?.id === 'formula-syntax.no-parameter';
  const refusal = refusalOf(() => termsOf({ columns }, asTerms));
  const settles = !isTextbook && asTerms === quoted;
  if (isFixed && (unfitted || ((isEquation || refusal) && hasCoefficient(right, isEquation))))
    return besideModel(asAlgebra, names, before);
  // Over a curve, N * n beside a column n still has a parameter.
  const keepsCase = before.curve && hasUnknown && !algebra.refusal;
  if (!refusal && !keepsCase) {
    const alternative = isFixed && isEquation && { asTrial: asAlgebra };
    return { formula: withTilde(asTerms), curve: false, settles, ...alternative };
  }
  const listsTerms = nodesIn(right).some(({ kind, keyword }) => keyword || kind === 'dot');
  const isCurve =
    hasUnknown &&
    !listsTerms &&
    columnsIn(right).length > 0 &&
    !['unknown-function.makes-terms', 'not-numeric.in-formula'].includes(
      String(algebra.refusal?.id),
    ) &&
    (before.curve || isEquation || namesParameters(asAlgebra, names));
  if (isCurve)
    return { formula: withTilde(asAlgebra), curve: true, settles: settles && !algebra.refusal };
  // Arithmetic among terms, such as 1 / x, has one reading.
  const [choice, other] =
    refusal?.id === 'formula-syntax.arithmetic' ? (refusal.choices ?? []) : [];
  if (choice?.formula && !other) return { formula: withTilde(choice.formula), curve: false };
  return { formula: named === quoted || hasUnknown || isEquation ? asTerms : typed, curve: false };
}

/**
 * @param {Work} work
 * @param {{ text: string, before: Written, unfitted?: boolean }} typed `before` is the model whose
 *   axes are x and y. With `unfitted`, y = x is a curve with no parameters.
 * @returns {TaskSteps<Reading>}
 */
export function* readFormula(work, { text, before, unfitted = false }) {
  const { columns } = yield* work.table();
  const axes = yield* axesOf(work, before);
  const reading = unlessRefused(() => read(text, columns, axes, unfitted)) ?? {
    formula: text,
    curve: false,
  };
  return yield* withFamily(work, reading, before.formula);
}

/**
 * What the document's formula may have meant, beyond the choices of its own error.
 * @param {Work} work
 * @returns {TaskSteps<Written | undefined>}
 */
export function* mendFormula(work) {
  const { formula: text } = work.inputs;
  const before = { formula: text, curve: !hasParameters(work) };
  const { formula, curve, trial } = yield* readFormula(work, { text, before });
  const names = (yield* work.table()).columns.map(({ name }) => name);
  const sides = unlessRefused(() => parseFormula(formula, names));
  if (!sides || trial || [sides.response, sides.right].some((side) => !columnsIn(side).length))
    return;
  return formula !== text || curve !== hasParameters(work) ? { formula, curve } : undefined;
}
