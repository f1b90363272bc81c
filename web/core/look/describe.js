// Each column of a table in a few numbers.
import { statisticsSteps, tallySteps } from '../../glue/describe.js';
import { complete } from '../../glue/steps.js';
import { openData } from '../base/data.js';
import { checkOptions } from '../base/options.js';

/** @import { Column, Data } from '../base/types.js' */
/** @import { Statistics } from '../../glue/describe.js' */

/**
 * A category has `levels`, and any other column the statistics.
 * @typedef {Pick<Column, 'name' | 'type'> & Pick<Statistics, 'n' | 'missing'> & Partial<Statistics>
 *   & { levels?: { level: string, count: number }[] }} Description
 */

/**
 * @param {Column} column
 * @returns {Description}
 */
function describeColumn({ name, type, values, levels = [] }) {
  if (type !== 'category') return { name, type, ...complete(statisticsSteps(values)) };
  const { n, missing, counts } = complete(tallySteps(values, levels.length));
  return {
    name,
    type,
    n,
    missing,
    levels: levels.map((level, code) => ({ level, count: counts[code] })),
  };
}

/**
 * For each column: how many values it has and lacks, and their mean, standard deviation and
 * quartiles, or the count of each level.
 * @param {Data} data
 * @param {Record<string, never>} [options] It takes none.
 * @returns {Description[]}
 */
export function describe(data, options = {}) {
  checkOptions(options, []);
  const { names, column } = openData(data);
  return names.map((_, index) => describeColumn(column(index)));
}
