// The stage with a small chart for each predictor, and the value at which the others hold it.
import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { live } from 'lit/directives/live.js';
import { formatValue, parseValue } from '../../../../charts/format.js';
import { paddedRange } from '../../../../engine/drawing/range.js';
import { Part } from '../../../state/part.js';
import { inputOf, menu } from '../../../ui/controls.js';
import shared from '../../../ui/shared.css';
import { axisOf } from '../axis.js';
import { kindNamed } from '../caption.js';
import { dateUnits, waiting } from './parts.js';
import styles from './stages.css';

/** @import { Lab } from '../../../state/lab.js' */

/** @typedef {import('../../../state/engine-client.js').Result<'plotEffects'>} Plot */
/** @typedef {Plot['effects'][number]} Effect */

/** @type {import("../../../../engine/fit/curves.js").Wishes} */
export const NO_WISHES = { held: [], page: 0 };

/**
 * @param {Lab} lab
 * @param {Effect} effect
 */
function axisAcross(lab, { predictor: { name, type, levels, values }, x }) {
  const axis = axisOf(
    lab.table.value,
    name,
    levels ? [-0.5, levels.length - 0.5] : paddedRange([x]),
  );
  return {
    ...axis,
    levels,
    step: values?.every(Number.isInteger) ? 1 : undefined,
    kind: type === 'date' && axis.kind === 'number' ? type : axis.kind,
  };
}

/**
 * @param {Lab} lab
 * @param {Plot} plot
 * @param {Effect} effect
 * @returns {import('../../../../charts/spec.js').ChartSpec}
 */
function chartSpec(lab, { effects, clouds, label, prediction }, effect) {
  const { predictor, at, x, y } = effect;
  const { name, levels, values } = predictor;
  // One scale for all, so that steeper means stronger.
  const up = axisOf(
    lab.table.value,
    label,
    paddedRange([...effects, ...clouds, { y: [prediction] }].map(({ y }) => y)),
  );
  const [first, last] = [y[0], y[y.length - 1]].map((value) => formatValue(value, up.kind, 4));
  const cloud = clouds[effects.indexOf(effect)] ?? { x: [], y: [] };
  return {
    summary: `The effect of ${name}: from left to right, ${label} goes from ${first} to ${last}.`,
    x: axisAcross(lab, effect),
    y: up,
    series: [
      {
        mark: 'points',
        label: 'Partial residual',
        ...cloud,
        colour: 'point',
        size: 2.5,
        opacity: 0.4,
      },
      {
        mark: levels || values ? 'points' : 'line',
        label: 'Fit',
        x,
        y,
        colour: 'accent',
        shape: 2,
        size: levels || values ? 5 : 3,
      },
      {
        mark: 'points',
        label: 'Held at',
        x: [levels?.indexOf(String(at)) ?? Number(at)],
        y: [prediction],
        colour: 'series-1',
        shape: 3,
        size: 8,
      },
    ],
  };
}

/**
 * @param {Lab} lab
 * @param {Effect} effect
 * @param {(value: number | string) => void} hold
 */
function control(lab, effect, hold) {
  const { name, levels, values, min = 0, max = 1 } = effect.predictor;
  const label = `Hold ${name} at`;
  /** @type {(number | string)[] | undefined} */
  const choices = levels ?? values;
  if (choices)
    return menu(
      label,
      choices.map((value) => [value, String(value)]),
      effect.at,
      hold,
    );
  const { kind } = axisAcross(lab, effect);
  const step = 10 ** Math.floor(Math.log10((max - min || 1) / 20));
  const text = formatValue(
    effect.at,
    kind,
    1 - Math.floor(Math.log10(step / (Math.abs(max) + step))),
  );
  /** @param {Event} event */
  function typed(event) {
    const input = inputOf(event);
    const value = parseValue(input.value, kind);
    if (Number.isNaN(value)) input.value = text;
    else hold(value);
  }
  return html`<input type="range" aria-label=${label} aria-valuetext=${text} min=${step * Math.ceil(min / step)} max=${max}
      step=${step} .value=${live(String(effect.at))}
      @input=${(/** @type {Event} */ event) => hold(inputOf(event).valueAsNumber)}>
    <input type="text" class=${kind} aria-label="Value of ${name}" .value=${text} @change=${typed}>`;
}

/**
 * @param {Lab} lab
 * @param {Plot} plot
 * @param {string} settings the name under which the held values are kept
 */
export function effectCharts(lab, plot, settings) {
  const { effects, held, first, size, label, prediction } = plot;
  const pages = held.flatMap(({ name }, j) =>
    j % size
      ? []
      : [
          /** @type {const} */ ([
            j / size,
            `${name} … ${(held[j + size - 1] ?? held.at(-1)).name}`,
          ]),
        ],
  );
  /** @param {Effect} effect */
  const holder =
    ({ predictor: { name } }) =>
    (/** @type {number | string} */ value) => {
      const others = lab.settings(settings, NO_WISHES).held.filter((pair) => pair?.[0] !== name);
      lab.configure(settings, { held: [...others, [name, value]] });
    };
  const outside = effects.some(
    ({ predictor: { min, max }, at }) => Number(at) < Number(min) || Number(at) > Number(max),
  );
  const value = formatValue(prediction, kindNamed(lab, label), 5);
  return html`<div class="row caption">
      <p role="status"><span class="mark" aria-hidden="true">◆</span> At these values, ${label} ≈ <b>${value}</b>.${outside ? ' This is extrapolation.' : ''}</p>
      ${pages.length > 1 ? menu('Predictors shown', pages, first / size, (page) => lab.configure(settings, { page })) : nothing}
    </div>
    <div class="effects ${effects.length > 3 ? 'many' : ''}">${effects.map(
      (effect) => html`<div>
        <leastwise-chart .words=${lab} .spec=${guard([plot], () => chartSpec(lab, plot, effect))} bare></leastwise-chart>
        ${lab.shows('settings') ? html`<div class="hold">${control(lab, effect, holder(effect))}</div>` : nothing}
      </div>`,
    )}</div>`;
}

export class EffectsStage extends Part {
  static styles = [shared, styles];
  #plot = this.query('plotEffects');

  render() {
    const { lab } = this;
    const plot = this.#plot.ask(lab, lab.settings('effects', NO_WISHES));
    if (!plot) return waiting(this.#plot);
    return html`${effectCharts(lab, plot, 'effects')}
      <p class="caption hint">Each chart moves one predictor and holds the others still.
        ${dateUnits(lab.fit.value?.predictors)} ${plot.clouds.length ? 'A dot is a row, as far from the fit as its own residual.' : ''}</p>`;
  }
}
