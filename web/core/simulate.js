import { Job } from '../glue/bridge.js';
import { allocateDoubles } from '../glue/errors.js';
import { complete, feedRows } from '../glue/steps.js';
import { checkFormula } from './formula.js';
import { checkOptions, numberOption, wholeOption } from './options.js';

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
 * @returns {import('../glue/steps.js').Steps<import('./types.js').Table>}
 */
export function* simulateSteps(formula, options = {}) {
  checkOptions(options, ['rows', 'noise', 'from', 'to', 'seed']);
  const { rows = 30, noise = 1, from = 0, to = 10, seed = 1 } = options;
  wholeOption('rows', rows, 1);
  numberOption('noise', noise, 'a number from 0 up', (value) => value >= 0);
  numberOption('to', to, `a number above ${numberOption('from', from)}`, (value) => value > from);
  const outputs = [allocateDoubles(rows), allocateDoubles(rows)];
  const job = new Job();
  try {
    const started = job.call(
      'lw_simulate_start',
      checkFormula(formula),
      rows,
      from,
      to,
      noise,
      numberOption('seed', seed),
    );
    yield* feedRows(job, started, [], rows, outputs);
    /** @type {import('./types.js').Column[]} */
    const columns = ['x', started.response].map((name, c) => ({
      name,
      type: 'number',
      values: outputs[c],
    }));
    return { rowCount: rows, columns, notes: [] };
  } finally {
    job.free();
  }
}

/**
 * Makes a table from a true curve in `x` and normal noise, the same on every machine.
 * @param {string} formula Such as `'y ~ 2 + sin(x)'`.
 * @param {SimulateOptions} [options]
 */
export function simulate(formula, options) {
  return complete(simulateSteps(formula, options));
}
