// The Explore view's task for the columns' summaries.
import { statisticsSteps, tallySteps } from '../../core/stepwise.js';
import { binsFor } from '../drawing/bins.js';
import { forEach, rowsInUse } from './in-use.js';

/** @import { ResultOf, Work } from '../work/work.js' */

/** @typedef {ResultOf<typeof summariseColumns>['columns'][number]} ColumnSummary */

const MOST_BARS = 10;

/**
 * The levels that have rows, in their own order. Of many, only the commonest.
 * @param {Float64Array} codes
 * @param {string[]} levels
 */
function* countLevels(codes, levels) {
  const { n, missing, counts } = yield* tallySteps(codes, levels.length);
  const present = [...counts.keys()].filter((code) => counts[code] > 0);
  if (present.length > MOST_BARS) present.sort((a, b) => counts[b] - counts[a]);
  const bars = present
    .slice(0, MOST_BARS)
    .map((code) => ({ level: levels[code], count: counts[code] }));
  return { n, missing, bars, levelCount: present.length };
}

/**
 * @param {Work} work
 * @param {number[]} indices of the columns that are in view
 */
export function* summariseColumns(work, indices) {
  const { table, rowCount, valuesOf, keep } = yield* rowsInUse(work);
  const wanted = indices.flatMap((index) => table.columns[index] ?? []);
  const columns = yield* forEach(wanted, function* (column) {
    const { name, levels } = column;
    const bins = binsFor(rowCount);
    return {
      name,
      category:
        levels && (yield* keep([column], 'levels', () => countLevels(valuesOf(column), levels))),
      numbers: levels
        ? undefined
        : yield* keep([column], 'statistics', () => statisticsSteps(valuesOf(column), { bins })),
    };
  });
  return { columns, rowCount };
}
