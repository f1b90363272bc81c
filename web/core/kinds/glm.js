// Maximum likelihood for yes or no, and for counts: c/models/glm.
import { linear } from './linear.js';

/** @import { Kind, KindDescription } from './kind.js' */

/**
 * @param {'binomial' | 'poisson'} family
 * @param {Pick<Kind, 'link' | 'metrics' | 'counts'> & { classify: boolean }} own
 * @returns {KindDescription}
 */
const ofFamily = (family, { link, metrics, counts, classify }) => ({
  name: family,
  family,
  link,
  counts,
  formula: 'terms',
  options: linear.options,
  can: {
    ...linear.can,
    overallTest: false,
    normalEquations: false,
    predictionIntervals: false,
    classify,
  },
  errors: { statistic: 'z', exact: false },
  loss: 'loss',
  metrics,
  drawing: { points: 240, flat: false },
  fitting: {
    methods: ['likelihood', 'penalised', 'descent'],
    settings: linear.fitting.settings,
    method: ({ ridge = 0, lasso = 0 }, { iterations }) =>
      ridge || lasso
        ? { kind: 'penalised', family, ridge, lasso }
        : { kind: 'likelihood', family, iterations },
    summary: (model) => {
      const { text, levels } = model.response;
      const values = { response: text, level: levels?.[1] ?? '', named: Boolean(levels) };
      return [{ id: `summary.family.${family}`, values }, ...linear.fitting.summary(model)];
    },
  },
});

export const binomial = ofFamily('binomial', {
  link: 'logit',
  metrics: ['loss', 'deviance', 'accuracy', 'auc'],
  classify: true,
});

export const poisson = ofFamily('poisson', {
  link: 'log',
  counts: true,
  metrics: ['loss', 'deviance', 'mae', 'rmse'],
  classify: false,
});
