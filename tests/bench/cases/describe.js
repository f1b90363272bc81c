import { correlate, describe } from '../../../web/dist/leastwise.js';
import { featureProblem } from '../inputs.js';

const statistics = () => import('simple-statistics');
const arraysOf = ({ data }) => Object.values(data).map((column) => Array.from(column));

// Every feature is uniform from 0 to 10, and independent of the others.
const problem = (check) => () => ({ ...featureProblem(1e6, 10), check });

export default [
  {
    name: 'describe 1,000,000 × 11',
    goal: 3,
    make: problem(
      ([[mean, sd, q1]]) => Math.hypot(mean - 5, sd - 10 / Math.sqrt(12), q1 - 2.5) < 0.03,
    ),
    leastwise:
      ({ data }) =>
      () =>
        describe(data).map(({ mean, sd, q1 }) => [mean, sd, q1]),
    rivals: {
      async 'simple-statistics'(input) {
        const { mean, quantile, sampleStandardDeviation } = await statistics();
        const columns = arraysOf(input);
        return () =>
          columns.map((x) => [
            mean(x),
            sampleStandardDeviation(x),
            ...quantile(x, [0.25, 0.5, 0.75]),
          ]);
      },
    },
  },
  {
    name: 'correlate 1,000,000 × 11',
    goal: 5,
    make: problem((r) => Math.abs(r[1][0]) < 0.005 && Math.abs(r[1][1] - 1) < 1e-9),
    leastwise:
      ({ data }) =>
      () =>
        correlate(data).r,
    rivals: {
      async 'simple-statistics'(input) {
        const { sampleCorrelation } = await statistics();
        const columns = arraysOf(input);
        return () =>
          columns.map((x, i) => columns.slice(0, i + 1).map((y) => sampleCorrelation(x, y)));
      },
    },
  },
  {
    name: 'correlate by ranks, 1,000,000 × 11',
    make: problem((r) => Math.abs(r[1][0]) < 0.005),
    leastwise:
      ({ data }) =>
      () =>
        correlate(data, { method: 'spearman' }).r,
  },
];
