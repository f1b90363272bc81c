import { errorInWords } from '../glue/errors.js';
import { complete } from '../glue/steps.js';
import { fitRows } from './fit.js';
import { Model } from './model/model.js';
import { listed } from './model/notes.js';
import { badOption, checkOptions, numberOption } from './options.js';

/** @import { Steps } from '../glue/steps.js' */
/** @import { Data, Weights } from './types.js' */

/**
 * @typedef {object} CurveOptions
 * @property {Readonly<Record<string, number>>} [start] Values by name, for any of the parameters.
 *   The others are searched for.
 * @property {Weights} [weights]
 */

/**
 * @param {Readonly<Record<string, number>>} start
 * @param {string[]} parameters
 */
function startingValues(start, parameters) {
  if (typeof start !== 'object' || start === null || Array.isArray(start)) {
    throw badOption('start', 'an object by name, such as { k: 0.1 }', start);
  }
  const unknown = Object.keys(start).find((name) => !parameters.includes(name));
  if (unknown !== undefined) {
    const message = `start has a value for “${unknown}”, which is not a parameter. The parameters are ${listed(parameters)}; a column, pi or e is not one.`;
    throw errorInWords('bad-option', message);
  }
  return parameters.map((name) =>
    Object.hasOwn(start, name) ? numberOption(`start.${name}`, start[name]) : null,
  );
}

/**
 * @param {Data} data
 * @param {string} formula
 * @param {CurveOptions} [options]
 * @returns {Steps<Model>}
 */
export function* fitCurveSteps(data, formula, options = {}) {
  checkOptions(options, ['start', 'weights']);
  const { start = {}, weights } = options;
  const { record, report } = yield* fitRows(
    data,
    formula,
    { kind: 'curve' },
    weights,
    (job, rowCount, weighted, parameters) =>
      job.call('lw_curve_fit_start', rowCount, weighted, startingValues(start, parameters)),
  );
  return new Model({ ...record, method: { kind: 'curve', convergence: report.convergence } });
}

/**
 * Fits any curve by least squares. A name is a parameter unless it is exactly a column, a function,
 * `pi` or `e`. Throws if the fit does not converge.
 * @param {Data} data
 * @param {string} formula Such as `'y ~ a * exp(-k * t) + c'`.
 * @param {CurveOptions} [options]
 * @returns {Model}
 */
export function fitCurve(data, formula, options) {
  return complete(fitCurveSteps(data, formula, options));
}
