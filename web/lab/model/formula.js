// Writes formulas for the pickers. Reading one is the core's job: see shapeOf in tasks.js.
import { quoteName } from '../../core/base/formula.js';

/**
 * A variable as a formula has it, such as log(x), and the column that it is made from.
 * @typedef {{ text: string, column: string }} Piece
 */

/**
 * A formula as the pickers see it.
 * @typedef {object} Shape
 * @property {Piece} response
 * @property {Piece | null} x The predictor along the chart's horizontal axis.
 * @property {number} degree Of x.
 * @property {Piece | null} group The predictor that colours the points.
 * @property {boolean} parallel The groups' curves differ only in height.
 * @property {Piece[]} others
 * @property {boolean} intercept
 */

// A name between backticks, a number, or a word that is not a function.
const TOKEN = /`((?:[^`]|``)*)`|\d[\d.]*(?:e[+-]?\d+)?|([\p{L}_][\p{L}\p{N}_.]*)(\s*\()?/giu;

/**
 * @param {string} text
 * @param {readonly string[]} names of all columns
 * @param {(column: string) => string | undefined} replace
 * @param {boolean} [exact] as on a curve's right side, where `a` is no way to write the column `A`
 */
function replaceColumns(text, names, replace, exact) {
  return text.replace(TOKEN, (token, quoted, word, call) => {
    const name = call ? undefined : (quoted?.replaceAll('``', '`') ?? word);
    const column = names.includes(name)
      ? name
      : names.find((other) => !exact && other.toLowerCase() === name?.toLowerCase());
    return (column !== undefined && replace(column)) || token;
  });
}

/**
 * @param {string} formula
 * @param {readonly string[]} names of all columns
 * @param {Map<string, string>} renamed
 * @param {boolean} [exact]
 */
export function renameInFormula(formula, names, renamed, exact) {
  /** @param {string} column */
  const rename = (column) => {
    const name = renamed.get(column);
    return name && quoteName(name);
  };
  return replaceColumns(formula, names, rename, exact);
}

/**
 * The columns that a piece of a formula names.
 * @param {string} text
 * @param {readonly string[]} names
 * @param {boolean} [exact]
 */
export function columnsIn(text, names, exact) {
  /** @type {string[]} */
  const found = [];
  replaceColumns(text, names, (column) => void found.push(column), exact);
  return found;
}

/**
 * A formula as a textbook has it, such as y = mx + b, in the names of the columns on the axes.
 * @param {string} formula
 * @param {readonly string[]} names of all columns
 * @param {Shape} shape
 * @returns {{ formula: string, curve: true | undefined }} `curve` if it has parameters
 */
export function fromTextbook(formula, names, { response, x }) {
  /** @type {true | undefined} */
  let curve;
  const written = formula.replace(TOKEN, (token, _, word, call) => {
    if (!word || call || names.includes(word)) return token;
    if (word === 'y') return quoteName(response.column);
    const [found, factor] = (x && word.match(/^([a-z])?x$/i)) ?? [];
    if (!found || factor) curve = true;
    if (!x || !found) return token;
    return `${factor ? `${factor} * ` : ''}${names.includes('x') ? 'x' : quoteName(x.column)}`;
  });
  return { formula: written, curve };
}

/**
 * @param {string} column
 * @returns {Piece}
 */
export const plainPiece = (column) => ({ text: quoteName(column), column });

/** @param {Shape} shape */
export function writeFormula({ response, x, degree, group, parallel, others, intercept }) {
  const curve = x && (degree > 1 ? `poly(${x.text}, ${degree})` : x.text);
  const grouped = [curve, group?.text].filter(Boolean).join(parallel ? ' + ' : ' * ');
  const terms = [intercept ? '' : '0', grouped, ...others.map(({ text }) => text)];
  return `${response.text} ~ ${terms.filter(Boolean).join(' + ') || 1}`;
}
