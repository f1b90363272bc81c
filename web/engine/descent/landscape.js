// The loss that the lab's descents go down, and the scaled columns that it is made of.
import { landscapeSteps, startRun } from '../../core/stepwise.js';
import { shapeOf } from '../model/shape.js';

/** @import { Work } from '../work/work.js' */
/** @import { Recipe } from '../../lab/views/descent/settings.js' */

const MOST_SCALED_COLUMNS = 30;

/**
 * The table as the fit sees it. A descent has no row weights, so rows that the fit leaves out lose
 * a cell of the response instead.
 * @param {Work} work
 */
function* fittedRows(work) {
  const table = yield* work.table();
  const weights = yield* work.weights();
  if (!(weights instanceof Float64Array)) return table;
  const model = yield* work.model();
  const { response } = yield* shapeOf(work);
  const name = model.response.column ?? response.column;
  const columns = table.columns.map((column) =>
    column.name === name
      ? {
          ...column,
          values: column.values.map((value, row) => (weights[row] ? value : Number.NaN)),
        }
      : column,
  );
  return { ...table, columns };
}

/**
 * @param {Work} work
 * @param {Partial<Recipe>} recipe
 */
export function* newRun(work, { scaling, start, ...options }) {
  const landscape = yield* work.memory.keep(`landscape ${scaling}`, work.modelKey, function* () {
    return yield* landscapeSteps(yield* fittedRows(work), work.inputs.formula, { scaling });
  });
  // A start that was chosen for another formula does not apply.
  const stale = Array.isArray(start) && start.length !== landscape.scales.length;
  return startRun(landscape, { ...options, start: stale ? 'zeros' : start });
}

/**
 * A scaled column is what the model predicts with a weight of 1 on it and 0 on the others.
 * @param {import('../../core/descent/run.js').Run} run
 * @param {import('../../core/types.js').Table} rows
 */
export const scaledColumns = (run, rows) =>
  run.terms.slice(0, MOST_SCALED_COLUMNS).flatMap((term, j) => {
    if (term === '(Intercept)') return [];
    const weights = run.terms.map((_, k) => Number(k === j));
    return [{ term, values: run.at(weights).predict(rows, { strict: false }) }];
  });
