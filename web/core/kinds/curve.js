// Least squares on any expression of columns and parameters: c/models/curve.

/** @type {import('./kind.js').Kind} */
export const curve = {
  name: 'curve',
  formula: 'expression',
  options: ['start'],
  can: {
    inference: true,
    overallTest: false,
    penalties: false,
    start: true,
    descent: false,
    normalEquations: false,
  },
  errors: { statistic: 't', exact: false },
  loss: 'mse',
  metrics: ['r2', 'rmse', 'mae', 'mse'],
  // A sine may swing many times across a chart, which a polynomial cannot.
  drawing: { points: 800, flat: false },
};
