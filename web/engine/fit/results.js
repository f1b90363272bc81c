// What the Fit view's panels say of the coefficients.
import { inferenceSteps, normalEquationSteps } from '../../core/stepwise.js';
import { attempt } from '../model/facts.js';
import { readCoefficients } from './readings.js';

/** @import { Work } from '../work/work.js' */

/**
 * The coefficient table or the reason that there is none, and what each coefficient means.
 * @param {Work} work
 * @param {{ robust: boolean, terms?: number }} options `terms` is how many to put into words.
 */
export function* inferCoefficients(work, { robust, terms = 0 }) {
  const inference = yield* attempt(inferenceSteps(yield* work.model(), { robust }));
  return { ...inference, readings: yield* readCoefficients(work, terms) };
}

/**
 * @param {Work} work
 * @param {{ rows: number }} shown
 */
export function* normalEquations(work, { rows }) {
  const model = yield* work.model();
  const { terms, coefficients, metrics } = model;
  const equations = yield* normalEquationSteps(model, Math.min(rows, metrics.n));
  return { ...equations, terms, coefficients, rowCount: metrics.n };
}
