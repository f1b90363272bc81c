// The columns whose names would complete what is being typed.
import { quoteName } from '../../core/index.js';
import { nodesIn, parseFormula } from '../../core/stepwise.js';
import { columnNames } from './rewrite.js';
import { hasParameters, unlessRefused } from './shape.js';

/** @typedef {NonNullable<import('../work/work.js').ResultOf<typeof completeName>>} Completion */

const MOST_OFFERED = 8;
const SHORTEST_INNER_PART = 3;

/**
 * Each of the `options` would replace the text from `start` to `end`. The first is `likely` if what
 * has been typed can hardly be meant as it stands.
 * @param {import('../work/work.js').Work} work
 * @param {{ text: string, caret: number }} typed
 */
export function* completeName(work, { text, caret: end }) {
  const names = yield* columnNames(work);
  const sides = unlessRefused(() => parseFormula(text, names));
  const leaf = (sides ? [...nodesIn(sides.response), ...nodesIn(sides.right)] : []).find(
    (node) => node.end === end && ['unknown', 'column', 'constant'].includes(node.kind),
  );
  if (!leaf || text[end - 1] === '`') return undefined;
  const typed = text.slice(leaf.start, end).toLowerCase();
  // In a curve, one letter is a parameter.
  if (typed.length === 1 && hasParameters(work)) return undefined;
  const others = names.filter((name) => name !== leaf.name);
  const begun = others.filter((name) => name.toLowerCase().startsWith(typed));
  const inside = others.filter(
    (name) => typed.length >= SHORTEST_INNER_PART && name.toLowerCase().includes(typed),
  );
  const offered = [...new Set([...begun, ...inside])].slice(0, MOST_OFFERED);
  if (offered.length === 0) return undefined;
  return {
    start: leaf.start - Number(text[leaf.start - 1] === '`'),
    end,
    options: offered.map((name) => ({ name, text: quoteName(name) })),
    likely: leaf.kind === 'unknown' && typed.length > 1 && begun.length > 0,
  };
}
