// The engine's tasks that change a formula's text: for a renamed column, and to mend a slip.
import { quoteName } from '../../core/index.js';
import { columnsIn, namesIn, nodesIn, parseFormula } from '../../core/stepwise.js';
import { freeName } from './presets.js';
import { hasParameters, unlessRefused } from './shape.js';

/** @import { Tree } from '../../core/base/formula-parts.js' */
/** @import { Work } from '../work/work.js' */

/** @typedef {{ formula: string, curve: boolean }} Written */

/** @param {Work} work */
export function* columnNames(work) {
  return (yield* work.table()).columns.map(({ name }) => name);
}

/**
 * Every node of a formula, or of one side alone. None past a limit.
 * @param {string} text
 * @param {readonly string[]} names of all columns
 * @param {boolean} curve
 */
function nodesOf(text, names, curve) {
  const sides = unlessRefused(() => parseFormula(text, names, { curve }));
  return sides ? [...nodesIn(sides.response), ...nodesIn(sides.right)] : [];
}

/**
 * @param {string} text
 * @param {Tree[]} nodes in the order of the text
 * @param {(leaf: Tree) => string | undefined} respell
 */
function withLeaves(text, nodes, respell) {
  let [written, done] = ['', 0];
  for (const node of nodes) {
    const spelling = node.parts ? undefined : respell(node);
    if (spelling === undefined) continue;
    written += text.slice(done, node.start) + spelling;
    done = node.end;
  }
  return written + text.slice(done);
}

/**
 * @param {string} text a formula, or one side alone
 * @param {readonly string[]} names of all columns
 * @param {Map<string, string>} renamed columns and parameters
 * @param {boolean} [curve]
 */
export const withNames = (text, names, renamed, curve = false) =>
  withLeaves(text, nodesOf(text, names, curve), ({ kind, name = '' }) => {
    const other = renamed.get(name);
    return other === undefined || kind === 'unknown' ? undefined : quoteName(other);
  });

/**
 * The formula, and a curve's starting values, once a column has another name.
 * @param {Work} work
 * @param {{ from: string, to: string }} change
 */
export function* renameInFormula(work, { from, to }) {
  const { formula, fitOptions } = work.inputs;
  const names = yield* columnNames(work);
  const nodes = nodesOf(formula, names, hasParameters(work));
  // A parameter or a constant of the new name would be read as the column, so it makes way.
  const makesWay = freeName(to, [to, ...names, ...nodes.map(({ name }) => String(name))]);
  const renamed = withLeaves(formula, nodes, ({ kind, name }) => {
    if (kind === 'column' && name === from) return quoteName(to);
    if (kind === 'parameter' && name === to) return makesWay;
    if (kind === 'constant' && name === to) return to === 'e' ? 'exp(1)' : String(Math.PI);
  });
  const start = Object.entries(fitOptions.start ?? {}).map(([name, value]) => [
    name === to ? makesWay : name,
    value,
  ]);
  return { formula: renamed, start: fitOptions.start && Object.fromEntries(start) };
}

/**
 * Whether text that replaces a curve is a curve too. One that names only columns lists terms.
 * @param {Work} work
 */
export function* staysCurve(work) {
  const { formula } = work.inputs;
  const names = yield* columnNames(work);
  const asCurve = nodesOf(formula, names, true);
  const asTerms = nodesOf(formula, names, false);
  const isUnknown = (/** @type {Tree} */ node) => node.kind === 'unknown' && !node.keyword;
  // In a * x beside a column A, the a is still a parameter; but Speed is the column speed.
  const isLetter = (/** @type {Tree} */ node) =>
    node.kind === 'parameter' && node.name?.length === 1;
  const usesColumn = asCurve.filter(({ kind }) => kind === 'column').length > 1;
  const unfinished = asTerms.some(({ kind }) => kind === 'missing') || asTerms.length === 0;
  return unfinished || asTerms.some(isUnknown) || (usesColumn && asCurve.some(isLetter));
}

/**
 * With backticks around each name that was typed as the table shows it, such as Time (s).
 * @param {string} formula
 * @param {readonly string[]} names
 */
function withBackticks(formula, names) {
  const awkward = names.filter((name) => quoteName(name) !== name && /\p{L}/u.test(name));
  let text = formula;
  for (const name of awkward.sort((a, b) => b.length - a.length)) {
    for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + name.length)) {
      const end = at + name.length;
      const isWithin = (/** @type {Tree} */ node) =>
        !node.parts && node.start <= at && end <= node.end;
      if (nodesOf(text, names, false).some(isWithin)) continue;
      text = text.slice(0, at) + quoteName(name) + text.slice(end);
    }
  }
  return text;
}

/**
 * A formula as a textbook has it, such as y = mx + b, in the names of the columns on the axes.
 * @param {string} formula
 * @param {readonly string[]} names
 * @param {{ x?: string, y?: string }} axes
 */
function fromTextbook(formula, names, { x, y }) {
  const predictor = names.includes('x') ? 'x' : x;
  return withLeaves(formula, nodesOf(formula, names, false), ({ kind, name = '' }) => {
    if (kind !== 'unknown') return undefined;
    if (name === 'y' && y) return quoteName(y);
    const [isX, factor] = name.match(/^([a-z])?x$/i) ?? [];
    if (isX && predictor) return `${factor ? `${factor} * ` : ''}${quoteName(predictor)}`;
  });
}

/**
 * What a refused formula may have meant, beyond the choices of its own error.
 * @param {Work} work
 * @param {{ x?: string, y?: string }} axes the columns that the user last saw there
 * @returns {import('../work/work.js').TaskSteps<Written | undefined>}
 */
export function* mendFormula(work, axes) {
  const names = yield* columnNames(work);
  const typed = work.inputs.formula;
  const formula = fromTextbook(withBackticks(typed, names), names, axes);
  const sides = unlessRefused(() => parseFormula(formula, names));
  if (!sides || [sides.response, sides.right].some((side) => columnsIn(side).length === 0)) return;
  const curve = namesIn(sides.right, 'unknown').length > 0;
  return formula !== typed || curve !== hasParameters(work) ? { formula, curve } : undefined;
}
