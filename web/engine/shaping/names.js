// The columns that a shaping names.
import { quoteName } from '../../core/index.js';
import { columnsIn, nodesIn, parseExpression } from '../../core/stepwise.js';
import { tidied } from '../document/shaping.js';
import { withLeaves } from '../model/rewrite.js';
import { unlessRefused } from '../model/shape.js';

/** @import { Shaping } from '../document/shaping.js' */

/** @type {(text: string, names: readonly string[]) => import('../../core/base/formula-parts.js').Tree | undefined} */
const treeOf = (text, names) => unlessRefused(() => parseExpression(text, names));

/**
 * Those that its expressions read.
 * @param {Shaping} shaping
 * @param {readonly string[]} names of all columns
 */
export const columnsRead = ({ filter, columns = {} }, names) =>
  [...Object.values(columns), filter ?? ''].flatMap((text) => {
    const tree = treeOf(text, names);
    return tree ? columnsIn(tree) : [];
  });

/**
 * @param {Shaping} shaping
 * @param {readonly string[]} names of all columns, as they were
 * @param {Map<string, string>} renamed
 * @returns {Shaping}
 */
export function shapingWithNames({ filter, columns = {}, categories = {} }, names, renamed) {
  const taken = new Set(renamed.values());
  /** @param {string} text */
  function respelled(text) {
    const tree = treeOf(text, names);
    return withLeaves(text, tree ? nodesIn(tree) : [], ({ kind, name = '' }) => {
      // A column of that name would now hide the constant.
      if (kind === 'constant' && taken.has(name)) {
        return { e: 'exp(1)', pi: String(Math.PI) }[name] ?? '(0 / 0)';
      }
      const other = kind === 'column' ? renamed.get(name) : undefined;
      return other === undefined || other === name ? undefined : quoteName(other);
    });
  }
  /** @type {(record: Record<string, string>, change: (value: string) => string) => Record<string, string>} */
  const followed = (record, change) =>
    Object.fromEntries(
      Object.entries(record).map(([name, value]) => [renamed.get(name) ?? name, change(value)]),
    );
  return tidied({
    columns: followed(columns, respelled),
    filter: filter && respelled(filter),
    categories: followed(categories, String),
  });
}
