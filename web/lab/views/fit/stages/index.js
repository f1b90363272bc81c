// The charts that the Fit view offers beside the curve over the points.
import { ActualStage } from './actual.js';
import { EffectsStage } from './effects.js';
import { GuessStage, guessOf } from './guess.js';
import { SpaceStage, scaledPredictors } from './space.js';

/**
 * @typedef {object} Stage
 * @property {string} name What the `chart` attribute calls it.
 * @property {string} label
 * @property {typeof import('../../../state/part.js').Part} element
 * @property {(fit: import('../../../../engine/model/facts.js').FitFacts) => boolean} suits
 * @property {(lab: import('../../../state/lab.js').Lab) => boolean} [conceals] While this holds, nothing
 *   on the screen may tell of the fit.
 */

/** @type {Stage[]} */
export const stages = [
  {
    name: '3d',
    label: '3-D',
    element: SpaceStage,
    suits: (fit) => scaledPredictors(fit).length === 2,
  },
  {
    name: 'effects',
    label: 'Effects',
    element: EffectsStage,
    suits: ({ predictors }) => predictors.length > 0,
  },
  { name: 'actual', label: 'Predicted', element: ActualStage, suits: () => true },
  {
    name: 'guess',
    label: 'Guess first',
    element: GuessStage,
    suits: ({ terms, coefficients, predictors: [x], response, method, intercept }) =>
      method.kind === 'least-squares' &&
      intercept &&
      !response.transformed &&
      terms.length === 2 &&
      terms[1] === x?.name &&
      coefficients[1] !== null,
    conceals: (lab) => !guessOf(lab).revealed,
  },
];
