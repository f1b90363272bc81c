// The response of each row, as the formula writes it, and whether the row is fitted.
import { fitSteps, openData, predictSteps } from '../../core/stepwise.js';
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
 * The core works out log(y) or a / b as the prediction of a model whose one term it is.
 * @param {Work} work
 * @param {import('../../core/types.js').Table} table
 */
export function* responseValues(work, table) {
  const { text, transformed } = (yield* work.model()).response;
  if (!transformed) return columnNamed(table, text).values;
  const echo = yield* work.memory.keep('response', work.modelKey, function* () {
    // Rows that the model leaves out for a missing input may be outside the response's domain.
    const all = yield* work.table();
    const fitted = yield* predictSteps(yield* work.model(), all, { strict: false });
    const given = yield* rowWeights(work);
    const weights = fitted.map((value, row) => (Number.isNaN(value) ? 0 : (given?.[row] ?? 1)));
    return yield* fitSteps(all, `-(${text}) ~ 0 + I(${text})`, { weights });
  });
  return yield* predictSteps(echo, table, { strict: false, coefficients: [1] });
}
