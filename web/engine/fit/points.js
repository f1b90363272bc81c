// The rows that a chart of the fit draws, and the part that each has in the fit.
import { partialResidualSteps, structureOf } from '../../core/stepwise.js';
import { attempt } from '../model/facts.js';
import { columnNamed, drawnRows, pickRows } from '../model/rows.js';
import { shapeOf } from '../model/shape.js';
import { classesOf } from './classes.js';

/** @import { Model } from '../../core/index.js' */
/** @import { ResultOf, Work } from '../work/work.js' */

/** @typedef {ResultOf<typeof plotActual>} Cloud */

/** More colours than these cannot be told apart where the points of all groups mingle. */
const MOST_GROUPS = 6;

/**
 * @param {Work} work
 * @param {Model | undefined} model without one, there are only the points
 * @param {number} [mostGroups]
 * @param {number} [selected] a row to draw, even if the sample lacks it
 */
export function* drawnPoints(work, model, mostGroups = MOST_GROUPS, selected = undefined) {
  const table = yield* work.table();
  const shape = yield* shapeOf(work);
  const xName = (shape.x ?? shape.group)?.column;
  const named = model ? model.response.column : shape.response.column;
  const someY = named ?? shape.response.column;
  const { rows, sampled } = yield* drawnRows(
    work,
    xName ?? someY,
    someY,
    model ? undefined : shape.columns,
    selected,
  );
  const columns = model ? structureOf(model).columns : shape.columns.map((name) => ({ name }));
  const points = pickRows(table, rows, columns);
  const classifies = (yield* attempt(work.kind())).value?.can.classify;
  const { outcome, values: classes } =
    (classifies && (yield* classesOf(work, points, model))) || {};
  const yName = outcome && !outcome.cells ? null : named;
  const none = new Float64Array(rows.length).fill(Number.NaN);
  const {
    response = none,
    fitted = none,
    residuals = none,
  } = model ? yield* partialResidualSteps(model, points) : {};

  const { fitOptions } = work.inputs;
  const sigmas = model && (yield* work.uncertainties('sigma'));
  const sigma = sigmas && { name: String(fitOptions.sigma), values: sigmas };
  const roleOf = yield* work.roles();
  const by = model?.predictors.find(({ name }) => name === shape.group?.column);
  /** @type {(number | string)[]} A 0/1 column has no levels, but its two ends serve. */
  const all = by ? (by.levels ?? by.values ?? [...new Set([by.min ?? 0, by.max ?? 0])]) : [];
  const column = by && all.length <= mostGroups ? columnNamed(points, by.name) : undefined;
  const levels = column ? all : [null];
  const group = rows.map((_, i) =>
    column ? all.indexOf(column.levels?.[column.values[i]] ?? column.values[i]) : 0,
  );
  const roles = rows.map((row, i) => {
    const role = roleOf(row);
    if (role === 'excluded' || role === 'filtered') return role;
    if (group[i] < 0 || Number.isNaN(sigma?.values[row])) return 'unused';
    return role;
  });
  // Far from the rows in use a curve may be huge, and must not stretch the chart.
  roles.forEach((role, i) => {
    if (role === 'filtered') fitted[i] = residuals[i] = Number.NaN;
  });
  const cloud = {
    ...{ rows, sampled, roles, group, yName, outcome },
    // A response such as a / b has no column to be drawn on, so it is drawn as it is written.
    y: classes ?? (yName ? columnNamed(points, yName).values : response),
    fitted: yName && model?.response.transformed ? model.backTransform(fitted) : fitted,
    /** On the scale of the response as it is written. */
    residuals,
    yLabel: yName ?? model?.response.text ?? '',
    groupName: column?.name,
    groupLevels: levels,
  };
  /** For each group, the input that puts a made-up row in it. */
  const groupInputs = levels.map((value) =>
    column && value !== null ? [{ name: column.name, value }] : [],
  );
  return { shape, xName, points, sigma, cloud, groupInputs };
}

/** @param {Work} work */
export function* plotActual(work) {
  return (yield* drawnPoints(work, yield* work.model())).cloud;
}
