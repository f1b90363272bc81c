import { createDescent, METHODS } from '../../glue/descent.js';
import { complete } from '../../glue/steps.js';
import {
  aboveOption,
  checkOptions,
  choiceOption,
  numberOption,
  numbersOption,
  wholeOption,
} from '../base/options.js';
import { batchSource } from './batches.js';
import { landscapeSteps } from './landscape.js';
import { Run } from './run.js';

/** @import { Data } from '../base/types.js' */
/** @import { Landscape, LossOptions } from './landscape.js' */

/**
 * @typedef {object} StepOptions
 * @property {number} [learningRate] By default, one that converges.
 * @property {'zeros' | 'random' | ArrayLike<number>} [start] In the scaled space.
 * @property {number} [seed] Of a random start and of the batches; 1 by default.
 * @property {'plain' | 'momentum' | 'adam'} [method]
 * @property {number} [batchSize] All rows by default.
 */

/** @typedef {LossOptions & StepOptions} DescentOptions */

/**
 * @param {Landscape} landscape
 * @param {StepOptions} options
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
  return new Run(landscape, first, rows < metrics.n ? batchSource(landscape, rows) : null);
}

/**
 * Starts a gradient descent on the loss that `fit` would minimise.
 * @param {Data} data
 * @param {string} formula
 * @param {DescentOptions} [options]
 * @returns {Run}
 */
export function descend(data, formula, options = {}) {
  checkOptions(options, [
    'learningRate',
    'scaling',
    'start',
    'seed',
    'method',
    'batchSize',
    'ridge',
    'halfLoss',
    'family',
  ]);
  return startRun(complete(landscapeSteps(data, formula, options)), options);
}
