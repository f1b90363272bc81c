// What all runs on the same data, formula, loss and scaling share.
import { SCALINGS, setUpDescent } from '../../glue/descent.js';
import { choiceOption, sizeOption } from '../base/options.js';
import { linear } from '../kinds/linear.js';
import { fitRows } from '../model/fit.js';

/** @import { Setup } from '../../glue/descent.js' */
/** @import { Steps } from '../../glue/steps.js' */
/** @import { Data } from '../base/types.js' */
/** @import { ModelRecord } from '../model/record.js' */

/**
 * @typedef {object} LossOptions
 * @property {'none' | 'range' | 'standard'} [scaling] 'range', the default, is (x − mean)/(max − min).
 * @property {number} [ridge] As for `fit`, whose model is then the minimum.
 * @property {boolean} [halfLoss] Descends MSE/2, whose gradient is Dᵀ(Dw − y)/n.
 */

/**
 * @typedef {Setup & { exact: ModelRecord, ridge: number }} Landscape
 */

/**
 * The part of `descend` that reads the rows.
 * @param {Data} data
 * @param {string} formula
 * @param {LossOptions & { weights?: Float64Array }} [options] `weights` is 1 for each row to use,
 *   and 0 for the others.
 * @returns {Steps<Landscape>}
 */
export function* landscapeSteps(data, formula, options = {}) {
  const { scaling = 'range', halfLoss = false, ridge = 0, weights } = options;
  const settings = {
    scaling: choiceOption('scaling', scaling, SCALINGS),
    ridge: sizeOption('ridge', ridge),
    halfLoss: choiceOption('halfLoss', halfLoss, [false, true]) === 1,
  };
  const fitting = { ridge, weights };
  const { record, report } = yield* fitRows(linear, data, formula, fitting, (job, ...rows) =>
    setUpDescent(job, rows[0], rows[1], settings),
  );
  const { loss, headLength, least, theory, scales } = report;
  return { exact: record, ridge, loss, headLength, least, theory, scales };
}
