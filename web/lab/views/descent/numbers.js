// A descent in numbers: its weights, and the arithmetic of its next step.
import { html, nothing } from 'lit';
import { formatCount, formatNumber, formatValue, grouped } from '../../../charts/format.js';
import { formatScaled, SCALING_RULES } from './settings.js';
import { roughly } from './verdict.js';

/** @import { Frame } from '../../../engine/descent/run.js' */

const MOST_WEIGHTS = 60;

/** @param {Frame} frame */
export function tiles({ loss, minimum, distance, theory, stepsNeeded, outcome, last }) {
  const steps = outcome === 'converged' ? last : stepsNeeded;
  const facts = [
    ['Loss (MSE)', formatNumber(loss, 5), `The minimum is ${formatNumber(minimum.loss, 5)}.`],
    ['Distance left', formatNumber(distance, 3), 'From these weights to the exact fit’s.'],
    [
      'Condition number',
      formatNumber(theory.conditionNumber, 3),
      'Steepest curvature over flattest; 1 is a round bowl.',
    ],
    [
      'Steps needed',
      steps === null ? (outcome === 'diverged' ? '∞' : `over ${grouped(last)}`) : roughly(steps),
      'To converge from this start, at this rate.',
    ],
  ];
  return html`<div class="card"><dl class="metrics">${facts.map(
    ([name, value, meaning]) =>
      html`<div><dt>${name}</dt><dd class="value">${value}</dd><dd class="hint">${meaning}</dd></div>`,
  )}</dl></div>`;
}

/** @param {Frame} frame */
export function weightsTable(frame) {
  const { terms, weights, gradient, minimum, coefficients, exactCoefficients, scales, recipe } =
    frame;
  const scaled = recipe.scaling !== 'none';
  const columns = [
    weights,
    gradient,
    minimum.weights,
    ...(scaled ? [coefficients, exactCoefficients] : []),
  ];
  /** @param {number} j */
  function rule(j) {
    const { centre, spread } = scales[j];
    if (!scaled || terms[j] === '(Intercept)') return '';
    if (centre === null) return 'from scaled values';
    return `${centre ? `(x ${centre < 0 ? '+' : '−'} ${formatNumber(Math.abs(centre))})` : 'x'} / ${formatNumber(spread)}`;
  }
  return html`<div class="card stack">
    <h2>Weights after ${formatCount(frame.iteration, 'step')}</h2>
    <div class="scroll" role="group" aria-label="Weights" tabindex="0"><table class="list both">
      <thead>
        <tr><td></td>
          ${scaled ? html`<th colspan="3">Scaled: ${SCALING_RULES[recipe.scaling]}</th>` : nothing}
          <th colspan=${scaled ? 2 : 3}>Original units</th></tr>
        <tr class="hint"><th>Term</th>${['Weight', 'Gradient', 'Exact fit', 'Weight', 'Exact fit'].slice(0, columns.length).map((name) => html`<th>${name}</th>`)}</tr>
      </thead>
      <tbody>${terms.slice(0, MOST_WEIGHTS).map(
        (term, j) => html`<tr><th scope="row">${term} <span class="hint">${rule(j)}</span></th>
          ${columns.map((values) => html`<td>${formatValue(values[j] ?? 'redundant', 'number', 5)}</td>`)}</tr>`,
      )}</tbody>
    </table></div>
    ${terms.length > MOST_WEIGHTS ? html`<p class="hint">… and ${terms.length - MOST_WEIGHTS} more.</p>` : nothing}
  </div>`;
}

/** @param {Frame} frame */
export function maths({ terms, weights, gradient, rateNow, recipe: { method }, batches }) {
  const rules = {
    plain: 'w ← w − rate · g',
    momentum: 'v ← 0.9 · v + g, then w ← w − rate · v',
    adam: 'w ← w − rate · m / √s, where m and s are running means of g and g²',
  };
  /** @param {number} value */
  const factor = (value) => formatNumber(value, 5).replace(/^−.*/, '($&)');
  const worked = method === 'plain' && !batches ? terms.slice(0, 8) : [];
  return html`<p>D has a column for each term, scaled, and n rows${batches ? ' from the batch' : ''}. The loss is ‖Dw − y‖² / n, and its
      gradient g = (2/n) · Dᵀ(Dw − y) points uphill. So each step is <b>${rules[method]}</b>.</p>
    ${worked.map((term, j) => html`<p class="code small">${term}: ${formatNumber(weights[j], 5)} − ${factor(rateNow)} · ${factor(gradient[j])} = ${formatNumber(weights[j] - rateNow * gradient[j], 5)}</p>`)}
    <p>Where the loss curves by λ, a plain step multiplies the distance left by 1 − rate · λ. The steepest direction
      explodes once the rate passes 2 / λ; the flattest, held to that rate, crawls. Scaling brings the two closer.</p>`;
}

/**
 * How a prediction came about.
 * @param {Frame} frame
 */
export function predictionNote({ prediction, recipe, iteration }) {
  if (!prediction) return nothing;
  const inputs = prediction.scaled.map(
    ({ term, values }) => `${term} = ${formatScaled(values[0])}`,
  );
  return html`<p class="hint worked">With the weights after ${formatCount(iteration, 'step')}${recipe.scaling === 'none' ? '' : `, and the inputs scaled as the data was: ${inputs.join(', ')}`}.
    The exact fit gives ${formatNumber(prediction.exact, 5)}.</p>`;
}
