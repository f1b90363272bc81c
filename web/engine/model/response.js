// The response of each row, as the formula writes it, and whether the row is fitted.
import { expressionSteps, openData } from '../../core/stepwise.js';
import { weightColumns } from '../../core/weights.js';
import { columnNamed } from './rows.js';

/** @import { Work } from '../work/work.js' */

/**
 * The weight of each row, if they differ. An excluded or held-out row has 0.
 * @param {Work} work
 * @returns {import('../work/work.js').TaskSteps<Float64Array | undefined>}
 */
export function* rowWeights(work) {
  return weightColumns(openData(yield* work.table()), yield* work.weights())[0];
}

/**
 * Such as log(y), in each row of any table that has its columns.
 * @param {Work} work
 * @param {import('../../core/types.js').Table} table
 */
export function* responseValues(work, table) {
  const { text, transformed } = (yield* work.model()).response;
  return transformed ? yield* expressionSteps(table, text) : columnNamed(table, text).values;
}
