// “Show the maths”: the normal equations, with this data's numbers.
import { html, nothing } from 'lit';
import { formatCount, formatNumber } from '../../../charts/format.js';
import { notice } from '../../ui/controls.js';

const ROWS_SHOWN = 5;
const TERMS_SHOWN = 8;

/**
 * @param {string} name
 * @param {(number | null)[][]} rows
 * @param {boolean} [goesOn] it has more rows than these
 */
function matrix(name, rows, goesOn = rows.length > TERMS_SHOWN) {
  const cells = rows
    .slice(0, TERMS_SHOWN)
    .map((row) => [
      ...row.slice(0, TERMS_SHOWN).map((value) => formatNumber(value, 6)),
      ...(row.length > TERMS_SHOWN ? ['⋯'] : []),
    ]);
  if (goesOn) cells.push(cells[0].map(() => '⋮'));
  return html`<div class="matrix"><b>${name} =</b>
    <table aria-label=${name}>${cells.map((row) => html`<tr>${row.map((text) => html`<td>${text}</td>`)}</tr>`)}</table>
  </div>`;
}

/**
 * @param {string} title
 * @param {string} text
 * @param {unknown[]} matrices
 */
const step = (title, text, ...matrices) =>
  html`<li>
    <p><b>${title}</b> ${text}</p>
    <div class="matrices scroll" tabindex="0" role="group" aria-label=${title}>${matrices}</div>
  </li>`;

/** @param {(number | null)[]} values */
const column = (values) => values.map((value) => [value]);

/**
 * @param {import('../../state/lab.js').Lab} lab
 * @param {import('../../../engine/model/facts.js').FitFacts} fit
 * @param {import('../../state/query.js').Query<'normalEquations'>} query
 */
export function maths(lab, fit, query) {
  const equations = query.ask(lab, { rows: ROWS_SHOWN });
  if (query.failure && !lab.fit.failure) return notice('info', query.failure.message);
  if (!equations) return nothing;
  const { design, response, gram, moments, coefficients, terms, rowCount } = equations;
  const more = rowCount > design.length;
  const names = terms.slice(0, TERMS_SHOWN).map((term) => (term === '(Intercept)' ? '1' : term));
  const redundant = coefficients.includes(null)
    ? ' A redundant term makes DᵀD singular, so it is left out.'
    : '';
  // With uncertainties, W is the diagonal matrix of 1/σ².
  const left = fit.weighted ? 'DᵀW' : 'Dᵀ';
  const solution =
    fit.method.kind === 'penalised'
      ? 'A penalty pulls the weights towards 0, so these do not solve the equations above.'
      : `That is w = (${left}D)⁻¹ ${left}y.${redundant}`;
  return html`<ol class="steps">
    ${step(
      'Write the data as matrices.',
      `D has ${formatCount(rowCount, 'row')} and a column for each term: ${names.join(', ')}${terms.length > TERMS_SHOWN ? ', …' : '.'} The fit is Dw, and should be close to y.`,
      matrix('D', design, more),
      matrix('y', column(response), more),
    )}
    ${step(
      `Multiply by ${left}.`,
      `${fit.weighted ? 'W has 1/σ² on its diagonal. ' : ''}The squared error is least where its gradient is zero, which gives the normal equations ${left}D w = ${left}y.`,
      matrix(`${left}D`, gram),
      matrix(`${left}y`, column(moments)),
    )}
    ${step('Solve for the weights.', solution, matrix('w', column(coefficients)))}
  </ol>`;
}
