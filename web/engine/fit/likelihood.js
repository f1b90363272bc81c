// What “Show the maths” needs of a model that is fitted by maximum likelihood.
import { designSteps, diagnosticSteps, predictSteps, structureOf } from '../../core/stepwise.js';
import { pickRows } from '../model/rows.js';

/**
 * The first rows fitted, on their way from the design to the prediction.
 * @param {import('../work/work.js').Work} work
 * @param {{ rows: number }} shown
 */
export function* likelihoodSteps(work, { rows: wanted }) {
  const model = yield* work.model();
  const { terms, coefficients, metrics } = model;
  const count = Math.min(wanted, metrics.n);
  const { design, response, moments } = yield* designSteps(model, count);
  const { rows, fitted } = yield* diagnosticSteps(model);
  const first = pickRows(yield* work.table(), rows.slice(0, count), structureOf(model).columns);
  const linear = yield* predictSteps(model, first, { scale: 'link' });
  return {
    ...{ terms, coefficients, design, response, moments, rowCount: metrics.n },
    linear: [...linear],
    means: [...fitted.slice(0, count)],
  };
}
