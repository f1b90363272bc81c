// Least squares on any expression of columns and parameters: c/models/curve.
import { LeastwiseError } from '../../glue/errors.js';
import { badOption, numberOption } from '../base/options.js';

/** @type {import('./kind.js').Fitting['settings']} */
function startingValues({ start = {} }, parameters) {
  if (typeof start !== 'object' || start === null || Array.isArray(start)) {
    throw badOption('start', 'expected.start', start);
  }
  const name = Object.keys(start).find((key) => !parameters.includes(key));
  if (name !== undefined) throw new LeastwiseError('bad-option.start', { name, parameters });
  return parameters.map((key) =>
    Object.hasOwn(start, key) ? numberOption(`start.${key}`, start[key]) : null,
  );
}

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
  options: ['start'],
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
    settings: startingValues,
    method: (_, { convergence }) => ({ kind: 'curve', convergence }),
    summary,
  },
};
