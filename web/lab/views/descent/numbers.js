// A descent in numbers: its weights, and the arithmetic of its next step.
import { html, nothing } from 'lit';
import { kindNamed } from '../../ui/axis.js';
import { responseKind } from '../shared/response.js';
import { isHalved, objectiveLabel } from './plots.js';

/** @import { Frame } from '../../../engine/descent/frame.js' */
/** @import { Lab } from '../../state/lab.js' */

const MOST_WEIGHTS = 60;
const WORKED_WEIGHTS = 8;

/**
 * @param {Lab} lab
 * @param {Frame} frame
 */
export function tiles(lab, frame) {
  const { loss, minimum, distance, theory, stepsNeeded, stepsExpected, horizon } = frame;
  const { say, format } = lab;
  const count = stepsNeeded ?? stepsExpected ?? horizon;
  const known = stepsNeeded !== null ? 'exactly' : stepsExpected ? 'roughly' : 'not';
  const steps =
    count > 1e9
      ? format.number(count, 2)
      : say('descent.tile.steps.value', { known, steps: count });
  const shown = /** @type {const} */ ([
    ['loss', format.number(loss, 5)],
    minimum
      ? /** @type {const} */ (['distance', format.number(distance, 3)])
      : /** @type {const} */ (['size', format.number(Math.hypot(...frame.weights), 4)]),
    ['condition', format.number(theory.conditionNumber, 3)],
    ['steps', steps],
  ]);
  const values = {
    loss: objectiveLabel(lab, frame),
    bounded: minimum !== null,
    minimum: format.number(minimum?.loss ?? 0, 5),
    where: frame.rings ? (minimum ? 'minimum' : 'start') : 'anywhere',
  };
  return html`<div class="card"><dl class="metrics">${shown.map(
    ([name, value]) =>
      html`<div><dt>${say(`descent.tile.${name}`, values)}</dt><dd class="value">${value}</dd><dd class="hint">${say(`descent.tile.${name}.help`, values)}</dd></div>`,
  )}</dl></div>`;
}

/**
 * @param {Lab} lab
 * @param {Frame} frame
 */
export function weightsTable(lab, frame) {
  const { say, format } = lab;
  const { terms, weights, gradient, minimum, scales, options } = frame;
  const { scaling } = options;
  const scaled = scaling !== 'none';
  /** @type {['weight' | 'gradient' | 'exact', (number | null)[]][]} */
  const columns = [
    ['weight', weights],
    ['gradient', gradient],
  ];
  if (minimum) columns.push(['exact', minimum.weights]);
  const ofScaled = columns.length;
  if (scaled) columns.push(['weight', frame.coefficients]);
  if (scaled && frame.exactCoefficients) columns.push(['exact', frame.exactCoefficients]);
  /** @param {number} j */
  function rule(j) {
    const { centre, spread } = scales[j];
    if (!scaled || terms[j] === '(Intercept)') return '';
    if (centre === null) return say('descent.weights.power');
    const centred = `(x ${centre < 0 ? '+' : '−'} ${format.number(Math.abs(centre))})`;
    return `${centre ? centred : 'x'} / ${format.number(spread)}`;
  }
  const hidden = terms.length - MOST_WEIGHTS;
  const response = lab.fit.value?.response.text;
  return html`<div class="card stack">
    <h2>${say('descent.weights.title', { steps: frame.iteration })}</h2>
    <div class="scroll" role="group" aria-label=${say('descent.weights')} tabindex="0"><table class="list weights">
      <thead>
        <tr><td></td>
          ${scaled ? html`<th colspan=${ofScaled}>${say('descent.weights.scaled', { rule: say(`descent.scaling-rule.${scaling}`) })}</th>` : nothing}
          <th colspan=${columns.length - (scaled ? ofScaled : 0)}>${say('descent.weights.original')}</th></tr>
        <tr class="hint"><th>${say('descent.weights.term')}</th>${columns.map(([name]) => html`<th>${say(`descent.column.${name}`)}</th>`)}</tr>
      </thead>
      <tbody>${terms.slice(0, MOST_WEIGHTS).map(
        (term, j) => html`<tr><th scope="row">${term} <span class="hint">${rule(j)}</span></th>
          ${columns.map(([, values]) => html`<td>${format.value(values[j] ?? say('figures.redundant'), 'number', 5)}</td>`)}</tr>`,
      )}</tbody>
    </table></div>
    ${hidden > 0 ? html`<p class="hint">${say('figures.more', { count: hidden })}</p>` : nothing}
    ${responseKind(lab) === 'number' ? nothing : html`<p class="hint">${say('descent.weights.days', { response })}</p>`}
  </div>`;
}

/**
 * @param {Lab} lab
 * @param {Frame} frame
 */
export function maths({ say, format, language }, frame) {
  const { terms, weights, nextWeights, gradient, learningRate, options, batchSize } = frame;
  /** @param {number} value */
  const factor = (value) => (value < 0 ? `(${format.number(value, 5)})` : format.number(value, 5));
  const worked = options.method === 'plain' && !batchSize ? nextWeights : undefined;
  const half = isHalved(frame.kind, options);
  const rule = html`<b>${say(`descent.rule.${options.method}`)}</b>`;
  return html`<p>${say(`descent.gradient.${/** @type {'linear' | 'binomial' | 'poisson'} */ (frame.kind.name)}`, { batches: batchSize !== null, half })}
      ${frame.ridge ? say('descent.maths.ridge', { ridge: format.number(frame.ridge), half }) : nothing}
      ${language.compose('descent.maths.step', { rule })}</p>
    ${worked?.slice(0, WORKED_WEIGHTS).map((next, j) => html`<p class="code small">${terms[j]}: ${format.number(weights[j], 5)} − ${factor(learningRate)} · ${factor(gradient[j])} = ${format.number(next, 5)}</p>`)}
    <p>${say('descent.maths.curvature')} ${frame.kind.link === 'identity' ? nothing : say('descent.maths.changing', { kind: frame.kind.name })}</p>`;
}

/**
 * How a prediction came about.
 * @param {Lab} lab
 * @param {Frame} frame
 */
export function predictionNote(lab, { prediction, options, iteration }) {
  if (!prediction?.working) return nothing;
  const { scaled, exact } = prediction.working;
  return html`<p class="hint worked">${lab.say('descent.prediction', {
    steps: iteration,
    scaled: options.scaling !== 'none',
    inputs: lab.format.list(
      scaled.map(({ term, values }) => `${term} = ${lab.format.number(values[0])}`),
    ),
    hasExact: exact !== null,
    exact: lab.format.value(exact ?? 0, kindNamed(lab, lab.fit.value?.response.column), 5),
  })}</p>`;
}
