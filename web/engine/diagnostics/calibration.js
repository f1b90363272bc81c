// Whether a model's probabilities come true: among rows that were given about the same one, the
// share that are in the class.
import {
  expressionSteps,
  fitSteps,
  normalEquationSteps,
  summarySteps,
} from '../../core/stepwise.js';

const BINS = 10;

/**
 * A model with a term for each bin has the bins' means as its coefficients.
 * @param {Float64Array} p the fitted probabilities
 * @param {Float64Array} y the classes
 */
export function* calibration(p, y) {
  const { min, max } = yield* summarySteps(p);
  const width = (Number(max) - Number(min)) / BINS;
  if (!(width > 0)) return undefined;
  const bin = yield* expressionSteps({ p }, `min(floor((p - ${min}) / ${width}), ${BINS - 1})`);
  const means = (/** @type {string} */ name) => fitSteps({ p, y, bin }, `${name} ~ 0 + C(bin)`);
  const [predicted, observed] = [yield* means('p'), yield* means('y')];
  const { gram } = yield* normalEquationSteps(observed, 0);
  const bins = { p: predicted.coefficients, n: gram.map((row, j) => row[j]) };
  return {
    x: bins.p.map(Number),
    y: observed.coefficients.map(Number),
    /** Twice the standard error that a share of so many rows has if the model is right. */
    errors: yield* expressionSteps(bins, '2 * sqrt(p * (1 - p) / n)'),
  };
}
