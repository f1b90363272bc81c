// The derivative of a response such as log(y), written out, for the script to carry σ through it.

/** @import { Expression } from '../../core/base/types.js' */

/** @type {(value: number) => Expression} */
const number = (value) => ({ kind: 'number', text: String(value) });
const ONE = number(1);

/** @type {(kind: 'sum' | 'quotient' | 'power' | 'negate') => (...parts: Expression[]) => Expression} */
const operation =
  (kind) =>
  (...parts) => ({ kind, parts });
const [plus, over, power, minus] = /** @type {const} */ ([
  'sum',
  'quotient',
  'power',
  'negate',
]).map(operation);
/** @type {(name: string, part: Expression) => Expression} */
const call = (name, part) => ({ kind: 'call', name, parts: [part] });

/** @type {(...factors: Expression[]) => Expression} */
export function times(...factors) {
  const parts = factors.filter((factor) => factor !== ONE);
  const last = parts.at(-1) ?? ONE;
  if (parts.length < 2) return last;
  return last.kind === 'quotient'
    ? over(times(...parts.slice(0, -1), last.parts[0]), last.parts[1])
    : { kind: 'product', parts };
}

/** @type {Record<string, (u: Expression) => Expression>} */
const SLOPES = {
  exp: (u) => call('exp', u),
  log: (u) => over(ONE, u),
  ln: (u) => over(ONE, u),
  log10: (u) => over(ONE, times(u, call('log', number(10)))),
  sqrt: (u) => over(ONE, times(number(2), call('sqrt', u))),
  abs: (u) => call('sign', u),
  sin: (u) => call('cos', u),
  cos: (u) => minus(call('sin', u)),
  tan: (u) => over(ONE, power(call('cos', u), number(2))),
  atan: (u) => over(ONE, plus(ONE, power(u, number(2)))),
  tanh: (u) => over(ONE, power(call('cosh', u), number(2))),
};

/**
 * How an expression changes with its part at `index`.
 * @param {Extract<Expression, { parts: unknown }>} node
 * @param {number} index
 */
function partial(node, index) {
  const [a, b] = node.parts;
  switch (node.kind) {
    case 'call':
      return SLOPES[node.name](a);
    case 'sum':
      return ONE;
    case 'negate':
      return minus(ONE);
    case 'product':
      return times(...node.parts.filter((_, other) => other !== index));
    case 'quotient':
      return index === 0 ? over(ONE, b) : minus(over(a, power(b, number(2))));
    case 'power':
      return index === 0 ? times(b, power(a, plus(b, minus(ONE)))) : times(node, call('log', a));
  }
}

/**
 * By the chain rule.
 * @param {Expression} expression of one column
 * @returns {Expression | undefined} nothing for a constant
 */
export function slopeOf(expression) {
  if (!('parts' in expression)) return expression.kind === 'column' ? ONE : undefined;
  const summands = expression.parts.flatMap((part, index) => {
    const inner = slopeOf(part);
    return inner ? [times(inner, partial(expression, index))] : [];
  });
  return summands.length > 1 ? plus(...summands) : summands[0];
}
