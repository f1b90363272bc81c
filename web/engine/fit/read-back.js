// Predict, run backwards: the x at which the fit gives a reading.
import { expressionSteps, invertSteps } from '../../core/stepwise.js';
import { attempt } from '../model/facts.js';
import { columnNamed, typicalValues } from '../model/rows.js';
import { shapeOf } from '../model/shape.js';
import { readTyped } from '../work/typed.js';
import { resolveInputs } from './inputs.js';

/** @import { ResultOf, Work } from '../work/work.js' */

/** @typedef {NonNullable<ResultOf<typeof readBack>>} ReadBack */

/**
 * Nothing until there is a reading. Other predictors are as in `inputs`, or else typical.
 * @param {Work} work
 * @param {{ reading: string, readings: number, sigma?: number, inputs: readonly unknown[] }} request
 *   The `reading` is of the response's column, and `sigma` is the uncertainty of one.
 */
export function* readBack(work, { reading, readings, sigma, inputs }) {
  const model = yield* work.model();
  const { response, predictors } = model;
  const { x } = yield* shapeOf(work);
  const column = columnNamed(yield* work.table(), response.column ?? '');
  const along = predictors.find(({ name }) => name === x?.column);
  if (!column || !along || !reading.trim()) return null;
  const { value, refusal } = readTyped(column, reading);
  const typical = (yield* typicalValues(work)).map(({ value }) => value);
  const held = resolveInputs(predictors, typical, inputs).filter(({ name }) => name !== along.name);
  const at = Object.fromEntries(held.map(({ name, value }) => [name, value]));

  /** @param {number} value */
  function* solve(value) {
    const row = { [column.name]: [value] };
    const [y] = response.transformed ? yield* expressionSteps(row, response.text) : [value];
    return Number.isFinite(y) ? yield* invertSteps(model, y, { readings, sigma, at }) : [];
  }
  const { value: solutions, reason } = value === undefined ? {} : yield* attempt(solve(value));
  return { value, refusal, solutions, reason, held, along };
}
