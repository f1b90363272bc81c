import { simulateRows } from '../../glue/choose.js';
import { complete } from '../../glue/steps.js';
import { checkFormula } from '../base/formula.js';
import {
  aboveOption,
  checkOptions,
  numberOption,
  sizeOption,
  wholeOption,
} from '../base/options.js';

/**
 * @typedef {object} SimulateOptions
 * @property {number} [rows] 30 by default.
 * @property {number} [noise] Its standard deviation; 1 by default.
 * @property {number} [from] x is drawn evenly from here, 0 by default,
 * @property {number} [to] to here, 10 by default.
 * @property {number} [seed] 1 by default.
 */

/**
 * @param {string} formula
 * @param {SimulateOptions} [options]
 * @returns {import('../../glue/steps.js').Steps<import('../base/types.js').Table>}
 */
export function* simulateSteps(formula, options = {}) {
  checkOptions(options, ['rows', 'noise', 'from', 'to', 'seed']);
  const { rows = 30, noise = 1, from = 0, to = 10, seed = 1 } = options;
  wholeOption('rows', rows, 1);
  sizeOption('noise', noise);
  aboveOption('to', to, numberOption('from', from));
  numberOption('seed', seed);
  const { response, x, y } = yield* simulateRows(checkFormula(formula), {
    rows,
    from,
    to,
    noise,
    seed,
  });
  return {
    rowCount: rows,
    columns: [
      { name: 'x', type: 'number', values: x },
      { name: response, type: 'number', values: y },
    ],
    notes: [],
  };
}

/**
 * Makes a table from a true curve in `x` and normal noise, the same on every machine.
 * @param {string} formula Such as `'y ~ 2 + sin(x)'`.
 * @param {SimulateOptions} [options]
 */
export function simulate(formula, options) {
  return complete(simulateSteps(formula, options));
}
