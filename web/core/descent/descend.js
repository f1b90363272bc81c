import { callOnce } from '../../glue/bridge.js';
import { complete } from '../../glue/steps.js';
import { fitRows } from '../fit.js';
import {
  checkOptions,
  choiceOption,
  numberOption,
  numbersOption,
  wholeOption,
} from '../options.js';
import { batchSource } from './batches.js';
import { Run } from './run.js';

/** @import { Steps } from '../../glue/steps.js' */
/** @import { Data } from '../types.js' */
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
 * @property {Float64Array} valley
 * @property {Theory} theory
 * @property {{ centre: number | null, spread: number | null }[]} scales
 */

// In the order of lw_scaling and lw_descent_method.
const SCALINGS = ['none', 'range', 'standard'];
const METHODS = ['plain', 'momentum', 'adam'];

/**
 * The part of `descend` that reads the rows.
 * @param {Data} data
 * @param {string} formula
 * @param {DescentOptions['scaling']} [scaling]
 * @returns {Steps<Landscape>}
 */
export function* landscapeSteps(data, formula, scaling = 'range') {
  const choice = choiceOption('scaling', scaling, SCALINGS);
  const { record, report } = yield* fitRows(
    data,
    formula,
    { kind: 'least-squares' },
    undefined,
    (job, rowCount) => job.call('lw_descent_setup_start', rowCount, choice),
  );
  return { exact: record, valley: report.valley, theory: report.theory, scales: report.scales };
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
  const first = callOnce(
    'lw_descent_create',
    landscape.valley,
    typeof start === 'string' ? terms.map(() => 0) : numbersOption('start', start, terms),
    random,
    numberOption('seed', seed),
    choiceOption('method', method, METHODS),
    rows,
    learningRate === undefined
      ? 0
      : numberOption('learningRate', learningRate, 'a number above 0', (rate) => rate > 0),
  );
  return new Run(
    landscape,
    first,
    rows < metrics.n ? batchSource(landscape.exact, rows) : null,
    method,
  );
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
  return startRun(complete(landscapeSteps(data, formula, options.scaling)), options);
}
