// The true contours of a likelihood, which are not ellipses.
import { traceSteps } from '../../core/stepwise.js';

/** @import { ResultOf, Work } from '../work/work.js' */
/** @import { lookAhead, RunOptions } from './run.js' */

const RINGS = 14;
// In lengths of the way from the start: how far a contour that never closes is followed.
const OPEN_REACH = 6;
const CLOSED_REACH = 1e4;

/**
 * The weights that contours are drawn about: the minimum or, without one, the lowest that the run
 * was seen to come.
 * @param {ResultOf<typeof lookAhead>} known
 */
export function centreOf({ run, course: { history } }) {
  if (run.minimum) return run.minimum;
  const loss = Math.min(...history.losses);
  return { weights: history.weights[history.losses.indexOf(loss)], loss };
}

/**
 * Outlines from the highest to the lowest, each with half the last one's loss above the centre.
 * Nothing where the contours are ellipses, or there is only one weight.
 * @param {Work} work
 * @param {RunOptions} options
 * @param {ResultOf<typeof lookAhead>} known
 * @param {number[]} pair of weights
 */
export function* ringsOf(work, { scaling }, known, pair) {
  const { landscape, run, course } = known;
  if (!landscape.keepsRows || pair[0] === pair[1]) return undefined;
  const { weights: centre, loss } = centreOf(known);
  const [start] = course.history.weights;
  // Powers of two, so that the contours hold still when the start changes.
  const span = Math.max(course.history.losses[0] - loss, loss / 4);
  const top = 2 ** (3 + Math.ceil(Math.log2(span)));
  const rises = Array.from({ length: RINGS }, (_, k) => top / 2 ** k);
  const size = Math.hypot(...pair.map((j) => centre[j])) + 1;
  const way = size + Math.hypot(...pair.map((j) => start[j]));
  const slice = {
    pair,
    centre,
    rises,
    reach: run.minimum ? CLOSED_REACH * size : OPEN_REACH * way,
  };
  return yield* work.memory.keep('descent rings', [work.modelKey, scaling, slice], function* () {
    return (yield* traceSteps(landscape.loss, slice)).curves;
  });
}
