// Names, text and arithmetic as Python and R write them.
import { expressionText } from '../../core/stepwise.js';
import { quoted } from './script.js';

/** @import { Expression } from '../../core/base/types.js' */

// The keywords of the two languages, and the names that the code uses inside a formula.
const TAKEN =
  /^(and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for|from|function|global|if|import|in|is|lambda|next|nonlocal|not|or|pass|raise|repeat|return|try|while|with|yield|True|False|None|TRUE|FALSE|NULL|Inf|NaN|NA|NA_.*_|data|np|pi|weights)$/;

/**
 * Gives each name a plain one of its own, so that none of a user's text is ever code.
 * @returns {(name: string) => string}
 */
export function namer() {
  /** @type {Set<string>} */
  const given = new Set();
  return (name) => {
    const words = name
      .normalize('NFD')
      .replace(/\p{M}/gu, '')
      .match(/[a-z\d]+/gi) ?? ['column'];
    const stem = words.join('_').slice(0, 60).replace(/^\d/, 'x$&');
    let plain = stem;
    for (let count = 1; given.has(plain) || TAKEN.test(plain); count++) plain = `${stem}_${count}`;
    given.add(plain);
    return plain;
  };
}

/**
 * Leaves out what is not text, so that an argument can have a condition.
 * @param {unknown[]} items
 */
export const listed = (items, between = ', ') =>
  items
    .flat()
    .filter((item) => typeof item === 'string')
    .join(between);

/**
 * @param {string} opening such as `x = f(`
 * @param {unknown[]} items
 * @param {string} [closing]
 */
export function bracketed(opening, items, closing = ')') {
  const line = opening + listed(items) + closing;
  return line.length <= 88 ? line : `${opening}\n  ${listed(items, ',\n  ')}\n${closing}`;
}

/**
 * @param {Expression} expression
 * @param {import('./plan.js').Plan} plan
 * @param {boolean} python or else R
 */
export function arithmetic(expression, { columns, parameters }, python) {
  /** @type {(name: string) => Expression} */
  const verbatim = (name) => ({ kind: 'column', name });
  /** @type {(node: Expression) => (typeof columns)[number] | undefined} */
  const columnOf = (node) =>
    columns.find(({ name }) => node.kind === 'column' && name === node.name);
  /** @type {(node: Expression) => Expression} */
  const translate = (node) => {
    switch (node.kind) {
      case 'number':
        return node;
      case 'column':
        return verbatim(python ? `data["${columnOf(node)?.id}"]` : `${columnOf(node)?.id}`);
      case 'parameter':
        return verbatim(`${parameters.find(({ name }) => name === node.name)?.id}`);
      case 'constant':
        return verbatim(python ? `np.${node.name}` : node.name === 'e' ? 'exp(1)' : 'pi');
      case 'level': {
        const spelling = columnOf(node.of)?.levels?.get(node.level);
        const test = `(${expressionText(translate(node.of))} == ${spelling === undefined ? node.level : quoted(spelling)})`;
        return verbatim(python ? test : `as.numeric${test}`);
      }
      case 'call': {
        const name = node.name === 'ln' ? 'log' : node.name;
        return {
          ...node,
          name: python ? `np.${name.replace(/^a(?!bs)/, 'arc')}` : name,
          parts: node.parts.map(translate),
        };
      }
      default: {
        const parts = node.parts.map(translate);
        if (!python || node.kind !== 'power') return { ...node, parts };
        return {
          ...node,
          parts: [verbatim(parts.map((part) => expressionText(part, 5)).join('**'))],
        };
      }
    }
  };
  return expressionText(translate(expression));
}
