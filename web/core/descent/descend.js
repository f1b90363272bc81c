import { createDescent, METHODS, SCALINGS, setUpDescent } from '../../glue/descent.js';
import { complete } from '../../glue/steps.js';
import {
  aboveOption,
  checkOptions,
  choiceOption,
  numberOption,
  numbersOption,
  wholeOption,
} from '../base/options.js';
import { linear } from '../kinds/linear.js';
import { fitRows } from '../model/fit.js';
import { batchSource } from './batches.js';
import { Run } from './run.js';

/** @import { Steps } from '../../glue/steps.js' */
/** @import { Data } from '../base/types.js' */
/** @import { ModelRecord } from '../model/record.js' */

/**
 * @typedef {object} DescentOptions
 * @property {number} [learningRate] By default, one that converges.
 * @property {'none' | 'range' | 'standard'} [scaling] 'range', the default, is (x − mean)/(max − min).
 * @property {'zeros' | 'random' | ArrayLike<number>} [start] In the scaled space.
 * @property {number} [seed] Of a random start and of the batches; 1 by default.
 * @property {'plain' | 'momentum' | 'adam'} [method]
 * @property {number} [batchSize] All rows by default.
 */

/**
 * Of plain full-batch descent, from the Hessian's nonzero eigenvalues.
 * @typedef {{ maxStableRate: number, bestRate: number, conditionNumber: number }} Theory
 */

/**
 * What all runs on the same data, formula and scaling share.
 * @typedef {object} Landscape
 * @property {ModelRecord} exact
 * @property {Float64Array} loss The core's summary of the rows.
 * @property {Theory} theory
 * @property {{ centre: number | null, spread: number | null }[]} scales
 */

/**
 * The part of `descend` that reads the rows.
 * @param {Data} data
 * @param {string} formula
 * @param {{ scaling?: DescentOptions['scaling'], weights?: Float64Array }} [options] `weights` is 1
 *   for each row to use, and 0 for the others.
 * @returns {Steps<Landscape>}
 */
export function* landscapeSteps(data, formula, { scaling = 'range', weights } = {}) {
  const choice = choiceOption('scaling', scaling, SCALINGS);
  const { record, report } = yield* fitRows(
    linear,
    data,
    formula,
    { weights },
    (job, rowCount, weighting) => setUpDescent(job, rowCount, weighting, choice),
  );
  return { exact: record, loss: report.loss, theory: report.theory, scales: report.scales };
}

/**
 * @param {Landscape} landscape
 * @param {DescentOptions} options
 */
export function startRun(
  landscape,
  { learningRate, start = 'zeros', seed = 1, method = 'plain', batchSize },
) {
  const { terms, metrics } = landscape.exact.description;
  const random =
    typeof start === 'string' && choiceOption('start', start, ['zeros', 'random']) === 1;
  const rows = Math.min(wholeOption('batchSize', batchSize ?? metrics.n, 1), metrics.n);
  const first = createDescent(landscape.loss, {
    start: typeof start === 'string' ? terms.map(() => 0) : numbersOption('start', start, terms),
    random,
    seed: numberOption('seed', seed),
    method: choiceOption('method', method, METHODS),
    batchSize: rows,
    learningRate: learningRate === undefined ? 0 : aboveOption('learningRate', learningRate, 0),
  });
  return new Run(landscape, first, rows < metrics.n ? batchSource(landscape.exact, rows) : null);
}

/**
 * Starts a gradient descent on the MSE.
 * @param {Data} data
 * @param {string} formula
 * @param {DescentOptions} [options]
 * @returns {Run}
 */
export function descend(data, formula, options = {}) {
  checkOptions(options, ['learningRate', 'scaling', 'start', 'seed', 'method', 'batchSize']);
  return startRun(complete(landscapeSteps(data, formula, { scaling: options.scaling })), options);
}
