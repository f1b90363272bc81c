// Setting a curve's parameters by hand.
import { evaluateSteps } from '../../core/stepwise.js';
import { attempt } from '../model/facts.js';
import { drawnPoints } from './points.js';

/** @import { Work } from '../work/work.js' */

/**
 * How far each slider should reach: as far as moves the curve by about its own height. A share of
 * the value would not do, for a peak in the year 2000 or an offset of 0.
 * @param {Work} work
 */
export function* parameterReaches(work) {
  const model = yield* work.model();
  const { points } = yield* drawnPoints(work, model);
  const values = model.coefficients.map(Number);
  const fitted = model.predict(points, { strict: false });
  const finite = fitted.filter(Number.isFinite);
  const height = Math.max(...finite) - Math.min(...finite) || 1;
  return values.map((value, j) => {
    for (let nudge = 1e-11 * Math.abs(value) || 1e-30; nudge < 1e300; nudge *= 100) {
      const coefficients = values.with(j, value + nudge);
      const moved = model
        .predict(points, { strict: false, coefficients })
        .reduce((most, y, i) => Math.max(most, Math.abs(y - fitted[i]) || 0), 0);
      if (moved > 1e-9 * height) return (nudge * height) / moved;
    }
    return 1;
  });
}

/**
 * The error on the fitted rows with these parameters, if the curve has a value in all of them.
 * @param {Work} work
 * @param {number[]} coefficients
 */
export function* tryParameters(work, coefficients) {
  const model = yield* work.model();
  const options = { weights: yield* work.weights(), coefficients };
  return (yield* attempt(evaluateSteps(model, yield* work.table(), options))).value?.rmse;
}
