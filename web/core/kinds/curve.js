// Least squares on any expression of columns and parameters: c/models/curve.
import { boundNotes, constraintsOf, curveSettings } from './constraints.js';

/** @type {import('./kind.js').Fitting['summary']} */
function summary({ method, terms, predictors }) {
  const columns = predictors.map(({ name }) => name);
  const reading = { id: 'summary.parameters', values: { columns, parameters: terms.join(', ') } };
  const convergence = method.kind === 'curve' && method.convergence;
  return convergence ? [reading, { id: 'summary.converged', values: convergence }] : [reading];
}

/** @type {import('./kind.js').KindDescription} */
export const curve = {
  name: 'curve',
  family: 'gaussian',
  link: 'identity',
  formula: 'expression',
  options: ['start', 'fixed', 'bounds', 'by'],
  can: {
    inference: true,
    overallTest: false,
    penalties: false,
    start: true,
    descent: false,
    normalEquations: false,
    predictionIntervals: true,
    classify: false,
  },
  errors: { statistic: 't', exact: false },
  loss: 'mse',
  metrics: ['mae', 'mse', 'rmse', 'r2'],
  // A sine may swing many times across a chart, which a polynomial cannot.
  drawing: { points: 800, flat: false },
  fitting: {
    methods: ['curve'],
    settings: curveSettings,
    method: (options, { convergence }) => ({
      kind: 'curve',
      convergence,
      ...constraintsOf(options),
    }),
    notes: boundNotes,
    summary,
  },
};
