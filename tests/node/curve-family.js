// A seeded family of curve problems: peaks, sines, steps and decays, on even, gapped and bunched x.
// Each is judged against a plain Levenberg-Marquardt fit, written here, from its true parameters.
import { fitCurve } from 'leastwise';
import { seeded, sequence } from './helpers.js';

const { exp, sin, cos, tanh, log, sqrt, abs, min, max, floor, PI } = Math;

function dice(seed) {
  const random = seeded(seed);
  for (let i = 0; i < 3; i++) random();
  const between = (low, high) => low + (high - low) * random();
  return {
    between,
    inRatio: (low, high) => exp(between(log(low), log(max(low, high)))),
    oneOf: (items) => items[floor(random() * items.length)],
    normal: () => sqrt(-2 * log(random())) * cos(2 * PI * random()),
  };
}

// Ascending positions, about 1 apart where they are close.
const LAYOUTS = {
  even: (rows) => sequence(rows, (i) => i),
  random: (rows, { between }) => sequence(rows, () => between(0, rows)).sort((a, b) => a - b),
  gapped(rows, { inRatio, between }) {
    const [cut, gap] = [rows * between(0.3, 0.7), floor(rows * inRatio(0.3, 12))];
    return sequence(rows, (i) => (i < cut ? i : i + gap));
  },
  bunched(rows, { inRatio }) {
    const size = max(5, floor(rows / inRatio(3, 30)));
    let at = 0;
    return sequence(rows, (i) => (at += i % size || !i ? 1 : size * inRatio(0.5, 10)));
  },
};

/** A place among the rows, and a width from `least` rows' spacing up to a part of all rows. */
function feature(x, { between, inRatio }, least = 1, from = 0.15, to = 0.85) {
  const row = floor(x.length * between(from, to));
  const gaps = [-2, -1, 0, 1].map((k) => x[row + k + 1] - x[row + k]).filter((gap) => gap > 0);
  const spacing = max(gaps.sort((a, b) => a - b)[floor((gaps.length - 1) / 2)], x.unit);
  return [x[row] + between(-0.5, 0.5) * x.unit, spacing * inRatio(least, x.length / 12)];
}

const frequency = (x, { inRatio }) => inRatio(8 / x.length, 2.5) / x.unit;
const phase = ({ between }) => between(-PI, PI);
const gauss = (x, m, s) => exp(-((x - m) ** 2) / (2 * s * s));

// The right side, its function, its parameters in order of appearance, and the least rows.
const SHAPES = [
  [
    'a * exp(-(x - m)^2 / (2 * s^2)) + c',
    (x, [a, m, s, c]) => a * gauss(x, m, s) + c,
    (x, d) => [d.oneOf([1, -1]), ...feature(x, d), 2],
  ],
  [
    'c + a * g^2 / ((x - m)^2 + g^2)',
    (x, [c, a, g, m]) => c + (a * g * g) / ((x - m) ** 2 + g * g),
    (x, d) => [2, 1, ...feature(x, d).reverse()],
  ],
  [
    'a * exp(-((x - m) / s)^2) + b * x + c',
    (x, [a, m, s, b, c]) => a * exp(-(((x - m) / s) ** 2)) + b * x + c,
    (x, d) => [1, ...feature(x, d, 1.5), d.between(-2, 2) / x.span, 1],
    15,
  ],
  [
    'a * exp(-(x - m)^2 / (2 * s^2)) + b * exp(-(x - n)^2 / (2 * t^2)) + c',
    (x, [a, m, s, b, n, t, c]) => a * gauss(x, m, s) + b * gauss(x, n, t) + c,
    (x, d) => [
      1,
      ...feature(x, d, 1, 0.15, 0.45),
      d.between(0.6, 2),
      ...feature(x, d, 1, 0.55, 0.85),
      1,
    ],
    30,
  ],
  [
    'a * sin(w * x + p) + c',
    (x, [a, w, p, c]) => a * sin(w * x + p) + c,
    (x, d) => [1, frequency(x, d), phase(d), 5],
  ],
  [
    'a * cos(2 * pi * x / T + p) + b * x + c',
    (x, [a, T, p, b, c]) => a * cos((2 * PI * x) / T + p) + b * x + c,
    (x, d) => [1, (2 * PI) / frequency(x, d), phase(d), d.between(-9, 9) / x.span, 5],
    15,
  ],
  [
    'a * sin(2 * pi * f * x) + b * cos(2 * pi * f * x)',
    (x, [a, f, b]) => a * sin(2 * PI * f * x) + b * cos(2 * PI * f * x),
    (x, d) => [0.8, frequency(x, d) / (2 * PI), d.between(-1, 1)],
  ],
  [
    'a * sin(w * (x - d))^2 + c',
    (x, [a, w, d, c]) => a * sin(w * (x - d)) ** 2 + c,
    (x, d) => [2, frequency(x, d) / 2, x[3], 1],
    15,
  ],
  [
    'a * exp(-k * x) * cos(w * x + p) + c',
    (x, [a, k, w, p, c]) => a * exp(-k * x) * cos(w * x + p) + c,
    (x, d) => {
      const lasts = d.inRatio(max(10, x.length / 300), x.length);
      return [2, 1 / (lasts * x.unit), d.inRatio(6 / lasts, 2.5) / x.unit, phase(d), 1];
    },
    20,
  ],
  [
    'a * sin(w * x + p) + b * sin(v * x + q) + c',
    (x, [a, w, p, b, v, q, c]) => a * sin(w * x + p) + b * sin(v * x + q) + c,
    (x, d) => [2, frequency(x, d), phase(d), 1, frequency(x, d), phase(d), 1],
    40,
  ],
  [
    'a * tanh((x - m) / s) + c',
    (x, [a, m, s, c]) => a * tanh((x - m) / s) + c,
    (x, d) => [d.oneOf([1, -1]), ...feature(x, d, 1.5), 3],
  ],
  [
    'l / (1 + exp(-k * (x - m))) + c',
    (x, [l, k, m, c]) => l / (1 + exp(-k * (x - m))) + c,
    (x, d) => {
      const [m, width] = feature(x, d);
      return [2, 1 / width, m, 1];
    },
  ],
  [
    'a * exp(-x / tau) + c',
    (x, [a, tau, c]) => a * exp(-x / tau) + c,
    (x, d) => [2, x.unit * d.inRatio(2, x.length / 2), 1],
  ],
  [
    'a * exp(-p * x) + b * exp(-q * x)',
    (x, [a, p, b, q]) => a * exp(-p * x) + b * exp(-q * x),
    (x, d) => {
      const slow = 3 / (x.unit * x.length);
      return [4, slow * d.inRatio(6, x.length / 6), 2, slow];
    },
    30,
  ],
];

export function makeProblem(seed, mostRows) {
  const d = dice(seed);
  const [right, curve, draw, leastRows = 10] = SHAPES[seed % SHAPES.length];
  const layout = d.oneOf(Object.keys(LAYOUTS));
  const unit = d.inRatio(1e-5, 1e4);
  const x = LAYOUTS[layout](floor(d.inRatio(leastRows, mostRows)), d).map((at) => at * unit);
  const truth = draw(Object.assign([...x], { unit, span: x.at(-1) - x[0] }), d);
  const [noise, weighted, shuffled] = [
    d.inRatio(0.003, 0.12),
    d.between(0, 1) < 0.25,
    d.between(0, 1) < 0.2,
  ];
  for (let i = x.length - 1; i > 0 && shuffled; i--) {
    const other = floor(d.between(0, i + 1));
    [x[i], x[other]] = [x[other], x[i]];
  }
  const sigma = x.map(() => noise * (weighted ? d.inRatio(0.3, 2) : 1));
  const y = x.map((at, i) => curve(at, truth) + sigma[i] * d.normal());
  const name = `seed ${seed}: ${right} on ${x.length} ${layout} rows`;
  return { name, formula: `y ~ ${right}`, curve, truth, data: { x, y, sigma }, weighted };
}

function solve(rows) {
  rows.forEach((pivot, k) => {
    for (const row of rows) {
      const multiple = row === pivot ? 0 : row[k] / pivot[k];
      for (let j = k; j < row.length; j++) row[j] -= multiple * pivot[j];
    }
  });
  return rows.map((row, k) => row.at(-1) / row[k]);
}

const residualsOf = ({ curve, data: { x, y, sigma } }, parameters) =>
  Float64Array.from(x, (at, i) => (y[i] - curve(at, parameters)) / sigma[i]);

function dot(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

export function squaresAt(problem, parameters) {
  const residuals = residualsOf(problem, parameters);
  return dot(residuals, residuals);
}

/** The sum of squares at the minimum near `start`; `settled` is false if the parameters run off. */
export function referenceFit(problem, start = problem.truth) {
  let [parameters, sum, damping] = [start, squaresAt(problem, start), 1e-6];
  for (let step = 0; step < 30; step++) {
    const residuals = residualsOf(problem, parameters);
    const slopes = parameters.map((value, j) => {
      const h = 1e-9 * (abs(value) || 1);
      return residualsOf(problem, parameters.with(j, value + h)).map(
        (r, i) => (residuals[i] - r) / h,
      );
    });
    const moves = solve(
      slopes.map((a, j) => [
        ...slopes.map((b, k) => dot(a, b) * (j === k ? 1 + damping : 1)),
        dot(a, residuals),
      ]),
    );
    const next = parameters.map((value, j) => value + moves[j]);
    const nextSum = squaresAt(problem, next);
    if (abs(nextSum - sum) < 1e-8 * sum) return { sum: min(sum, nextSum), settled: true };
    damping *= nextSum < sum ? 0.1 : 100;
    if (nextSum < sum) [parameters, sum] = [next, nextSum];
  }
  return { sum, settled: false };
}

/** Why the search missed the problem's minimum; null if it did not, and undefined if there is none. */
export function missOf(problem) {
  const { name, data, formula, weighted } = problem;
  const reference = referenceFit(problem);
  if (!reference.settled) return undefined;
  try {
    const { coefficients } = fitCurve(
      data,
      formula,
      weighted ? { weights: { sigma: 'sigma' } } : {},
    );
    const sum = squaresAt(problem, coefficients);
    return sum <= reference.sum * (1 + 1e-6) ? null : `${name}: ${sum} for ${reference.sum}`;
  } catch (error) {
    return `${name}: ${error.code}`;
  }
}
