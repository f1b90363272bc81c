// The response of each row, as the formula writes it, and whether the row is fitted.
import { expressionSteps, partialResidualSteps } from '../../core/stepwise.js';
import { columnNamed } from './rows.js';

/** @import { Work } from '../work/work.js' */

/**
 * 0 for each row that has no weight in the fit: it is excluded, held out, or lacks its uncertainty.
 * 1 for the others. Nothing if every row counts.
 * @param {Work} work
 * @returns {import('../work/work.js').TaskSteps<Float64Array | undefined>}
 */
export function* rowWeights(work) {
  const marks = yield* work.trainingRows();
  const sigmas = yield* work.uncertainties('sigma');
  if (!sigmas) return marks;
  const ofX = yield* work.uncertainties('sigmaX');
  return sigmas.map((sigma, row) =>
    Number.isFinite(sigma + (ofX?.[row] ?? 0)) ? (marks?.[row] ?? 1) : 0,
  );
}

/**
 * Such as log(y), or 0 and 1 for two levels, in each row of any table that has its columns.
 * @param {Work} work
 * @param {import('../../core/base/types.js').Table} table
 */
export function* responseValues(work, table) {
  const model = yield* work.model();
  const { text, transformed, levels } = model.response;
  if (levels) return (yield* partialResidualSteps(model, table)).response;
  return transformed ? yield* expressionSteps(table, text) : columnNamed(table, text).values;
}
