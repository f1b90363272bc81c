// “How sure is it?”: the coefficient table, and what each row of it means.
import { html, nothing } from 'lit';
import { formatCount, formatNumber } from '../../../charts/format.js';
import { readCurve } from '../../model/curves.js';
import { checkbox, notice } from '../../ui/controls.js';
import { readCoefficient } from './readings.js';

const MOST_ROWS = 100;

/** @param {number | null} p */
const formatProbability = (p) => (p !== null && p < 1e-300 ? '< 1e−300' : formatNumber(p, 2));

/**
 * @param {import('../../state/lab.js').Lab} lab
 * @param {import('../../../engine/model/facts.js').FitFacts} fit
 * @param {import('../../state/query.js').Query<'inferCoefficients'>} query
 */
export function inference(lab, fit, query) {
  const { robust } = lab.settings('fit', { robust: false });
  const { value: found, reason = query.failure?.message } = query.ask(lab, robust) ?? {};
  const isCurve = fit.method.kind === 'curve';
  const meanings =
    isCurve && readCurve(fit.formula, lab.table.value?.columns ?? []).match?.meanings;
  const terms = fit.terms.slice(0, MOST_ROWS);
  const rows = found?.coefficients.slice(0, MOST_ROWS).map((row) => {
    const { term, estimate, standardError, t, p, lower, upper } = row;
    // Enough digits for the two ends to differ, as those of a year or a timestamp might not.
    const sure = Math.ceil(Math.log10(Math.abs(Number(estimate) / Number(standardError))));
    const digits = Math.min(Math.max(sure + 2 || 0, 4), 12);
    return html`<tr><th scope="row">${term}</th>${[
      formatNumber(estimate, Math.max(digits, 6)),
      formatNumber(standardError),
      lower === null ? '–' : `${formatNumber(lower, digits)} to ${formatNumber(upper, digits)}`,
      formatNumber(t, 3),
      formatProbability(p),
    ].map((text) => html`<td>${text}</td>`)}</tr>`;
  });
  const readings = terms.flatMap((term, j) => {
    const text = isCurve
      ? meanings && `${meanings.get(term)?.replace(/^./, (first) => first.toUpperCase())}.`
      : readCoefficient(fit, j);
    return text ? [html`<li><b>${term}</b>: ${text}</li>`] : [];
  });
  const overall = found && [
    `Residual standard error ${formatNumber(found.sigma)} on ${formatCount(found.dfResidual, 'degree')} of freedom`,
    found.f.value !== null &&
      `F = ${formatNumber(found.f.value)} on ${found.f.df1} and ${found.f.df2}, p ${formatProbability(found.f.p).replace(/^\d/, '= $&')}`,
    !isCurve && `adjusted R² ${formatNumber(fit.metrics.adjustedR2)}`,
    `AIC ${formatNumber(found.aic, 5)}`,
    `BIC ${formatNumber(found.bic, 5)}`,
  ];
  return html`
    ${reason ? notice('info', reason) : nothing}
    ${
      overall
        ? html`<div class="scroll" tabindex="0" role="group" aria-label="Coefficients">
          <table class="list coefficients">
            <tr>${['Term', 'Estimate', robust ? 'HC3 error' : 'Standard error', '95% interval', 't', 'p'].map((name) => html`<th scope="col">${name}</th>`)}</tr>
            ${rows}
          </table>
        </div>
        <p class="small">${overall.filter(Boolean).join(' · ')}</p>
        <p class="hint">p is the chance of an estimate this far from 0 if the true value were 0. It assumes the right model and independent rows${robust ? '' : `, with ${fit.weighted ? 'scatter in proportion to σ' : 'equal scatter'}`}.
          ${isCurve ? 'For a curve, errors and intervals are approximate.' : ''}
          ${fit.weighted && !robust ? 'Errors are scaled by the square root of the reduced χ².' : ''}</p>`
        : nothing
    }
    ${(found || robust) && lab.shows('settings') ? html`<div class="small">${checkbox('Allow for unequal scatter (HC3)', robust, (value) => lab.configure('fit', { robust: value }))}</div>` : nothing}
    ${readings.length ? html`<ul class="readings">${readings}</ul>` : nothing}
    ${fit.terms.length > MOST_ROWS ? html`<p class="hint">The first ${MOST_ROWS} of ${fit.terms.length} terms.</p>` : nothing}
  `;
}
