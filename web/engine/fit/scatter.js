// The engine's tasks for the Fit view.

import { fit } from '../../core/index.js';
import {
  findColumn,
  inferenceSteps,
  intervalSteps,
  normalEquationSteps,
  openData,
  structureOf,
} from '../../core/stepwise.js';
import { paddedRange } from '../drawing/range.js';
import { attempt } from '../model/facts.js';
import {
  columnNamed,
  drawnRows,
  pickRows,
  predictOnDataScale,
  tableAt,
  typicalValues,
} from '../model/rows.js';
import { shapeOf } from '../model/shape.js';
import { Work } from '../work/work.js';

export * from './parameters.js';

/** @import { Model } from '../../core/model/model.js' */
/** @import { Table } from '../../core/base/types.js' */
/** @import { Range } from '../drawing/range.js' */
/** @import { Setting } from '../model/rows.js' */

/** @typedef {import('../work/work.js').ResultOf<typeof plotFit>} Plot */

const CURVE_POINTS = 160;
const MOST_GROUPS = 12;

/**
 * Evenly spaced on the axis.
 * @param {Range} range
 * @param {boolean} log
 * @param {number} steps
 */
const spread = ([from, to], log, steps) =>
  Float64Array.from({ length: steps + 1 }, (_, i) =>
    log ? from * (to / from) ** (i / steps) : from + ((to - from) * i) / steps,
  );

/**
 * The 95% intervals at these rows, on the scale of the response's column. With uncertainties there
 * is none for a new row, since its own uncertainty is not known.
 * @param {Model} model
 * @param {Table} table
 */
function* intervalsAt(model, table) {
  const { fit, confidence, prediction } = yield* intervalSteps(model, table, {
    strict: false,
  });
  /** @param {typeof confidence} band */
  function onDataScale(band) {
    if (!model.response.transformed || !model.response.column) return band;
    const [one, middle, other] = [band.lower, fit, band.upper].map((values) =>
      model.backTransform(values),
    );
    // 1/y turns an interval round, and tears one that holds 0.
    /** @param {(a: number, b: number) => number} choose */
    const end = (choose) =>
      middle.map((y, i) =>
        (one[i] - y) * (other[i] - y) <= 0 ? choose(one[i], other[i]) : Number.NaN,
      );
    return { lower: end(Math.min), upper: end(Math.max) };
  }
  return {
    confidence: onDataScale(confidence),
    prediction: prediction ? onDataScale(prediction) : undefined,
  };
}

/**
 * @typedef {object} PlotView
 * @property {Range | null} range The part of x that is shown, if it is zoomed.
 * @property {number | null} reach An x to include otherwise.
 * @property {boolean} [bands]
 * @property {boolean} [logX]
 * @property {boolean} [logY]
 * @property {number[]} [tried] Parameters for a second curve.
 * @property {string} [instead] A formula whose points to give, without its curve.
 */

/**
 * The points, and a curve for each group with any other predictors held at typical values.
 * @param {Work} given
 * @param {PlotView} view
 */
export function* plotFit(given, { range, reach, bands, tried, instead, ...wanted }) {
  const work = instead
    ? new Work(given.memory, { ...given.inputs, formula: instead, fitOptions: {} })
    : given;
  const table = yield* work.table();
  const model = yield* work.model();
  const shape = yield* shapeOf(work);
  const { response, predictors } = model;
  const xName = (shape.x ?? shape.group)?.column;
  const yName = response.column ?? shape.response.column;
  const { rows, sampled } = yield* drawnRows(work, xName ?? yName, yName);
  const points = pickRows(table, rows, structureOf(model).columns);
  // A response such as a / b has no column to be drawn on, so it is drawn as it is written.
  const y = response.column
    ? columnNamed(points, yName).values
    : Float64Array.from(
        fit(points, `${shape.response.text} ~ 1`).normalEquations({ rows: rows.length }).response,
      );
  const xColumn = xName === undefined ? undefined : columnNamed(points, xName);
  const x = xColumn?.values ?? Float64Array.from(rows, (row) => row + 1);
  /** @type {(values: Float64Array, column?: import('../../core/base/types.js').Column) => boolean} */
  const takesLog = (values, column) =>
    (column?.type ?? 'number') === 'number' && values.some((value) => value > 0);
  const logX = Boolean(wanted.logX) && takesLog(x, xColumn);
  const logY = Boolean(wanted.logY) && takesLog(y, columnNamed(points, yName));
  const whole = xColumn?.levels ? [-0.3, xColumn.levels.length - 0.7] : [reach ?? Number.NaN];
  const shown = range && (range[0] > 0 || !logX) ? range : paddedRange([x, whole], logX);
  // A sine may swing many times across the chart, which a polynomial cannot.
  const steps = model.method.kind === 'curve' ? 5 * CURVE_POINTS : CURVE_POINTS;

  const typical = yield* typicalValues(work);
  const by = predictors.find(({ name }) => name === shape.group?.column);
  const byColumn = by && columnNamed(points, by.name);
  /** @type {(number | string)[]} */
  const levels = by?.levels ?? by?.values ?? (by ? [Number(by.min), Number(by.max)] : []);
  const coloured = byColumn && levels.length <= MOST_GROUPS;
  const { excluded } = work.inputs.edits;

  /**
   * @param {Setting[]} settings
   * @param {Range} span
   */
  function along(settings, span) {
    const grid = spread(span, logX, steps);
    const moving = shape.x ? [{ name: shape.x.column, value: grid }] : [];
    return { grid, at: tableAt(table, grid.length, [...typical, ...settings, ...moving]) };
  }
  /** @type {(line: ReturnType<typeof along>, coefficients?: number[]) => { x: Float64Array, y: Float64Array }} */
  const curve = ({ grid, at }, coefficients) => ({
    x: grid,
    y: predictOnDataScale(model, at, coefficients),
  });

  const left = new Set(excluded);
  const isTest = yield* work.heldOut();
  const groups = [];
  for (const level of coloured ? levels : [null]) {
    const settings = by && level !== null ? [{ name: by.name, value: level }] : [];
    const code = typeof level === 'string' ? byColumn?.levels?.indexOf(level) : level;
    const members = [...rows.keys()].filter((i) => level === null || byColumn?.values[i] === code);
    const own = members.filter((i) => !left.has(rows[i]) && !isTest?.[rows[i]]).map((i) => x[i]);
    /** @type {Range} */
    const bar = by ? [Number(code) - 0.3, Number(code) + 0.3] : shown;
    /** @type {Range} */
    const inside = shape.x
      ? [Math.max(shown[0], Math.min(...own)), Math.min(shown[1], Math.max(...own))]
      : bar;
    const full = !instead && (shape.x || coloured || !by) && along(settings, shape.x ? shown : bar);
    const solid = full && inside[0] < inside[1] && along(settings, inside);
    // Several groups' bands would cover each other beyond their own data.
    const banded = bands && (coloured ? solid : full);
    groups.push({
      level,
      members,
      curve: solid ? curve(solid) : null,
      beyond: full && shape.x ? curve(full) : null,
      tried: full && tried?.length === model.terms.length ? curve(full, tried) : null,
      bands: banded ? { x: banded.grid, ...(yield* attempt(intervalsAt(model, banded.at))) } : null,
    });
  }
  const sigmaName = work.inputs.fitOptions.sigma;
  const sigma = sigmaName ? findColumn(openData(table), sigmaName) : undefined;
  return {
    ...{ rows, x, y, groups, sampled, typical, logX, logY },
    fitted: instead ? new Float64Array() : predictOnDataScale(model, points),
    heldOut: isTest && rows.map((row) => isTest[row] === 1),
    // The uncertainties are of the response as written, so they have no place on another scale.
    errors:
      sigma && !(response.transformed && response.column)
        ? rows.map((row) => sigma.values[row])
        : undefined,
    sigma: sigma && { name: sigma.name, value: (yield* work.summary(sigma)).mean ?? 1 },
    range: shown,
    xName,
    yName: response.column,
    yLabel: response.column ?? response.text,
    levels: xColumn?.levels,
    groupName: coloured ? byColumn.name : undefined,
    movable: Boolean(shape.x && response.column),
    excluded,
  };
}

/**
 * @param {Work} work
 * @param {Setting[]} settings a predictor that is left out takes its typical value
 */
export function* predictOne(work, settings) {
  const model = yield* work.model();
  const all = [...(yield* typicalValues(work)), ...settings];
  const at = tableAt(yield* work.table(), 1, all);
  const [value] = model.predict(at);
  const onDataScale = model.response.column ? model.backTransform([value])[0] : value;
  const { value: intervals } = yield* attempt(intervalsAt(model, at));
  return { value, onDataScale, intervals, settings: all };
}

/**
 * @param {Work} work
 * @param {boolean} robust
 */
export function* inferCoefficients(work, robust) {
  return yield* attempt(inferenceSteps(yield* work.model(), { robust }));
}

/**
 * @param {Work} work
 * @param {{ rows: number }} shown
 */
export function* normalEquations(work, { rows }) {
  const model = yield* work.model();
  const { terms, coefficients, metrics } = model;
  const equations = yield* normalEquationSteps(model, Math.min(rows, metrics.n));
  return { ...equations, terms, coefficients, rowCount: metrics.n };
}
