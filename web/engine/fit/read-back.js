// Predict, run backwards: the x at which the fit gives a reading.
import { expressionSteps, invertSteps, uncertaintySteps } from '../../core/stepwise.js';
import { attempt } from '../model/facts.js';
import { columnNamed, typicalValues } from '../model/rows.js';
import { shapeOf } from '../model/shape.js';
import { readTyped } from '../work/typed.js';
import { resolveInputs } from './inputs.js';
import { drawnPoints } from './points.js';

/** @import { ResultOf, Work } from '../work/work.js' */

/** @typedef {NonNullable<ResultOf<typeof readBack>>} ReadBack */

/**
 * A σ that comes from other columns says nothing of a new reading, which takes that of the fitted
 * point that is nearest to it. The core works out the others.
 * @param {Work} work
 * @param {string} name of the response's column
 * @param {number} reading
 */
function* borrowedSigma(work, name, reading) {
  const stated = work.inputs.fitOptions.sigma;
  if (!stated || (yield* attempt(uncertaintySteps({ [name]: [reading] }, stated))).value)
    return undefined;
  const { cloud, sigma } = yield* drawnPoints(work, yield* work.model());
  const distance = (/** @type {number} */ i) => Math.abs(cloud.y[i] - reading);
  const fitted = [...cloud.rows.keys()].filter((i) => cloud.roles[i] === 'fitted');
  const [nearest] = fitted.sort((a, b) => distance(a) - distance(b));
  return sigma?.values[cloud.rows[nearest]];
}

/**
 * Nothing until there is a reading. Other predictors are as in `inputs`, or else typical.
 * @param {Work} work
 * @param {{ reading: string, readings: number, sigma?: number, inputs: readonly unknown[], robust?: boolean }} request
 *   The `reading` is of the response's column, and `sigma` is the uncertainty of one.
 */
export function* readBack(work, { reading, readings, sigma: given, inputs, robust }) {
  const model = yield* work.model();
  const { response, predictors } = model;
  const { x } = yield* shapeOf(work);
  const column = columnNamed(yield* work.table(), response.column ?? '');
  const along = predictors.find(({ name }) => name === x?.column);
  if (!column || !along || !reading.trim()) return null;
  const { value, refusal } = readTyped(column, reading);
  const borrowed =
    given || value === undefined ? undefined : yield* borrowedSigma(work, column.name, value);
  const sigma = given ?? borrowed;
  const typical = (yield* typicalValues(work)).map(({ value }) => value);
  const held = resolveInputs(predictors, typical, inputs).filter(({ name }) => name !== along.name);
  const at = Object.fromEntries(held.map(({ name, value }) => [name, value]));

  /** @param {number} value */
  function* solve(value) {
    const row = { [column.name]: [value] };
    const [y] = response.transformed ? yield* expressionSteps(row, response.text) : [value];
    return Number.isFinite(y) ? yield* invertSteps(model, y, { readings, sigma, at, robust }) : [];
  }
  const { value: solutions, reason } = value === undefined ? {} : yield* attempt(solve(value));
  return { value, refusal, solutions, reason, held, along, borrowed };
}
