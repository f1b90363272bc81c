// Least squares on a sum of terms: c/models/linear.

/** @type {import('./kind.js').Kind} */
export const linear = {
  name: 'linear',
  formula: 'terms',
  options: ['ridge', 'lasso'],
  can: {
    inference: true,
    overallTest: true,
    penalties: true,
    start: false,
    descent: true,
    normalEquations: true,
  },
  errors: { statistic: 't', exact: true },
  loss: 'mse',
  metrics: ['r2', 'rmse', 'mae', 'mse'],
  drawing: { points: 160, flat: true },
};
