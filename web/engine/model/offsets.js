import { nodesIn, parseFormula } from '../../core/stepwise.js';

/**
 * Each offset(…) of a formula, as it is written. It is in no term, so whatever writes a formula
 * from its terms has to add these.
 * @param {string} formula
 * @param {readonly { name: string }[]} columns
 */
export function offsetsIn(formula, columns) {
  const { right } = parseFormula(
    formula,
    columns.map(({ name }) => name),
  );
  return nodesIn(right)
    .filter(({ name, parts }) => name === 'offset' && parts)
    .map(({ start, end }) => formula.slice(start, end));
}
