// Only a curve's parameters can be locked or bounded, so a line or polynomial is written as one.
import { freeName } from '../model/presets.js';
import { columnNames } from '../model/rewrite.js';
import { shapeOf } from '../model/shape.js';
import { parameterNames } from './work-out.js';

/**
 * Its parameters keep the names that Work out knows them by.
 * @param {import('../work/work.js').Work} work whose model is a polynomial in one variable
 */
export function* writeAsCurve(work) {
  const { response, x, intercept } = yield* shapeOf(work);
  const columns = yield* columnNames(work);
  const summands = parameterNames(yield* work.model()).map((wish, j) => {
    const [name, power] = [freeName(wish, columns), intercept ? j : j + 1];
    return power ? `${name} * ${x?.text}${power > 1 ? `^${power}` : ''}` : name;
  });
  return `${response.text} ~ ${summands.join(' + ')}`;
}
