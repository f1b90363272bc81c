import { complete } from '../../glue/steps.js';
import { aboveOption, badOption, checkOptions, choiceOption } from '../base/options.js';
import { fitSteps } from '../model/fit.js';
import { bestIndex, errorsOf } from './compare.js';
import { FOLD_OPTIONS, scoreSteps } from './scores.js';

/** @import { Steps } from '../../glue/steps.js' */
/** @import { Data, Note } from '../base/types.js' */

/**
 * @typedef {object} PathOptions
 * @property {'ridge' | 'lasso'} [penalty] 'ridge' by default.
 * @property {readonly number[]} [lambdas] By default 51 values, falling evenly on a logarithmic scale: for
 *   ridge from 1000 to 1e-7, for lasso over five decades from the least that removes every term.
 */

/**
 * @typedef {object} PathPoint
 * @property {number} lambda
 * @property {number[]} coefficients In the data's own units.
 * @property {(number | null)[]} standardized What the penalty acts on; null for the intercept.
 * @property {number} mse Cross-validated.
 * @property {number} mae
 * @property {number} rmse
 * @property {number} trainingMse
 * @property {number} loss The MSE, or the mean negative log-likelihood.
 * @property {number} trainingLoss
 * @property {number} [accuracy] For yes or no.
 * @property {number} [trainingAccuracy]
 */

/**
 * @typedef {object} PenaltyPath
 * @property {string[]} terms
 * @property {PathPoint[]} points
 * @property {number} lambda The one with the least cross-validated loss.
 * @property {import('../model/model.js').Model} model Fitted to all rows with that λ.
 * @property {Note[]} notes
 */

// Parsed, not raised to a power, which JavaScript engines may round differently.
const TENTH_DECADES = [10, 7.94, 6.31, 5.01, 3.98, 3.16, 2.51, 2, 1.58, 1.26];
/** @param {number} tenths of a decade below 1 */
const below = (tenths) => Number(`${TENTH_DECADES[tenths % 10]}e${-1 - Math.floor(tenths / 10)}`);

/**
 * @param {PathOptions} options
 * @returns {{ ridge?: number, lasso?: number, lassoShare?: number }[]}
 */
function penaltiesOf({ penalty = 'ridge', lambdas }) {
  if (lambdas === undefined) {
    return Array.from({ length: 51 }, (_, i) =>
      penalty === 'lasso'
        ? { lassoShare: below(i) }
        : { ridge: Number((1000 * below(2 * i)).toPrecision(3)) },
    );
  }
  if (!Array.isArray(lambdas) || lambdas.length === 0)
    throw badOption('lambdas', 'expected.numbers', lambdas);
  return Array.from(lambdas, (lambda, i) => ({
    [penalty]: aboveOption(`lambdas[${i}]`, lambda, 0),
  }));
}

/**
 * @param {Data} data
 * @param {string} formula
 * @param {PathOptions & import('./scores.js').FoldOptions} [options]
 * @returns {Steps<PenaltyPath>}
 */
export function* penaltyPathSteps(data, formula, options = {}) {
  checkOptions(options, [...FOLD_OPTIONS, 'penalty', 'lambdas']);
  const { penalty = 'ridge', weights, family } = options;
  choiceOption('penalty', penalty, ['ridge', 'lasso']);
  const entries = penaltiesOf(options).map((entry) => ({ formula, ...entry }));
  const { scores, notes } = yield* scoreSteps(data, entries, options, false);
  const points = scores.map(({ lasso, coefficients, standardized, ...errors }, i) => ({
    lambda: lasso || Number(entries[i].ridge),
    coefficients,
    standardized,
    ...errorsOf(errors),
  }));
  const { lambda } = points[bestIndex(points)];
  const model = yield* fitSteps(data, formula, { weights, family, [penalty]: lambda });
  return { terms: [...model.terms], points, lambda, model, notes };
}

/**
 * The coefficients and the cross-validated error over a range of λ, and the model at the best.
 * @param {Data} data
 * @param {string} formula
 * @param {PathOptions & import('./scores.js').FoldOptions} [options]
 * @returns {PenaltyPath}
 */
export function penaltyPath(data, formula, options) {
  return complete(penaltyPathSteps(data, formula, options));
}
