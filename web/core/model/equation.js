// A model's terms and its fitted equation, as trees.
import { equationNumbers } from '../../glue/model.js';
import { fromReport, joined, negated, number } from './expression.js';
import { askModel } from './jobs.js';

/** @import { Expression } from '../base/types.js' */
/** @import { ModelRecord } from './record.js' */

/**
 * @typedef {object} Expressions
 * @property {Expression} response
 * @property {Expression} fitted The right side, with as few digits as still draw the curve.
 * @property {Expression[]} terms What each coefficient multiplies; the intercept's is 1. Empty for a curve.
 * @property {Expression | null} curve A curve's right side, with its parameters by name.
 */

/**
 * @param {number} value
 * @param {number} [digits]
 */
const signed = (value, digits) =>
  value < 0 ? negated(number(-value, digits)) : number(value, digits);

/**
 * @param {ModelRecord} record
 * @returns {Expressions}
 */
export function expressionsOf(record) {
  const { parts, variables, terms: names } = record.description;
  const report = askModel(record, equationNumbers);
  /** @type {{ digits: number, coefficients: number[], centres: number[] }} */
  const { digits, coefficients, centres } = report;
  /** @type {Expression[]} */
  const plain = report.variables.map((/** @type {any} */ node) => fromReport(node));
  if (report.curve) {
    const fitted = fromReport(report.curve, (name) =>
      signed(coefficients[names.indexOf(name)], digits),
    );
    return { response: plain[0], fitted, terms: [], curve: fromReport(report.curve) };
  }
  const centred = plain.map((base, v) =>
    centres[v] ? joined('sum', [base, signed(-centres[v])]) : base,
  );

  /**
   * @param {number} term
   * @param {Expression[]} bases
   * @returns {Expression[]}
   */
  const factors = (term, bases) =>
    parts[term].map(({ variable, power, level }) => {
      const { levels } = variables[variable];
      if (levels) return { kind: 'level', of: plain[variable], level: levels[level] };
      return power === 1
        ? bases[variable]
        : { kind: 'power', parts: [bases[variable], number(power)] };
    });

  const summands = coefficients.flatMap((coefficient, term) => {
    if (!coefficient) return [];
    const product = joined('product', [
      number(Math.abs(coefficient), digits),
      ...factors(term, centred),
    ]);
    return [coefficient < 0 ? negated(product) : product];
  });
  return {
    response: plain[0],
    fitted: joined('sum', summands),
    terms: parts.map((_, term) => joined('product', factors(term, plain))),
    curve: null,
  };
}
