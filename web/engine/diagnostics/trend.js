import { LeastwiseError } from '../../core/index.js';
import { fitSteps } from '../../core/stepwise.js';
import { evenly } from '../drawing/evenly.js';

const LEAST_FOR_A_TREND = 8;
const TREND_POINTS = 41;

/**
 * A parabola through all rows, to lead the eye.
 * @param {Float64Array} x
 * @param {Float64Array} y
 * @param {string} response in terms of y
 */
export function* trend(x, y, response) {
  if (x.length < LEAST_FOR_A_TREND) return undefined;
  try {
    const model = yield* fitSteps({ x, y }, `${response} ~ poly(x, 2)`);
    const { min = 0, max = 0 } = model.predictors[0];
    const grid = evenly(min, max, TREND_POINTS);
    return { x: grid, y: model.predict({ x: grid }) };
  } catch (error) {
    // In extreme units its weights overflow. The points can do without it.
    if (error instanceof LeastwiseError) return undefined;
    throw error;
  }
}
