// Under a logit or a log link, e to a coefficient is a factor: an odds ratio or a rate ratio.
import { kindOf, structureOf } from '../../core/stepwise.js';

/**
 * One for each term, or nothing if the model's terms add up to the response itself. The intercept
 * compares nothing, and so has none.
 * @param {import('../../core/index.js').Model} model
 * @param {readonly (number | null)[]} [logs] such as the ends of the coefficients' intervals
 */
export function ratiosOf(model, logs = model.coefficients) {
  if (kindOf(model).link === 'identity') return undefined;
  const { parts } = structureOf(model);
  return logs.map((log, j) => (log === null || parts[j].length === 0 ? null : Math.exp(log)));
}
