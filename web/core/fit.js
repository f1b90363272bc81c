import { Job } from '../glue/bridge.js';
import { complete, feedRows } from '../glue/steps.js';
import { openData } from './data.js';
import { bindFormula, inputValues } from './formula.js';
import { Model } from './model/model.js';
import { recordFit } from './model/record.js';
import { checkOptions, numberOption } from './options.js';
import { weightColumns } from './weights.js';

/** @import { Steps } from '../glue/steps.js' */
/** @import { Data, Weights } from './types.js' */

/**
 * @typedef {object} FitOptions
 * @property {Weights} [weights]
 * @property {number} [ridge] λ in MSE + λ·Σb², for the standardised coefficients b.
 * @property {number} [lasso] λ in MSE + λ·Σ|b|.
 */

const FIT_OPTIONS = ['weights', 'ridge', 'lasso'];

/**
 * @param {string} name
 * @param {unknown} value
 */
export const penaltyOption = (name, value = 0) =>
  numberOption(name, value, 'a number from 0 up', (penalty) => penalty >= 0);

/**
 * Fits a model's rows in the core.
 * @param {Data} data
 * @param {string} formula
 * @param {import('./model/record.js').Method} method
 * @param {FitOptions['weights']} weights
 * @param {(job: Job, rowCount: number, weighted: boolean, parameters: string[]) => any} start
 * @returns {Steps<{ record: import('./model/record.js').ModelRecord, report: any }>}
 */
export function* fitRows(data, formula, method, weights, start) {
  const source = openData(data);
  const job = new Job();
  try {
    const { mentioned, parameters = [] } = bindFormula(
      job,
      source,
      formula,
      method.kind === 'curve',
    );
    const weightValues = weightColumns(source, weights);
    const started = start(job, source.rowCount, weightValues.length > 0, parameters);
    const inputs = [...inputValues(source, started.inputs), ...weightValues];
    const report = yield* feedRows(job, started, inputs, source.rowCount);
    const rows = { data, weights, checksum: report.checksum };
    const read = { source, mentioned, inputs: started.inputs };
    return { record: recordFit(formula, method, report, read, rows), report };
  } finally {
    job.free();
  }
}

/**
 * @param {Data} data
 * @param {string} formula
 * @param {FitOptions} [options]
 * @returns {Steps<Model>}
 */
export function* fitSteps(data, formula, options = {}) {
  checkOptions(options, FIT_OPTIONS);
  const ridge = penaltyOption('ridge', options.ridge);
  const lasso = penaltyOption('lasso', options.lasso);
  /** @type {import('./model/record.js').Method} */
  const method = ridge || lasso ? { kind: 'penalised', ridge, lasso } : { kind: 'least-squares' };
  const { record } = yield* fitRows(
    data,
    formula,
    method,
    options.weights,
    (job, rowCount, weighted) => job.call('lw_fit_start', rowCount, weighted, ridge, lasso),
  );
  return new Model(record);
}

/**
 * Fits a linear model by least squares.
 * @param {Data} data
 * @param {string} formula Such as `'heartrate ~ poly(speed, 2)'`.
 * @param {FitOptions} [options]
 * @returns {Model}
 */
export function fit(data, formula, options) {
  return complete(fitSteps(data, formula, options));
}
