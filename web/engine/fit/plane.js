// Two classes in the plane of two predictors, and the contours of a model's probability there.
import { contourSteps, predictSteps } from '../../core/stepwise.js';
import { evenly } from '../drawing/evenly.js';
import { paddedRange } from '../drawing/range.js';
import { planeNames, THRESHOLDS } from '../model/classes.js';
import { attempt } from '../model/facts.js';
import { columnNamed, drawnRows, pickRows, tableAt, typicalValues } from '../model/rows.js';
import { shapeOf } from '../model/shape.js';
import { classesOf } from './classes.js';

/** @import { Range } from '../drawing/range.js' */
/** @import { ResultOf, Work } from '../work/work.js' */

/** @typedef {NonNullable<ResultOf<typeof planeOf>>} Plane */
/** @typedef {ResultOf<typeof surfaceOf>} Surface */
/** @typedef {{ zoom?: { x: Range, y: Range }, reach?: number[], side?: number }} PlaneOptions */

/** The shading deepens at each of these probabilities, away from one half. */
const SHADES = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
const SIDE = 91;

/** @param {number} probability */
const logOddsOf = (probability) => Math.log(probability / (1 - probability));

/**
 * The `points` to draw, and a `grid` whose `rows` can be predicted for. It needs a fit only to hold
 * further predictors still. Nothing unless the formula has two classes and two scaled predictors.
 * @param {Work} work
 * @param {PlaneOptions} [options] `reach` is a place that the axes must include.
 */
export function* planeOf(work, { zoom, reach = [], side = SIDE } = {}) {
  const table = yield* work.table();
  const shape = yield* shapeOf(work);
  const names = planeNames(shape, table.columns);
  if (!names) return undefined;
  const { value: model } = yield* attempt(work.model());
  const { rows, sampled } = yield* drawnRows(work, names[0], names[1], shape.columns);
  const needed = shape.columns.map((name) => ({ name }));
  const picked = pickRows(table, rows, needed);
  const classes = yield* classesOf(work, picked, model);
  if (!classes) return undefined;

  const roleOf = yield* work.roles();
  const roles = rows.map((row, i) => {
    const role = roleOf(row);
    const isLeftOut = role === 'excluded' || role === 'filtered';
    return !isLeftOut && Number.isNaN(classes.values[i]) ? 'unused' : role;
  });
  const [x, y] = names.map((name) => columnNamed(picked, name).values);
  const ranges = [x, y].map((values, k) => paddedRange([values, reach.slice(k, k + 1)]));
  const [across, up] = (zoom ? [zoom.x, zoom.y] : ranges).map((range) => evenly(...range, side));
  const moving = [
    { name: names[0], value: Float64Array.from({ length: side ** 2 }, (_, i) => across[i % side]) },
    {
      name: names[1],
      value: Float64Array.from({ length: side ** 2 }, (_, i) => up[Math.floor(i / side)]),
    },
  ];
  const held = model
    ? (yield* typicalValues(work)).filter(({ name }) => !names.includes(name))
    : [];
  const { outcome, values } = classes;
  return {
    points: { names, ranges, x, y, classes: values, outcome, rows, roles, sampled, held },
    grid: { x: across, y: up, rows: tableAt(table, side ** 2, [...held, ...moving]) },
  };
}

/**
 * The `shades`, each the region with at least its probability, and a boundary for each threshold.
 * The log-odds are nearly linear between two nodes, where the probability may leap from 0 to 1.
 * @param {Plane['grid']} grid
 * @param {Float64Array} logOdds for each of its rows
 * @param {readonly number[]} [thresholds]
 */
export function* surfaceOf({ x, y }, logOdds, thresholds = [0.5]) {
  const grid = { x, y, heights: logOdds };
  const levels = [-Number.MAX_VALUE, ...SHADES.map(logOddsOf)];
  const [whole, ...regions] = yield* contourSteps(grid, levels, { closed: true });
  return {
    /** Where the model has a value at all. */
    whole,
    shades: regions.map((region, k) => ({ ...region, probability: SHADES[k] })),
    boundaries: yield* contourSteps(grid, thresholds.map(logOddsOf)),
  };
}

/**
 * The points, and the surface of the lab's model if it can be fitted.
 * @param {Work} work
 * @param {PlaneOptions} options
 */
export function* plotPlane(work, options) {
  const plane = yield* planeOf(work, options);
  if (!plane) return null;
  const { value: model } = yield* attempt(work.model());
  const logOdds =
    model && (yield* predictSteps(model, plane.grid.rows, { strict: false, scale: 'link' }));
  return {
    points: plane.points,
    surface: logOdds && (yield* surfaceOf(plane.grid, logOdds, THRESHOLDS)),
  };
}
