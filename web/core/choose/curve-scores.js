// Cross-validates a curve, which has to be fitted anew without each fold.
import { LeastwiseError } from '../../glue/errors.js';
import { fitCurveSteps } from '../fit-curve.js';
import { recordOf } from '../model/model.js';
import { evaluateSteps } from '../model/predict.js';

/** @import { Steps } from '../../glue/steps.js' */

/**
 * @param {import('../types.js').Data} data
 * @param {import('./scores.js').Entry} entry
 * @param {{ foldOf: Float64Array, scored: Float64Array, count: number, weights?: Float64Array }} plan
 * @returns {Steps<object>} what the core reports of a linear candidate
 */
export function* curveScoreSteps(data, { formula, start }, { foldOf, scored, count, weights }) {
  /** @param {(fold: number, row: number) => boolean} chosen */
  const weightsOf = (chosen) =>
    foldOf.map((fold, row) =>
      !Number.isNaN(fold) && chosen(fold, row) ? (weights?.[row] ?? 1) : 0,
    );

  const whole = yield* fitCurveSteps(data, formula, { start, weights: weightsOf(() => true) });
  const folds = new Float64Array(3 * count).fill(Number.NaN);
  let [n, weight, mse, mae] = [0, 0, 0, 0];
  for (let held = 0; held < count; held++) {
    const testWeights = weightsOf((fold, row) => fold === held && scored[row] === 1);
    const share = testWeights.reduce((sum, value) => sum + value);
    folds[3 * held] = 0;
    if (share === 0) continue;
    let errors;
    try {
      // Each fit starts as the user's would, not from one that has seen the held-out rows.
      const model = yield* fitCurveSteps(data, formula, {
        start,
        weights: weightsOf((fold) => fold !== held),
      });
      errors = yield* evaluateSteps(recordOf(model), data, { weights: testWeights });
    } catch (error) {
      if (error instanceof LeastwiseError)
        error.message = `With fold ${held + 1} held out: ${error.message}`;
      throw error;
    }
    folds.set([errors.n, errors.mse, errors.mae], 3 * held);
    n += errors.n;
    weight += share;
    mse += ((errors.mse - mse) * share) / weight;
    mae += ((errors.mae - mae) * share) / weight;
  }
  return {
    n,
    mse,
    mae,
    rmse: Math.sqrt(mse),
    trainingMse: whole.metrics.mse,
    folds,
    parameters: whole.terms,
  };
}
