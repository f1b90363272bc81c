// Box plots of the response at each level of a category, from all the rows fitted.
import { statisticsSteps, structureOf, tallySteps } from '../../core/stepwise.js';
import { responseValues, rowWeights } from '../model/response.js';
import { columnNamed } from '../model/rows.js';

/** @import { Work } from '../work/work.js' */

/** More would be too narrow to read. */
const MOST_BOXES = 60;

/**
 * The place along the axis of each row that is fitted, and NaN for the others.
 * @param {Work} work
 * @param {string} name
 * @param {number[]} [values] the levels of a column of numbers
 */
function* placesOf(work, name, values) {
  const table = yield* work.table();
  const weights = yield* rowWeights(work);
  const needed = structureOf(yield* work.model()).columns.map(
    (column) => columnNamed(table, column.name).values,
  );
  const places = values && new Map(values.map((value, place) => [value, place]));
  return columnNamed(table, name).values.map((value, row) => {
    const isFitted = weights?.[row] !== 0 && needed.every((cells) => !Number.isNaN(cells[row]));
    return isFitted ? (places ? (places.get(value) ?? Number.NaN) : value) : Number.NaN;
  });
}

/**
 * @param {Work} work
 * @param {string} name of the category
 * @param {number} count of its levels
 * @param {number[]} [values] which those are, if it is a column of numbers
 */
export function* boxesOf(work, name, count, values) {
  if (count > MOST_BOXES) return undefined;
  return yield* work.memory.keep('boxes', work.modelKey, function* () {
    const table = yield* work.table();
    const { column } = (yield* work.model()).response;
    const y = column ? columnNamed(table, column).values : yield* responseValues(work, table);
    const places = yield* placesOf(work, name, values);
    const { counts } = yield* tallySteps(places, count);
    const groups = Array.from(counts, (size) => ({ values: new Float64Array(size), filled: 0 }));
    for (let row = 0; row < places.length; row++) {
      if (Number.isNaN(places[row])) continue;
      const group = groups[places[row]];
      group.values[group.filled++] = y[row];
    }
    const boxes = [];
    for (const [place, { values }] of groups.entries()) {
      if (values.length)
        boxes.push({ place, ...(yield* statisticsSteps(values, { whiskers: true })) });
    }
    return boxes;
  });
}
