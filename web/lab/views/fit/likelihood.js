// “Show the maths” for a model that is fitted by maximum likelihood, with this data's numbers.
import { html, nothing } from 'lit';
import { notice } from '../../ui/controls.js';
import { column, designStep, matrix, ROWS_SHOWN, step } from './maths.js';

/**
 * @param {import('../../state/lab.js').Lab} lab
 * @param {import('../../../engine/model/facts.js').FitFacts} fit
 * @param {import('../../state/query.js').Query<'likelihoodSteps'>} query
 */
export function likelihoodMaths(lab, { kind, metrics }, query) {
  const { say, format } = lab;
  const found = query.ask(lab, { rows: ROWS_SHOWN });
  if (query.failure && !lab.fit.failure) return notice('info', say(query.failure));
  if (!found) return nothing;
  const { linear, means, moments, coefficients, rowCount } = found;
  const more = rowCount > linear.length;
  const { link, penalised } = kind;
  const mean = kind.can.classify ? 'p' : 'μ';
  const values = { link, penalised, loss: format.number(metrics.loss, 6), mean };
  return html`<ol class="steps">
    ${designStep(lab, found, 'likelihood.design')}
    ${step(
      say('likelihood.predict', values),
      say('likelihood.link', values),
      matrix(format, 'z', column(linear), more),
      matrix(format, mean, column(means), more),
    )}
    ${step(say('likelihood.score'), say('likelihood.loss', values))}
    ${step(
      say('likelihood.solve'),
      say('likelihood.newton', values),
      matrix(format, 'Dᵀy', column(moments)),
      matrix(format, 'w', column(coefficients)),
    )}
  </ol>`;
}
