// The core's calls for splits, cross-validation and made-up data.

import { allocateDoubles } from './errors.js';
import { passSchema } from './formula.js';
import { runJob } from './steps.js';

/** @import { Job } from './bridge.js' */
/** @import { Schema, Started } from './model.js' */
/** @import { Steps } from './steps.js' */

/**
 * @param {number} rowCount
 * @param {number} testCount
 * @param {number} seed
 * @param {{ values: Float64Array, count: number }} [classes] each to get its share of the test rows
 * @returns {Steps<Float64Array>} 1 for each test row, and 0 for the others
 */
export function* chooseTestRows(rowCount, testCount, seed, classes) {
  const isTest = allocateDoubles(rowCount);
  yield* runJob(
    (job) =>
      classes
        ? job.call('lw_stratified_split_start', rowCount, testCount, seed, classes.count)
        : job.call('lw_split_start', rowCount, testCount, seed),
    rowCount,
    classes ? [classes.values] : [],
    [isTest],
  );
  return isTest;
}

/**
 * @param {string} formula
 * @param {Record<'rows' | 'from' | 'to' | 'noise' | 'seed', number>} settings
 * @returns {Steps<{ response: string, x: Float64Array, y: Float64Array }>}
 */
export function* simulateRows(formula, { rows, from, to, noise, seed }) {
  const [x, y] = [allocateDoubles(rows), allocateDoubles(rows)];
  let response = '';
  /** @param {Job} job */
  function start(job) {
    const started = job.call('lw_simulate_start', formula, rows, from, to, noise, seed);
    response = started.response;
    return started;
  }
  yield* runJob(start, rows, [], [x, y]);
  return { response, x, y };
}

/**
 * @type {(job: Job, formulas: string[], kinds: string[], schema: Schema) =>
 *   { formulas: { kind: string, parameters?: string[] }[] }}
 */
export const bindValidation = (job, formulas, kinds, schema) =>
  job.call(
    'lw_validation_bind',
    { texts: formulas },
    { texts: kinds },
    formulas.length,
    ...passSchema(job, schema),
  );

/**
 * @param {Job} job
 * @param {{ formula: number, settings: (number | null)[] }[]} candidates by their formulas' indices
 * @param {{ rowCount: number, weighting: number, folds: number, seed: number, detailed: boolean }} plan
 * @returns {Started}
 */
export function startValidation(job, candidates, { rowCount, weighting, folds, seed, detailed }) {
  const numbers = candidates.flatMap(({ formula, settings }) => [
    formula,
    settings.length,
    ...settings,
  ]);
  return job.call(
    'lw_validation_start',
    rowCount,
    weighting,
    folds,
    seed,
    numbers,
    candidates.length,
    detailed,
  );
}
