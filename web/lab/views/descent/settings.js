// The Descent view's part of the state, as it is stored and as it is safe to use.
import { formatNumber } from '../../../charts/format.js';

/** @import { Lab } from '../../state/lab.js' */

/**
 * What decides a run.
 * @typedef {object} Recipe
 * @property {'none' | 'range' | 'standard'} scaling
 * @property {'plain' | 'momentum' | 'adam'} method
 * @property {'zeros' | 'random' | number[]} start
 * @property {number} seed
 * @property {number} [learningRate]
 * @property {number} [batchSize]
 */

export const MOST_STEPS = 1e8;

export const SCALINGS = /** @type {const} */ ([
  ['none', 'None'],
  ['range', 'Range'],
  ['standard', 'Standard'],
]);
export const METHODS = /** @type {const} */ ([
  ['plain', 'Plain'],
  ['momentum', 'Momentum'],
  ['adam', 'Adam'],
]);
export const SCALING_RULES = {
  none: 'x as it is',
  range: '(x − mean) / (max − min)',
  standard: '(x − mean) / standard deviation',
};

/** @param {number | undefined} value of a scaled column, which is of the order of 1 */
export const formatScaled = (value) => formatNumber(Number(value?.toFixed(4)));

/** @param {any} value */
const positive = (value) => (Number.isFinite(value) && value > 0 ? Number(value) : undefined);

/** @param {any} value */
export const stepCount = (value) =>
  Number.isFinite(value) ? Math.min(Math.max(Math.round(value), 0), MOST_STEPS) : undefined;

/**
 * @param {any} stored
 * @returns {Recipe}
 */
function recipeOf({ scaling, method, start, seed, learningRate, batchSize }) {
  const given = Array.isArray(start) && start.every(Number.isFinite);
  return {
    scaling: SCALINGS.some(([name]) => name === scaling) ? scaling : 'range',
    method: METHODS.some(([name]) => name === method) ? method : 'plain',
    start: given || start === 'random' ? start : 'zeros',
    seed: Number.isFinite(seed) ? seed : 1,
    learningRate: positive(learningRate),
    batchSize: positive(stepCount(batchSize)),
  };
}

/** @param {Lab} lab */
export function descentSettings(lab) {
  /** @type {any} */
  const stored = lab.settings('descent', {});
  const { steps, pinned, axes, equalAxes } = stored;
  return {
    recipe: recipeOf({ ...stored, seed: lab.settings('random', { seed: 1 }).seed }),
    steps: stepCount(steps),
    pinned: pinned ? recipeOf(pinned) : undefined,
    /** The terms whose weights the contours show. */
    axes: Array.isArray(axes) ? axes.filter((name) => typeof name === 'string') : [],
    equalAxes: equalAxes !== false,
  };
}

/**
 * Why the lab's model cannot be descended on, and the way on.
 * @param {Lab} lab
 * @returns {[string, [string, () => void]] | undefined}
 */
export function obstacle(lab) {
  const { curve, ridge, lasso, sigma } = lab.document.fitOptions;
  const plain = {
    curve: undefined,
    start: undefined,
    ridge: undefined,
    lasso: undefined,
    sigma: undefined,
  };
  const scope = 'Descent is shown only for the plain MSE of a linear formula';
  if (curve) {
    const formula = lab.table.value?.suggestion ?? '';
    return [
      `${scope}, and this model is a curve.`,
      ['Use a linear formula', () => lab.setFitOptions(plain, { formula })],
    ];
  }
  if (!ridge && !lasso && !sigma) return undefined;
  const extra = ridge || lasso ? 'a penalty' : 'uncertainties';
  return [
    `${scope}, and this fit has ${extra}.`,
    [`Fit without ${extra}`, () => lab.setFitOptions(plain)],
  ];
}
