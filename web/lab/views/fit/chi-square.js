// χ², and what it says of the model and the uncertainties.
import { html, nothing } from 'lit';
import { checkbox, notice } from '../../ui/controls.js';
import { fitSettings } from './stages/settings.js';

/** @import { Words } from '../../../charts/formats.js' */
/** @import { Report } from '../../../engine/fit/report.js' */
/** @import { Lab } from '../../state/lab.js' */

/** @typedef {NonNullable<Report['chiSquare']>} ChiSquare */

const SMALLEST_P = 0.001;

/**
 * @param {Words} words
 * @param {ChiSquare} chiSquare
 */
export function chiSquareValues({ format }, { value, df, p, reduced }) {
  const size = Number(p);
  const [sign, shown] =
    size < SMALLEST_P
      ? ['<', format.number(SMALLEST_P)]
      : size > 1 - SMALLEST_P
        ? ['>', format.number(1 - SMALLEST_P)]
        : ['=', format.number(p, size > 0.99 ? 3 : 2)];
  return { value: format.number(value, 3), df, sign, p: shown, reduced: format.number(reduced, 3) };
}

/**
 * @param {Lab} lab
 * @param {ChiSquare} chiSquare
 */
export function chiSquareCard(lab, chiSquare) {
  const { say, format } = lab;
  const { absolute } = lab.document.fitOptions;
  const { robust } = fitSettings(lab);
  const factor = format.number(chiSquare.scale, 2);
  const scale = (/** @type {boolean} */ scaled) =>
    lab.setFitOptions({ absolute: !scaled || undefined });
  return html`<div class="card stack chi-square">
    <p><b>${say('chi.numbers', chiSquareValues(lab, chiSquare))}</b></p>
    <p class="small">${say(`chi.${chiSquare.verdict}`)}</p>
    <p class="hint">${say(`chi.${robust ? 'robust' : absolute ? 'believed' : 'scaled'}`, { factor })}</p>
    ${lab.shows('settings') && !robust ? html`<div class="small">${checkbox(say('chi.scale'), !absolute, scale)}</div>` : nothing}
  </div>`;
}

/**
 * @param {Lab} lab
 * @param {Report} report
 */
export function correlationNotice({ say, format }, { correlated }) {
  const pairs = correlated.map(({ names: [one, other], r }) => ({
    id: 'correlated.pair',
    values: { one, other, r: format.fixed(r, Math.abs(r) < 0.9995 ? 3 : 5) },
  }));
  return pairs.length > 0 && notice('info', say('correlated.notice', { pairs }));
}
