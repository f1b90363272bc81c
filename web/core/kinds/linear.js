// Least squares on a sum of terms: c/models/linear.
import { sizeOption } from '../base/options.js';

/** @type {import('./kind.js').KindDescription} */
export const linear = {
  name: 'linear',
  family: 'gaussian',
  link: 'identity',
  formula: 'terms',
  options: ['family', 'ridge', 'lasso'],
  can: {
    inference: true,
    overallTest: true,
    penalties: true,
    start: false,
    descent: true,
    normalEquations: true,
    predictionIntervals: true,
    classify: false,
  },
  errors: { statistic: 't', exact: true },
  loss: 'mse',
  metrics: ['mae', 'mse', 'rmse', 'r2'],
  drawing: { points: 160, flat: true },
  fitting: {
    methods: ['least-squares', 'penalised', 'descent'],
    settings: ({ ridge = 0, lasso = 0, lassoShare }) => [
      sizeOption('ridge', ridge),
      lassoShare ? -lassoShare : sizeOption('lasso', lasso),
    ],
    method: ({ ridge = 0, lasso = 0 }) =>
      ridge || lasso ? { kind: 'penalised', ridge, lasso } : { kind: 'least-squares' },
    summary: ({ method }) =>
      method.kind === 'penalised' ? [{ id: 'summary.penalties', values: method }] : [],
  },
};
