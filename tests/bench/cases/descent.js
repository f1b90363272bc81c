import { readFileSync } from 'node:fs';
import { descend, readCsv } from '../../../web/dist/leastwise.js';
import { featureProblem } from '../inputs.js';

/** One pass over a row-major typed array for each step. */
function typedArrayLoop({ design, y, learningRate, steps, family }) {
  const logistic = family === 'binomial';
  const size = design.length;
  const matrix = new Float64Array(y.length * size);
  design.forEach((column, j) => {
    for (let i = 0; i < y.length; i++) matrix[i * size + j] = column[i];
  });
  return () => {
    const weights = new Float64Array(size);
    const gradient = new Float64Array(size);
    for (let step = 0; step < steps; step++) {
      for (let i = 0, row = 0; i < y.length; i++, row += size) {
        let sum = 0;
        for (let j = 0; j < size; j++) sum += matrix[row + j] * weights[j];
        const error = logistic ? 1 / (1 + Math.exp(-sum)) - y[i] : 2 * (sum - y[i]);
        for (let j = 0; j < size; j++) gradient[j] += error * matrix[row + j];
      }
      for (let j = 0; j < size; j++) {
        weights[j] -= (learningRate * gradient[j]) / y.length;
        gradient[j] = 0;
      }
    }
    return weights;
  };
}

function descent(problem, learningRate, steps) {
  const whole = { ...problem, learningRate, steps };
  const check = (weights) =>
    typedArrayLoop(whole)().every((weight, j) => Math.abs(weight - weights[j]) < 1e-9);
  return { ...whole, check };
}

function lifeSpan() {
  const data = readCsv(readFileSync('tests/node/fixtures/life-span.csv'));
  const [y, ...features] = ['age', 'cigarettes', 'bmi', 'is_male'].map(
    (name) => data.columns.find((column) => column.name === name).values,
  );
  const design = [y.map(() => 1), ...features];
  return { data, formula: 'age ~ cigarettes + bmi + is_male', design, y };
}

/** Whether the response is above its mean, with noise enough that the classes overlap. */
function classes(rows, features) {
  const { y, ...problem } = featureProblem(rows, features);
  const mean = y.reduce((sum, value) => sum + value) / rows;
  const yes = y.map((value, i) => Number(value > mean !== (i % 10 === 0)));
  return { ...problem, data: { ...problem.data, y: yes }, y: yes, family: 'binomial' };
}

const descending = (name, goal, make) => ({
  name: `descend ${name}`,
  goal,
  make,
  leastwise:
    ({ data, formula, learningRate, steps, family }) =>
    () =>
      descend(data, formula, { scaling: 'none', learningRate, family }).step(steps).weights,
  rivals: { 'a typed-array loop': typedArrayLoop },
});

export default [
  descending('1,000 steps on 100,000 × 10', 100, () => descent(featureProblem(1e5, 10), 1e-3, 1e3)),
  descending('300 logistic steps on 100,000 × 10', 3, () => descent(classes(1e5, 10), 1e-2, 300)),
  descending('the lesson’s 20,000 steps', 3, () => descent(lifeSpan(), 1e-4, 2e4)),
];
