// The fit in numbers: its errors and its weights.
import { html, nothing } from 'lit';
import { formatCount, formatNumber } from '../../../charts/format.js';

/** @import { FitFacts } from '../../../engine/model/facts.js' */

const MOST_WEIGHTS = 300;
const LONG_TERM = 14;

/**
 * A fit that misses at all is not shown as perfect.
 * @param {number | null | undefined} r2
 */
function formatR2(r2) {
  const nines = Number(r2) < 1 ? Math.floor(-Math.log10(1 - Number(r2))) : 0;
  return formatNumber(r2, Math.min(Math.max(4, nines + 2), 10));
}

/** @param {FitFacts} fit */
export function metricTiles({
  metrics,
  test,
  response,
  intercept,
  method,
  weighted,
  reducedChiSquared,
}) {
  const scale = response.text;
  const held = test?.value;
  /** @type {['mae' | 'mse' | 'rmse' | 'r2', string, string][]} */
  const tiles = [
    ['mae', 'MAD', `The average miss: how far the fit is from ${scale}, up or down.`],
    [
      'mse',
      'MSE',
      `The average squared miss, which least squares minimises${method.kind === 'penalised' ? ' together with the penalty' : ''}.`,
    ],
    ['rmse', 'RMSE', `The square root of MSE: a typical miss, in the units of ${scale}.`],
    [
      'r2',
      intercept ? 'R²' : 'R² (uncentred)',
      `The share of ${scale}’s variation${intercept ? '' : ' about 0'} that the fit explains.`,
    ],
  ];
  const remarks = [
    held &&
      `Fitted to ${formatCount(metrics.n, 'row')}, and tested on ${formatCount(held.n, 'row')} that it never saw. A test error far above the training error is a sign of overfitting. Test R² is about those rows’ own mean, and can be below 0.`,
    test?.reason && `No test error. ${test.reason}`,
    weighted && 'These averages are weighted by 1/σ².',
  ].filter(Boolean);
  return html`<div class="card stack">
    <dl class="metrics">${tiles.map(([key, name, meaning]) => {
      const format = key === 'r2' ? formatR2 : formatNumber;
      return html`<div>
        <dt>${name}${response.transformed ? ` of ${scale}` : nothing}</dt>
        <dd class="value">${held ? html`<span><small>train</small> ${format(metrics[key])}</span> <span class="test"><small>test</small> ${format(held[key])}</span>` : format(metrics[key])}</dd>
        <dd class="hint">${meaning}</dd>
      </div>`;
    })}
    ${
      reducedChiSquared === undefined
        ? nothing
        : html`<div class="wide"><dt>Reduced χ²</dt><dd class="value">${formatNumber(reducedChiSquared)}</dd>
          <dd class="hint">Near 1 when the misses match the error bars. Far above, the model is wrong or the bars too short; far below, too long.</dd></div>`
    }</dl>
    ${remarks.length ? html`<p class="hint">${remarks.join(' ')}</p>` : nothing}
  </div>`;
}

/** @param {FitFacts} fit */
export function weightsTable({ terms, coefficients }) {
  const hidden = terms.length - MOST_WEIGHTS;
  return html`<div class="card stack">
    <h2>Weights</h2>
    <div class="scroll weights" role="group" aria-label="Weights" tabindex=${terms.length > 5 ? 0 : nothing}>
      <table class="list ${terms.some(({ length }) => length > LONG_TERM) ? 'small' : ''}">${terms
        .slice(0, MOST_WEIGHTS)
        .map(
          (term, j) => html`<tr>
          <th scope="row">${term.split(/(?<=:)|(?=\[)/).map((factor) => html`${factor}<wbr>`)}</th>
          <td>${coefficients[j] === null ? html`<span class="hint">redundant</span>` : formatNumber(coefficients[j], 6)}</td>
        </tr>`,
        )}</table>
    </div>
    ${hidden > 0 ? html`<p class="hint">… and ${hidden} more.</p>` : nothing}
  </div>`;
}
