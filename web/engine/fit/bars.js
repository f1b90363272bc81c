// The error bars of the points that are drawn.
import { expressionSteps } from '../../core/stepwise.js';
import { columnNamed } from '../model/rows.js';

/** @import { Model } from '../../core/index.js' */
/** @import { ResultOf } from '../work/work.js' */

/** The share of σ over which the response's slope is taken. */
const STEP = 1 / 1024;

/**
 * σ belongs to the response's column. A response that cannot be undone, such as T², is drawn as it
 * is written, so its bars are carried through it as in the fit: 2Tσ.
 * @param {Model | undefined} model
 * @param {ResultOf<typeof import('./points.js').drawnPoints>} drawn
 */
export function* barsOfY(model, { shape, points, sigma, cloud }) {
  const sigmas = sigma && cloud.rows.map((row) => sigma.values[row]);
  const column = columnNamed(points, shape.response.column);
  if (!sigmas || !model || cloud.yName || !column) return sigmas;
  const ends = [];
  for (const side of [-1, 1]) {
    const values = column.values.map((value, i) => value + side * STEP * sigmas[i]);
    const columns = points.columns.map((own) => (own === column ? { ...own, values } : own));
    ends.push(yield* expressionSteps({ ...points, columns }, model.response.text));
  }
  const [below, above] = ends;
  return sigmas.map((_, i) => Math.abs(above[i] - below[i]) / (2 * STEP));
}
