// What the Fit view's panels say of the coefficients.
import { inferenceSteps, normalEquationSteps } from '../../core/stepwise.js';
import { attempt } from '../model/facts.js';
import { ratiosOf } from '../model/ratios.js';
import { readCoefficients } from './readings.js';

/** @import { Work } from '../work/work.js' */

/**
 * The coefficient table or the reason that there is none, and what each coefficient means.
 * @param {Work} work
 * @param {{ robust: boolean, terms?: number }} options `terms` is how many to put into words.
 */
export function* inferCoefficients(work, { robust, terms = 0 }) {
  const model = yield* work.model();
  const inference = yield* attempt(inferenceSteps(model, { robust }));
  const rows = inference.value?.coefficients ?? [];
  const [lower, upper] = [rows.map((row) => row.lower), rows.map((row) => row.upper)].map((ends) =>
    ratiosOf(model, ends),
  );
  return {
    ...inference,
    ratioEnds: lower && upper && { lower, upper },
    readings: yield* readCoefficients(work, terms),
  };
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
