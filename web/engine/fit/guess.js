// A straight line that the user places by hand, by its heights at two handles.
import { evaluateSteps } from '../../core/stepwise.js';
import { paddedRange } from '../drawing/range.js';
import { columnNamed, tableAt } from '../model/rows.js';
import { drawnPoints } from './points.js';

/** @import { Work } from '../work/work.js' */

/**
 * They stand an eighth of the way in from each end.
 * @param {import('../../core/index.js').Model} model
 */
const handlesOf = ({ predictors: [{ min = 0, max = 1 }] }) =>
  Float64Array.of(min + (max - min) / 8, max - (max - min) / 8);

/** @param {Work} work */
export function* plotGuess(work) {
  const model = yield* work.model();
  const { points, cloud } = yield* drawnPoints(work, model);
  const [{ name }] = model.predictors;
  /** @type {(value: number, i: number) => boolean} */
  const isFitted = (_, i) => cloud.roles[i] === 'fitted';
  const y = cloud.y.filter(isFitted);
  const [low, high] = paddedRange([y]);
  const margin = 0.15 * (high - low);
  const handles = handlesOf(model);
  return {
    ...{ xName: name, yLabel: cloud.yLabel, y, handles },
    x: columnNamed(points, name).values.filter(isFitted),
    best: [...model.predict(tableAt(points, 2, [{ name, value: handles }]))],
    range: /** @type {[number, number]} */ ([low - margin, high + margin]),
  };
}

/**
 * The line through the handles, and its error on all the rows fitted.
 * @param {Work} work
 * @param {number[]} heights
 */
export function* scoreGuess(work, [leftHeight, rightHeight]) {
  const model = yield* work.model();
  const [left, right] = handlesOf(model);
  const slope = (rightHeight - leftHeight) / (right - left);
  const intercept = leftHeight - slope * left;
  const options = { coefficients: [intercept, slope], weights: yield* work.weights() };
  const { mse } = yield* evaluateSteps(model, yield* work.table(), options);
  const best = model.metrics.mse;
  return { intercept, slope, mse, best, excess: mse === best ? 0 : mse / best - 1 };
}
