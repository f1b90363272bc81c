// The data that a descent is drawn over, and what some weights look like there.

import { predictSteps } from '../../core/stepwise.js';
import { plotFit } from '../fit/curve.js';
import { planeOf, surfaceOf } from '../fit/plane.js';
import { tableAt } from '../model/rows.js';
import { Work } from '../work/work.js';
import { landscapeOf } from './run.js';

/** @import { Model, Run } from '../../core/index.js' */
/** @import { Setting } from '../model/rows.js' */
/** @import { ResultOf } from '../work/work.js' */
/** @import { RunOptions } from './run.js' */

/** @typedef {ReturnType<Run['modelAt']>} Weighted */
/** @typedef {ResultOf<typeof descentBackdrop>} Backdrop */

// The plane is traced anew for each frame, on a grid with this many nodes a side.
const PLANE_SIDE = 61;
const LINK = /** @type {const} */ ({ strict: false, scale: 'link' });

/**
 * Work whose model can be fitted. On separated data that is a penalised one, which says what the
 * terms and typical values are, and is never shown.
 * @param {Work} work
 * @param {Partial<RunOptions>} options
 */
export function* fittable(work, options) {
  const { separation } = yield* landscapeOf(work, options);
  if (!separation) return work;
  const fitOptions = { ...work.inputs.fitOptions, ridge: separation.ridge };
  return new Work(work.memory, { ...work.inputs, fitOptions });
}

/**
 * @param {Model} model
 * @param {Float64Array} predictions
 */
export const onDataScale = (model, predictions) =>
  model.response.transformed && model.response.column
    ? model.backTransform(predictions)
    : predictions;

/**
 * The rows along each of the Fit view's curves.
 * @param {Work} work
 */
function curveRows(work) {
  return work.memory.keep('descent curves', work.modelKey, function* () {
    const table = yield* work.table();
    const { groups, groupName, xName, levels, typical } = yield* plotFit(work, {});
    return groups.flatMap(({ level, curve }, group) => {
      if (!curve) return [];
      /** @type {Setting[]} */
      const settings = [...typical];
      if (groupName && level !== null) settings.push({ name: groupName, value: level });
      if (xName && xName !== groupName && !levels) settings.push({ name: xName, value: curve.x });
      return [{ group, exact: curve, rows: tableAt(table, curve.x.length, settings) }];
    });
  });
}

/**
 * The curves of some weights, and how far they stray from the exact fit's.
 * @param {Work} work
 * @param {Weighted} place
 */
export function* curvesAt(work, place) {
  if (yield* descentPlane(work)) return [];
  const model = yield* work.model();
  return (yield* curveRows(work)).map(({ rows, exact, group }) => {
    const y = onDataScale(model, place.predict(rows, { strict: false }));
    const gap = Math.max(...y.map((value, i) => Math.abs(value - exact.y[i]) || 0));
    return { y, gap, exact, group };
  });
}

/** @param {Work} work */
const descentPlane = (work) =>
  work.memory.keep('descent plane', work.modelKey, function* () {
    const { can } = yield* work.kind();
    return can.classify ? yield* planeOf(work, { side: PLANE_SIDE }) : undefined;
  });

/**
 * The probability and the boundary of some weights, if the data is drawn in a plane.
 * @param {Work} work
 * @param {Weighted} place
 */
export function* surfaceAt(work, place) {
  const plane = yield* descentPlane(work);
  return plane && (yield* surfaceOf(plane.grid, place.predict(plane.grid.rows, LINK)));
}

/**
 * The classes in their `plane` with the exact fit's boundary, or else the Fit view's `plot`.
 * @param {Work} own
 * @param {Partial<RunOptions>} options
 */
export function* descentBackdrop(own, options) {
  const work = yield* fittable(own, options);
  const plane = yield* descentPlane(work);
  if (!plane) return { plot: yield* plotFit(work, {}) };
  const logOdds = yield* predictSteps(yield* work.model(), plane.grid.rows, LINK);
  const [boundary] = (yield* surfaceOf(plane.grid, logOdds)).boundaries;
  return { plane: { points: plane.points, exact: work === own ? boundary : undefined } };
}
