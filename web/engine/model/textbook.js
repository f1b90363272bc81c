// The names that textbooks and graphing calculators give the axes: x, y, x_1, f(x).
import { quoteName } from '../../core/index.js';
import { columnsIn, nodesIn, parseFormula } from '../../core/stepwise.js';
import { freeName } from './presets.js';
import { withLeaves } from './rewrite.js';

/** @import { Tree } from '../../core/base/formula-parts.js' */

/**
 * The columns that such names stand for, and the units of those that are times.
 * @typedef {{ response: string, predictors: string[], units: Map<string, string> }} Axes
 */

const RESPONSE = /^[yYŷ](_?1|₁)?$/;
const PREDICTOR = /^[xX](?:_?([1-9])|([₁-₉]))?$/;
/** In y = mx + b these are coefficients, even where a column has such a name. */
const COEFFICIENTS = ['a', 'b', 'c', 'k', 'm'];

/** @type {(column: string, axes: Axes) => string} */
function counted(column, { units }) {
  const unit = units.get(column) ?? 'days';
  return unit === 'days' ? quoteName(column) : `${unit}(${quoteName(column)})`;
}

/** @param {string} name Which predictor it stands for, from 0; −1 if none. */
function placeOf(name) {
  const [matched, digit = '1', subscript] = name.match(PREDICTOR) ?? [];
  if (!matched) return -1;
  return Number(subscript?.normalize('NFKC') ?? digit) - 1;
}

/**
 * With the response's column in place of y or f(x).
 * @param {string} formula
 * @param {readonly string[]} names
 * @param {Axes} axes
 */
export function withResponse(formula, names, axes) {
  const { response } = parseFormula(formula, names);
  const column = counted(axes.response, axes);
  if (response.kind === 'call' && ['f', 'y'].includes(String(response.name)))
    return column + formula.slice(response.end);
  return withLeaves(formula, nodesIn(response), ({ kind, name = '' }) =>
    kind === 'unknown' && RESPONSE.test(name) ? column : undefined,
  );
}

/**
 * The names for predictors that this text may use as if they were columns, and what each stands
 * for. Beside a plain x, as in x - x1, a numbered one is a parameter.
 * @param {string} formula
 * @param {readonly string[]} names
 * @param {Axes} axes
 * @returns {Map<string, string>}
 */
export function standIns(formula, names, { predictors }) {
  const { right } = parseFormula(formula, names);
  const unknown = nodesIn(right).flatMap(({ kind, name = '' }) => (kind === 'unknown' ? name : []));
  const hasX = names.some((name) => name.toLowerCase() === 'x');
  if (hasX && columnsIn(right).some((name) => name.toLowerCase() === 'x')) return new Map();
  // A name may end in one, as mx_1 does.
  const endings = unknown.flatMap((name) => [name, name.slice(1)]);
  const found = endings.filter((name) => placeOf(name) >= 0 && !names.includes(name));
  const plain = found.filter((name) => name.length === 1);
  const wanted = plain.length ? plain : found.length ? found : hasX ? [] : ['x'];
  const columns = hasX
    ? [...new Set(['x', ...predictors])].filter((name) => names.includes(name))
    : predictors;
  return new Map(
    wanted.flatMap((name) => {
      const column = columns[placeOf(name)];
      return column === undefined ? [] : [[name, column]];
    }),
  );
}

/**
 * With columns in place of the names that stand in for them. With a column m on the x axis,
 * y = m * x + b becomes y = m1 * m + b.
 * @param {string} formula
 * @param {readonly string[]} names
 * @param {Map<string, string>} meanings
 * @param {Axes} axes
 * @param {boolean} isEquation
 */
export function withPredictors(formula, names, meanings, axes, isEquation) {
  const { response, right } = parseFormula(formula, [...names, ...meanings.keys()], {
    curve: true,
  });
  const used = columnsIn(right).flatMap((name) => meanings.get(name) ?? []);
  if (used.length === 0) return formula;
  const nodes = nodesIn(right);
  const taken = [...names, ...nodes.map(({ name }) => String(name))];
  const coefficients = [...used, ...columnsIn(response), ...(isEquation ? COEFFICIENTS : [])];
  return withLeaves(formula, nodes, (/** @type {Tree} */ { kind, name = '' }) => {
    if (kind !== 'column') return undefined;
    const column = meanings.get(name);
    if (column !== undefined) return counted(column, axes);
    return name.length === 1 && coefficients.includes(name) ? freeName(name, taken) : undefined;
  });
}
