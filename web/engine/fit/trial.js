// A curve with no parameters, such as y = 2 * x + 1, drawn and scored beside the fit.
import { columnsIn, expressionSteps, parseFormula, summarySteps } from '../../core/stepwise.js';
import { evenly } from '../drawing/evenly.js';
import { responseValues, rowWeights } from '../model/response.js';
import { tableAt, typicalValues } from '../model/rows.js';
import { shapeOf } from '../model/shape.js';

/** @import { Work } from '../work/work.js' */

const POINTS = 801;

/**
 * Its right side, if it gives what the model does, from columns that the model has.
 * @param {Work} work
 * @param {string} trial
 */
function* expressionOf(work, trial) {
  const model = yield* work.model();
  const names = (yield* work.table()).columns.map(({ name }) => name);
  const [own, fitted] = [trial, model.formula].map((text) => parseFormula(text, names));
  const sameResponse = model.response.transformed
    ? trial.slice(0, own.response.end) === model.formula.slice(0, fitted.response.end)
    : own.response.kind === 'column' && own.response.name === model.response.column;
  const isPredictor = (/** @type {string} */ name) =>
    model.predictors.some((one) => one.name === name);
  if (sameResponse && columnsIn(own.right).every(isPredictor)) return trial.slice(own.right.start);
}

/**
 * The mean squared error of the curve and of the fit, unweighted, on the fitted rows where both
 * have a value. Null if the curve does not suit the model.
 * @param {Work} work
 * @param {string} trial
 */
export function* scoreTrial(work, trial) {
  const expression = yield* expressionOf(work, trial);
  if (expression === undefined) return null;
  const table = yield* work.table();
  const model = yield* work.model();
  const values = {
    y: yield* responseValues(work, table),
    own: yield* expressionSteps(table, expression),
    fit: model.predict(table, { strict: false }),
    used: (yield* rowWeights(work)) ?? new Float64Array(table.rowCount).fill(1),
  };
  // A row that is not used is divided by 0, and so has no value.
  const own = yield* summarySteps(yield* expressionSteps(values, '(y - own)^2 / used + 0 * fit'));
  const fit = yield* summarySteps(yield* expressionSteps(values, '(y - fit)^2 / used + 0 * own'));
  return { mse: own.mean, best: fit.mean, skipped: model.metrics.n - own.count };
}

/**
 * The curve along the chart's x, with other predictors at their typical values.
 * @param {Work} work
 * @param {string | undefined} trial
 * @param {{ inView: [number, number], logX: boolean }} axis
 */
export function* traceTrial(work, trial, { inView: [from, to], logX }) {
  const expression = trial ? yield* expressionOf(work, trial) : undefined;
  if (expression === undefined) return undefined;
  const model = yield* work.model();
  const { x: along } = yield* shapeOf(work);
  const x = logX
    ? evenly(Math.log(from), Math.log(to), POINTS).map(Math.exp)
    : evenly(from, to, POINTS);
  const table = yield* work.table();
  const inputs = [
    ...(yield* typicalValues(work)),
    ...(along ? [{ name: along.column, value: x }] : []),
  ];
  // An expression such as 5 needs no column, but a table needs one to have rows.
  const y = yield* expressionSteps(
    inputs.length ? tableAt(table, POINTS, inputs) : { x },
    expression,
  );
  return { x, y: model.response.transformed && model.response.column ? model.backTransform(y) : y };
}
