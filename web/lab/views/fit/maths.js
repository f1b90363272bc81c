// “Show the maths”: the normal equations, with this data's numbers.
import { html, nothing } from 'lit';
import { notice } from '../../ui/controls.js';

export const ROWS_SHOWN = 5;
const TERMS_SHOWN = 8;

/**
 * @param {import('../../../charts/formats.js').Formats} format
 * @param {string} name
 * @param {(number | null)[][]} rows
 * @param {boolean} [goesOn] it has more rows than these
 */
export function matrix(format, name, rows, goesOn = rows.length > TERMS_SHOWN) {
  const cells = rows
    .slice(0, TERMS_SHOWN)
    .map((row) => [
      ...row.slice(0, TERMS_SHOWN).map((value) => format.number(value, 6)),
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
export const step = (title, text, ...matrices) =>
  html`<li>
    <p><b>${title}</b> ${text}</p>
    <div class="matrices scroll" tabindex="0" role="group" aria-label=${title}>${matrices}</div>
  </li>`;

/** @param {(number | null)[]} values */
export const column = (values) => values.map((value) => [value]);

/**
 * @param {import('../../../charts/formats.js').Words} words
 * @param {{ design: number[][], response: number[], terms: string[], rowCount: number }} first rows
 * @param {'maths.design' | 'likelihood.design'} sentence
 */
export function designStep({ say, format }, { design, response, terms, rowCount }, sentence) {
  const more = rowCount > design.length;
  const names = terms.slice(0, TERMS_SHOWN).map((term) => (term === '(Intercept)' ? '1' : term));
  if (terms.length > TERMS_SHOWN) names.push('…');
  return step(
    say('maths.write'),
    say(sentence, { rowCount, terms: format.list(names) }),
    matrix(format, 'D', design, more),
    matrix(format, 'y', column(response), more),
  );
}

/**
 * @param {import('../../state/lab.js').Lab} lab
 * @param {import('../../../engine/model/facts.js').FitFacts} fit
 * @param {import('../../state/query.js').Query<'normalEquations'>} query
 */
export function maths(lab, fit, query) {
  const { say, format } = lab;
  const equations = query.ask(lab, { rows: ROWS_SHOWN });
  if (query.failure && !lab.fit.failure) return notice('info', say(query.failure));
  if (!equations) return nothing;
  const { gram, moments, coefficients, rowCount } = equations;
  const { weighted, kind } = fit;
  // With uncertainties, W is the diagonal matrix of 1/σ².
  const left = weighted ? 'DᵀW' : 'Dᵀ';
  const values = { left, weighted, rowCount, redundant: coefficients.includes(null) };
  return html`<ol class="steps">
    ${designStep(lab, equations, 'maths.design')}
    ${step(
      say('maths.multiply', values),
      say('maths.gradient', values),
      matrix(format, `${left}D`, gram),
      matrix(format, `${left}y`, column(moments)),
    )}
    ${step(
      say('maths.solve'),
      say(kind.penalised ? 'maths.penalised' : 'maths.solution', values),
      matrix(format, 'w', column(coefficients)),
    )}
  </ol>`;
}
