// Predicts for inputs that the user types.
import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { EXPECTED, formatNumber, formatValue, parseValue } from '../../../charts/format.js';
import { field, inputOf, menuField, notice } from '../../ui/controls.js';
import { kindNamed } from './caption.js';

/** @import { Variable } from '../../../core/base/types.js' */
/** @import { Lab } from '../../state/lab.js' */

/** @typedef {import('../../state/engine-client.js').Result<'predictOne'>} Answer */
/** @typedef {Omit<Answer, 'intervals'> & Partial<Answer>} Prediction */

/**
 * What has been typed for this data, by column.
 * @param {Lab} lab
 * @returns {Map<string, string>}
 */
function typedTexts(lab) {
  const { source, inputs } = lab.settings('predict', {
    source: '',
    inputs: /** @type {[string, string][]} */ ([]),
  });
  const pairs = inputs.filter((pair) => Array.isArray(pair) && typeof pair[1] === 'string');
  return new Map(source === lab.document.data?.source.id ? pairs : []);
}

/**
 * Each predictor that has been given a value. NaN stands for text that is none.
 * @param {Lab} lab
 */
function givenValues(lab) {
  const texts = typedTexts(lab);
  return (lab.fit.value?.predictors ?? []).flatMap(({ name, levels }) => {
    const text = texts.get(name);
    if (!text?.trim()) return [];
    return [{ name, value: levels ? text : parseValue(text, kindNamed(lab, name)) }];
  });
}

/**
 * What to predict for, once there is something and all of it can be read.
 * @param {Lab} lab
 */
export function typedSettings(lab) {
  const given = givenValues(lab);
  // A menu always shows a choice, so menus alone are never waiting for one.
  const predictors = lab.fit.value?.predictors ?? [];
  const chosen =
    predictors.length > 0 && predictors.every(({ levels, values }) => levels ?? values);
  const ready = given.length > 0 || chosen;
  return ready && !given.some(({ value }) => Number.isNaN(value)) ? given : undefined;
}

/**
 * @param {Lab} lab
 * @param {Variable} predictor
 * @param {number | string | undefined} typical
 */
function inputField(lab, { name, levels, values, min = 0, max = 0 }, typical) {
  const texts = typedTexts(lab);
  /** @param {string} text */
  const set = (text) =>
    lab.configure('predict', {
      source: lab.document.data?.source.id,
      inputs: [...texts.set(name, text)],
    });
  const choices = levels ?? values?.map(String);
  if (choices)
    return menuField(
      name,
      choices.map((level) => [level, level]),
      texts.get(name) ?? choices[0],
      set,
    );
  const kind = kindNamed(lab, name);
  // A time is suggested to the day or, where the data spans only a few, to the minute.
  const parts = max - min > 10 ? 1 : 1440;
  const rounded = kind === 'number' ? Number(typical) : Math.round(Number(typical) * parts) / parts;
  const { distinct } = lab.table.value?.columns.find((other) => other.name === name)?.summary ?? {};
  const example =
    distinct?.length === 2
      ? [min, max].map((value) => formatValue(value, kind, 4)).join(' or ')
      : `e.g. ${formatValue(rounded, kind, 4)}`;
  return field(
    name,
    html`<input type="text" .value=${live(texts.get(name) ?? '')} placeholder=${example} autocomplete="off"
      @input=${(/** @type {Event} */ event) => set(inputOf(event).value)}>`,
  );
}

/**
 * @param {Lab} lab
 * @param {import('../../../engine/model/facts.js').FitFacts} fit
 * @param {Prediction} prediction
 */
function answer(lab, { predictors, response }, { value, onDataScale, intervals, settings }) {
  const given = givenValues(lab);
  /** @type {(name: string, value: number | string | undefined) => string} */
  const shown = (name, value) => formatValue(value ?? null, kindNamed(lab, name), 5);
  const assumed = predictors
    .filter(
      ({ name, levels, values }) =>
        !levels && !values && !given.some((other) => other.name === name),
    )
    .map(
      ({ name }) =>
        `${name} = ${shown(name, /** @type {number} */ (settings.find((other) => other.name === name)?.value))}`,
    );
  const outside = predictors.filter(({ name, min = -Infinity, max = Infinity }) =>
    given.some(
      (other) => other.name === name && (Number(other.value) < min || Number(other.value) > max),
    ),
  );
  const ranges = outside.map(
    ({ name, min, max }) => `${name} from ${shown(name, min)} to ${shown(name, max)}`,
  );
  const label = response.column ?? response.text;
  /** @type {(meaning: string, band?: { lower: Float64Array, upper: Float64Array }) => unknown} */
  const interval = (meaning, band) =>
    band && Number.isFinite(band.lower[0])
      ? html`<p class="hint">${meaning}: <span>${shown(label, band.lower[0])} to ${shown(label, band.upper[0])}</span></p>`
      : nothing;
  return html`
    <p class="answer">${label} ≈ <b>${shown(label, onDataScale)}</b></p>
    ${interval('95% interval for a new row', intervals?.prediction)}
    ${interval('95% interval for the fit', intervals?.confidence)}
    ${response.transformed && response.column ? html`<p class="hint">From ${response.text} = ${formatNumber(value, 5)}.</p>` : nothing}
    ${assumed.length ? html`<p class="hint">At the average ${assumed.join(', ')}.</p>` : nothing}
    ${ranges.length ? notice('warning', `This is extrapolation: the data only has ${ranges.join(' and ')}.`) : nothing}
  `;
}

/**
 * @param {Lab} lab
 * @param {import('../../../engine/model/facts.js').FitFacts} fit
 * @param {{ prediction?: Prediction, failure?: { message: string } }} results
 */
export function predictPanel(lab, fit, { prediction, failure }) {
  const unread = givenValues(lab).find(({ value }) => Number.isNaN(value));
  const typicalOf = new Map(fit.typical.map(({ name, value }) => [name, value]));
  return html`<div class="card stack">
    <h2>Predict</h2>
    <div class="fields inputs scroll">${fit.predictors.map((predictor) => inputField(lab, predictor, typicalOf.get(predictor.name)))}</div>
    <div class="outcome" role="status">
      ${unread ? html`<p class="hint">${unread.name} needs ${EXPECTED[kindNamed(lab, unread.name)]}.</p>` : nothing}
      ${failure && !lab.fit.failure ? notice('warning', failure.message.replace(/ (in|for) row 1\b/, ' here')) : nothing}
      ${prediction ? answer(lab, fit, prediction) : nothing}
    </div>
  </div>`;
}
