// A model's prediction along each predictor, with the others held still.
import { predictOnDataScale, tableAt } from '../model/rows.js';

/** @import { Model } from '../../core/model/model.js' */
/** @import { Table } from '../../core/base/types.js' */

/** @typedef {{ name: string, value: number | string }} Held */
/** @typedef {{ held: any[], page: number }} Wishes `held` is pairs of a name and a value. */

const EFFECTS_ON_A_PAGE = 6;
const CURVE_STEPS = 80;

/**
 * @param {import('../../core/base/types.js').Variable} predictor
 * @param {number} steps
 */
export const span = ({ min = 0, max = 1 }, steps) =>
  Float64Array.from({ length: steps + 1 }, (_, i) => min + ((max - min) * i) / steps);

/**
 * @param {Model} model
 * @param {Held['value'][]} typical a value for each predictor, in their order
 * @param {Wishes} wishes
 */
export function effectCurves(model, typical, wishes, predictors = model.predictors) {
  const held = predictors.map(({ name, levels, values }, j) => {
    const wish = wishes.held.find((pair) => pair?.[0] === name)?.[1];
    /** @type {unknown[] | undefined} */
    const choices = levels ?? values;
    const possible = choices ? choices.includes(wish) : Number.isFinite(wish);
    return possible
      ? { name, value: /** @type {Held['value']} */ (wish) }
      : { name, value: (levels ?? values)?.[0] ?? typical[j] };
  });
  const columns = predictors.map(({ name, type, levels }) => ({ name, type, levels }));
  const schema = /** @type {Table} */ ({ columns });
  /** @type {(name: string, value: Float64Array) => Float64Array} */
  const along = (name, value) =>
    predictOnDataScale(model, tableAt(schema, value.length, [...held, { name, value }]));

  const wanted = EFFECTS_ON_A_PAGE * Math.floor(wishes.page);
  const first = predictors[wanted] ? wanted : 0;
  const effects = predictors.slice(first, first + EFFECTS_ON_A_PAGE).map((predictor, j) => {
    const choices = predictor.levels?.map((_, code) => code) ?? predictor.values;
    const x = choices ? Float64Array.from(choices) : span(predictor, CURVE_STEPS);
    return { predictor, at: held[first + j].value, x, y: along(predictor.name, x) };
  });
  const [prediction] = predictOnDataScale(model, tableAt(schema, 1, held));
  const label = model.response.column ?? model.response.text;
  return { along, shown: { effects, held, first, size: EFFECTS_ON_A_PAGE, prediction, label } };
}
