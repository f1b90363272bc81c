// What all runs on the same data, formula, loss and scaling share.
import { SCALINGS, setUpDescent, setUpLikelihood } from '../../glue/descent.js';
import { LeastwiseError } from '../../glue/errors.js';
import { choiceOption, sizeOption } from '../base/options.js';
import { linear } from '../kinds/linear.js';
import { fitRows, kindForData } from '../model/fit.js';
import { runOnOwnRows } from '../model/own-rows.js';

/** @import { Setup } from '../../glue/descent.js' */
/** @import { Steps } from '../../glue/steps.js' */
/** @import { Data } from '../base/types.js' */
/** @import { ModelRecord } from '../model/record.js' */

/**
 * @typedef {object} LossOptions
 * @property {'none' | 'range' | 'standard'} [scaling] 'range', the default, is (x − mean)/(max − min).
 * @property {import('../kinds/kind.js').Family} [family] As for `fit`.
 * @property {number} [ridge] As for `fit`, whose model is then the minimum.
 * @property {boolean} [halfLoss] Descends MSE/2, whose gradient is Dᵀ(Dw − y)/n.
 */

/**
 * @typedef {object} Fitted
 * @property {ModelRecord} exact The fit that is the minimum. On separated data, one that stands in.
 * @property {number} ridge
 * @property {boolean} keepsRows The loss is no quadratic, and each step reads its copy of the rows.
 * @property {{ terms: string[], ridge: number }} [separation] The terms that leave the loss without
 *   a minimum, and a small penalty that would give it one.
 */

/** @typedef {Setup & Fitted} Landscape */
/** @typedef {{ scaling: number, ridge: number, halfLoss: boolean, weights?: Float64Array }} Settings */

/**
 * @param {Data} data
 * @param {string} formula
 * @param {Settings} settings
 * @returns {Steps<Landscape>}
 */
function* ofSquaredError(data, formula, settings) {
  const { ridge, weights } = settings;
  const fitting = { ridge, weights };
  const { record, report } = yield* fitRows(
    linear,
    data,
    formula,
    fitting,
    (job, count, weighting) => setUpDescent(job, count, weighting, settings),
  );
  const { loss, headLength, least, theory, scales } = report;
  return { exact: record, ridge, keepsRows: false, loss, headLength, least, theory, scales };
}

/**
 * @param {import('../kinds/kind.js').Kind} kind
 * @param {Data} data
 * @param {string} formula
 * @param {Settings} settings
 * @returns {Steps<Landscape>}
 */
function* ofLikelihood(kind, data, formula, { scaling, ridge, halfLoss, weights }) {
  if (halfLoss) throw new LeastwiseError('bad-option.half-loss');
  /** @param {{ ridge: number }} penalty */
  const fitWith = (penalty) => fitRows(kind, data, formula, { ...penalty, weights });
  let fitted;
  let separation;
  try {
    fitted = yield* fitWith({ ridge });
  } catch (error) {
    const { code, choices, values } = /** @type {LeastwiseError} */ (error);
    const penalty = /** @type {{ ridge: number } | undefined} */ (choices?.[0].fitOptions);
    if (code !== 'separation' || !penalty) throw error;
    separation = { terms: /** @type {string[]} */ (values.terms), ridge: penalty.ridge };
    fitted = yield* fitWith(penalty);
  }
  const settings = { scaling, ridge, separated: Boolean(separation) };
  const { report } = yield* runOnOwnRows(fitted.record, (job, count, weighting) =>
    setUpLikelihood(job, count, weighting, settings),
  );
  return { ...report, exact: fitted.record, ridge, keepsRows: true, separation };
}

/**
 * The part of `descend` that reads the rows.
 * @param {Data} data
 * @param {string} formula
 * @param {LossOptions & { weights?: Float64Array }} [options] `weights` is 1 for each row to use,
 *   and 0 for the others.
 * @returns {Steps<Landscape>}
 */
export function* landscapeSteps(data, formula, options = {}) {
  const { scaling = 'range', halfLoss = false, ridge = 0, family, weights } = options;
  const settings = {
    scaling: choiceOption('scaling', scaling, SCALINGS),
    ridge: sizeOption('ridge', ridge),
    halfLoss: choiceOption('halfLoss', halfLoss, [false, true]) === 1,
    weights,
  };
  const kind = kindForData(data, formula, { family });
  // The squared error is a quadratic, whose minimum the normal equations give.
  return yield* kind.can.normalEquations
    ? ofSquaredError(data, formula, settings)
    : ofLikelihood(kind, data, formula, settings);
}
