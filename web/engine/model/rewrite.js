// Changes the names in a formula's text.
import { quoteName } from '../../core/index.js';
import { nodesIn, parseFormula } from '../../core/stepwise.js';
import { freeName } from './presets.js';
import { hasParameters, unlessRefused } from './shape.js';

/** @import { Tree } from '../../core/base/formula-parts.js' */
/** @import { Work } from '../work/work.js' */

/** @typedef {{ formula: string, curve: boolean, by?: string | null, options?: import('../document/document.js').FitOptions }} Written `options` change with it. */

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
export function withLeaves(text, nodes, respell) {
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
 * The formula, and a curve's starting values, locks and bounds, once a column has another name.
 * @param {Work} work
 * @param {{ from: string, to: string, trial?: string }} change
 */
export function* renameInFormula(work, { from, to, trial }) {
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
  /** @type {(byName: object) => any} */
  const followed = (byName) =>
    Object.fromEntries(
      Object.entries(byName).map(([name, value]) => [name === to ? makesWay : name, value]),
    );
  const { start, fixed, bounds } = fitOptions;
  return {
    formula: renamed,
    start: start && followed(start),
    ...(fixed && { fixed: followed(fixed) }),
    ...(bounds && { bounds: followed(bounds) }),
    ...(trial && { trial: withNames(trial, names, new Map([[from, to]])) }),
  };
}

/**
 * With backticks around each name that was typed as the table shows it, such as Time (s).
 * @param {string} formula
 * @param {readonly string[]} names
 */
export function withBackticks(formula, names) {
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
