// The engine's tasks for the Fit view's other charts.

import { evaluateSteps, structureOf } from '../../core/stepwise.js';
import { paddedRange } from '../drawing/range.js';
import { responseValues, rowWeights } from '../model/response.js';
import {
  columnNamed,
  drawnRows,
  pickRows,
  predictOnDataScale,
  tableAt,
  typicalValues,
} from '../model/rows.js';
import { shapeOf } from '../model/shape.js';
import { effectCurves, span } from './curves.js';

/** @import { Work } from '../work/work.js' */

/** @typedef {import('../work/work.js').ResultOf<typeof plotActual>} Cloud */

const MOST_GROUPS = 6;
const POINTS_IN_AN_EFFECT = 200;

/**
 * The rows to draw, with their responses, their predictions and their groups.
 * @param {Work} work
 */
function* sampleRows(work) {
  const table = yield* work.table();
  const model = yield* work.model();
  const { response, predictors } = model;
  const shape = yield* shapeOf(work);
  const yName = response.column ?? shape.response.column;
  const { rows, sampled } = yield* drawnRows(work, shape.x?.column ?? yName, yName);
  const points = pickRows(table, rows, structureOf(model).columns);
  const weights = yield* work.memory.keep('row-weights', work.modelKey, () => rowWeights(work));
  const by = predictors.find(({ name }) => name === shape.group?.column);
  /** @type {(string | number)[]} */
  const all = by ? (by.levels ?? by.values ?? [Number(by.min), Number(by.max)]) : [];
  const levels = all.length > MOST_GROUPS ? [] : all;
  const column = by && columnNamed(points, by.name);
  const cloud = {
    rows,
    sampled,
    label: response.column ?? response.text,
    y: response.column ? columnNamed(points, yName).values : yield* responseValues(work, points),
    fitted: predictOnDataScale(model, points),
    unused: rows.map((row) => weights !== undefined && !(weights[row] > 0)),
    groups: levels.map((level) => (typeof level === 'number' ? `${by?.name} = ${level}` : level)),
    group: rows.map((_, i) =>
      column
        ? Math.max(0, levels.indexOf(column.levels?.[column.values[i]] ?? column.values[i]))
        : 0,
    ),
  };
  const settings = by && levels.length ? levels.map((value) => [{ name: by.name, value }]) : [[]];
  return { model, points, cloud, settings };
}

/** @param {Work} work */
export function* plotActual(work) {
  return (yield* sampleRows(work)).cloud;
}

/**
 * The points, and for each group the heights of its surface on a square grid.
 * @param {Work} work
 * @param {string[]} names of the two predictors on the floor
 */
export function* plotSpace(work, names) {
  const { model, points, cloud, settings } = yield* sampleRows(work);
  const floor = names.flatMap((name) => model.predictors.filter((other) => other.name === name));
  if (floor.length < 2) return undefined;
  const flat =
    model.method.kind !== 'curve' &&
    !model.response.transformed &&
    model.terms.length <= model.predictors.length + 1;
  const [across, along] = floor.map((predictor) => span(predictor, flat ? 8 : 20));
  const side = across.length;
  const grid = [
    (/** @type {number} */ i) => across[i % side],
    (/** @type {number} */ i) => along[Math.floor(i / side)],
  ].map((place, j) => ({
    name: names[j],
    value: Float64Array.from({ length: side * side }, (_, i) => place(i)),
  }));
  const typical = yield* typicalValues(work);
  return {
    ...cloud,
    names,
    floor: names.map((name) => columnNamed(points, name).values),
    side,
    grid: grid.map(({ value }) => value),
    surfaces: settings.map((group) =>
      predictOnDataScale(model, tableAt(points, side * side, [...typical, ...group, ...grid])),
    ),
    held: typical.filter(({ name }) => !names.includes(name) && name !== settings[0][0]?.name),
  };
}

/**
 * Each curve, with the partial residuals about it: the curve at a row's value, plus its residual.
 * @param {Work} work
 * @param {import('./curves.js').Wishes} wishes
 */
export function* plotEffects(work, wishes) {
  const { model, points, cloud } = yield* sampleRows(work);
  const table = yield* work.table();
  const predictors = [];
  for (const predictor of model.predictors) {
    // A 0/1 column is held at one or the other.
    const { distinct } = yield* work.summary(columnNamed(table, predictor.name));
    const twoValued = !predictor.levels && !predictor.values && distinct?.length === 2;
    predictors.push(
      twoValued ? { ...predictor, values: distinct.toSorted((a, b) => a - b) } : predictor,
    );
  }
  const typical = (yield* typicalValues(work)).map(({ value }) => value);
  const { along, shown } = effectCurves(model, typical, wishes, predictors);
  const usable = [...cloud.rows.keys()].filter((i) => !cloud.unused[i]);
  const stride = Math.ceil(usable.length / POINTS_IN_AN_EFFECT);
  const picked = usable.filter((_, place) => place % stride === 0);
  // Residuals add up only on the scale that was fitted, so a transformed response gets none.
  const clouds =
    model.response.transformed && model.response.column
      ? []
      : shown.effects.map(({ predictor: { name, levels } }) => {
          const { values, levels: own = [] } = columnNamed(points, name);
          const x = Float64Array.from(picked, (i) => levels?.indexOf(own[values[i]]) ?? values[i]);
          const y = along(name, x).map(
            (value, k) => value + cloud.y[picked[k]] - cloud.fitted[picked[k]],
          );
          return { x, y };
        });
  return { ...shown, clouds };
}

/**
 * What is needed to draw a line by hand: the points, and where its two handles stand.
 * @param {Work} work
 */
export function* plotGuess(work) {
  const { model, points, cloud } = yield* sampleRows(work);
  const [predictor] = model.predictors;
  const used = (/** @type {unknown} */ _, /** @type {number} */ i) => !cloud.unused[i];
  const y = cloud.y.filter(used);
  const [low, high] = paddedRange([y]);
  const margin = 0.15 * (high - low);
  const places = span(predictor, 8);
  return {
    name: predictor.name,
    label: cloud.label,
    x: columnNamed(points, predictor.name).values.filter(used),
    y,
    handles: [places[1], places[7]],
    range: /** @type {[number, number]} */ ([low - margin, high + margin]),
  };
}

/**
 * The error of a line on all the rows fitted.
 * @param {Work} work
 * @param {number[]} coefficients its intercept and slope
 */
export function* scoreGuess(work, coefficients) {
  const options = { coefficients, weights: yield* work.weights() };
  return (yield* evaluateSteps(yield* work.model(), yield* work.table(), options)).mse;
}
