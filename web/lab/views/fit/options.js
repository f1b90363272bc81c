// “More options”: the test split, error bars, bands and logarithmic axes.
import { html, nothing } from 'lit';
import { checkbox, menuField, slider } from '../../ui/controls.js';

/** @import { Lab } from '../../state/lab.js' */

/** @param {Lab} lab */
export const fitSettings = (lab) =>
  lab.settings('fit', { chart: '', residuals: false, bands: false, logX: false, logY: false });

/**
 * @param {Lab} lab
 * @param {boolean} onCurve the chart that is shown is the curve over the points
 */
export function moreOptions(lab, onCurve) {
  const { test, seed, sigma } = lab.document.fitOptions;
  const percent = Math.round(100 * Number(test)) || 0;
  const { predictors = [], response } = lab.fit.value ?? {};
  const taken = [response?.column, ...predictors.map(({ name }) => name)];
  const candidates = (lab.table.value?.columns ?? [])
    .filter(({ name, type }) => name === sigma || (type === 'number' && !taken.includes(name)))
    .map(({ name }) => /** @type {const} */ ([name, name]));
  /** @type {(label: string, name: 'bands' | 'logX' | 'logY') => unknown} */
  const option = (label, name) =>
    checkbox(label, fitSettings(lab)[name], (value) => lab.configure('fit', { [name]: value }));
  return html`
    ${slider(
      'Hold out for testing',
      { value: percent, min: 0, max: Math.max(50, percent), step: 5, text: `${percent}%` },
      (value) => lab.setFitOptions({ test: value / 100 || undefined }, {}, 'test'),
      () => lab.endGesture(),
    )}
    ${test ? html`<button class="small" @click=${() => lab.setFitOptions({ seed: (Number(seed) || 1) + 1 })}>Hold out other rows</button>` : nothing}
    ${candidates.length ? menuField('Error bars (σ)', [[undefined, 'none'], ...candidates], sigma, (name) => lab.setFitOptions({ sigma: name })) : nothing}
    ${onCurve ? html`<div class="checks small">${option('Confidence and prediction bands', 'bands')}${option('Logarithmic x', 'logX')}${option('Logarithmic y', 'logY')}</div>` : nothing}
  `;
}
