// Seeded linear problems at the edge of what doubles can hold, judged by exact arithmetic.
import { fit } from 'leastwise';
import { exactFit, exactLeverage } from './exact.js';
import { seeded, sequence } from './helpers.js';

const powers = (degree) => sequence(degree + 1, (power) => Array(power).fill('x'));

// Each gives its columns, and its terms as exactFit takes them.
const DESIGNS = [
  (random, rows) => {
    const origin = 10 ** (12 * random());
    return [
      { x: sequence(rows, () => origin + 40 * random()) },
      powers(1 + Math.floor(6 * random())),
    ];
  },
  (random, rows) => [
    { x: sequence(rows, () => 9 * random()) },
    powers(6 + Math.floor(10 * random())),
  ],
  (random, rows) => {
    const far = 10 ** (1 + 5 * random());
    return [
      { x: sequence(rows, (row) => (row === 7 ? far : random())) },
      powers(2 + Math.floor(4 * random())),
    ];
  },
  (random, rows) => {
    const [gap, a] = [10 ** (-1 - 12 * random()), sequence(rows, random)];
    const [b, c] = [1, 2].map((slope) => a.map((value) => slope * value + gap * random()));
    return [{ a, b, c }, [[], ['a'], ['b'], ['c']]];
  },
  (random, rows) => {
    const tail = 0.5 + 2 * random();
    return [{ x: sequence(rows, () => random() ** -tail) }, powers(2 + Math.floor(4 * random()))];
  },
  (random, rows) => {
    const origin = 10 ** (1 + 4 * random());
    return [
      { x: sequence(rows, () => origin + random()) },
      powers(2 + Math.floor(2 * random())).slice(1),
    ];
  },
  (random, rows) => {
    const [gap, kinds] = [10 ** (-1 - 6 * random()), sequence(9, () => sequence(3, random))];
    const column = (k) => sequence(rows, (row) => kinds[row % 9][0] + k * gap * kinds[row % 9][k]);
    return [{ a: column(0), b: column(1), c: column(2) }, [[], ['a'], ['b'], ['c']]];
  },
];

const SHAPES = [Math.sin, (x) => 3 + 2 * x, (x) => 2 * x];

export function makeProblem(seed) {
  const random = seeded(seed);
  for (let i = 0; i < 3; i++) random();
  const rows = [30, 1100, 5000][seed % 3];
  const [columns, terms] = DESIGNS[seed % DESIGNS.length](random, rows);
  const [noise, shape] = [10 ** (-19 * random()), SHAPES[Math.floor(3 * random())]];
  const y = Object.values(columns)[0].map((x) => shape(x) + noise * random());
  const spread = random() < 0.5 ? 0 : 12 * random();
  const weights = spread ? sequence(rows, () => 10 ** (spread * random())) : undefined;
  const right = terms.map((names) => (names.length > 1 ? `x^${names.length}` : (names[0] ?? '1')));
  const formula = `y ~ ${terms[0].length ? '0 + ' : ''}${right.join(' + ')}`;
  return { data: { ...columns, y }, formula, terms, weights };
}

/** The worst relative errors; null where the model has a note that owns up to trouble. */
export function errorsOf({ data, formula, terms, weights }) {
  const model = fit(data, formula, { weights });
  if (model.notes.some(({ code }) => code === 'ill-conditioned' || code === 'redundant-term'))
    return null;
  const worst = (actual, exact) =>
    Math.max(...exact.map((value, j) => Math.abs(actual[j] - value) / Math.abs(value || 1)));
  const { leverage } = model.diagnostics();
  const rows = [0, 7, 11, leverage.indexOf(Math.max(...leverage))];
  return {
    coefficients: worst(model.coefficients, exactFit(data, terms, weights)),
    leverage: worst(
      rows.map((row) => leverage[row]),
      exactLeverage(data, terms, rows, weights),
    ),
  };
}
