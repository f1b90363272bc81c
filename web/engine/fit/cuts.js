// What the chart of one predictor adds for yes or no: where each threshold cuts the probability
// curve, and the least-squares line for contrast.
import { contourSteps, fitSteps } from '../../core/stepwise.js';
import { THRESHOLDS } from '../model/classes.js';
import { columnNamed } from '../model/rows.js';
import { classesOf } from './classes.js';

/**
 * For each threshold, an upright line from 0 to 1 wherever the curve crosses it.
 * @param {{ x: Float64Array, y: Float64Array }} curve
 */
export const cutsOf = ({ x, y }) =>
  contourSteps({ x, y: Float64Array.of(0, 1), heights: Float64Array.of(...y, ...y) }, THRESHOLDS);

/**
 * @param {import('../work/work.js').Work} work
 * @param {string} xName
 * @param {Float64Array} x where to draw it
 */
export function* straightLine(work, xName, x) {
  const table = yield* work.table();
  const classes = yield* classesOf(work, table, yield* work.model());
  if (!classes) return undefined;
  const data = { x: columnNamed(table, xName).values, y: classes.values };
  const line = yield* fitSteps(data, 'y ~ x', { weights: yield* work.trainingRows() });
  return { x, y: line.predict({ x }) };
}
