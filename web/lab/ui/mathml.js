// Expression trees as MathML.
import { html, mathml, nothing } from 'lit';
import { withMinus } from '../../charts/formats.js';
import { binding } from '../../core/model/expression.js';

/** @import { Expression } from '../../core/base/types.js' */

const MOST_SUMMANDS = 14;

/** @param {unknown} inner */
const bracketed = (inner) =>
  mathml`<mrow><mo stretchy="false">(</mo>${inner}<mo stretchy="false">)</mo></mrow>`;

/** @param {string} text */
function number(text) {
  const [digits, exponent] = text.split('e');
  if (!exponent) return mathml`<mn>${digits}</mn>`;
  return mathml`<mrow><mn>${digits}</mn><mo lspace="0.1em" rspace="0.1em">×</mo><msup><mn>10</mn><mn>${withMinus(exponent)}</mn></msup></mrow>`;
}

/**
 * A part of a sum after the first, with its sign.
 * @param {Expression} part
 */
function summand(part) {
  const [sign, size] =
    part.kind === 'negate' ? ['−', typeset(part.parts[0], 3)] : ['+', typeset(part, 2)];
  return mathml`<mo form="infix">${sign}</mo>${size}`;
}

/**
 * @param {Expression} expression
 * @param {number} [needed] how tightly it has to hold together
 * @returns {unknown}
 */
export function typeset(expression, needed = 0) {
  if (expression.kind !== 'quotient' || needed > 4) {
    if (binding(expression) < needed) return bracketed(typeset(expression));
  }
  switch (expression.kind) {
    case 'number':
      return number(expression.text);
    case 'level':
      return mathml`<mrow><mtext>[</mtext>${typeset(expression.of)}<mo>=</mo><mtext>${expression.level}]</mtext></mrow>`;
    case 'call':
      return mathml`<mrow><mi>${expression.name}</mi>${bracketed(typeset(expression.parts[0]))}</mrow>`;
    case 'negate':
      return mathml`<mrow><mo form="prefix">−</mo>${typeset(expression.parts[0], 3)}</mrow>`;
    case 'power':
      return mathml`<msup>${typeset(expression.parts[0], 5)}${typeset(expression.parts[1])}</msup>`;
    case 'quotient':
      return mathml`<mfrac>${expression.parts.map((part) => typeset(part))}</mfrac>`;
    case 'product':
      return mathml`<mrow>${expression.parts.map((part, i) => [i ? mathml`<mo>·</mo>` : nothing, typeset(part, 3)])}</mrow>`;
    case 'sum':
      return mathml`<mrow>${expression.parts.map((part, i) => (i ? summand(part) : typeset(part, 2)))}</mrow>`;
    default:
      return mathml`<mi class="name">${expression.name === 'pi' ? 'π' : expression.name}</mi>`;
  }
}

/**
 * MathML does not wrap, so each summand is a formula of its own.
 * @param {import('../../messages/page.js').Say} say
 * @param {Expression} left
 * @param {Expression} right
 */
export function equation(say, left, right) {
  const [first, ...rest] = right.kind === 'sum' ? right.parts : [right];
  const hidden = rest.length - MOST_SUMMANDS;
  return html`<div class="equation">
    <math>${typeset(left)}<mo form="infix">=</mo></math><math>${typeset(first)}</math>
    ${rest.slice(0, MOST_SUMMANDS).map((part) => html`<math>${summand(part)}</math>`)}
    ${hidden > 0 ? html`<span class="hint">&ensp;${say('equation.more', { count: hidden })}</span>` : nothing}
  </div>`;
}
