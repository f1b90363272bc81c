import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fit } from 'leastwise';
import { exactFit } from './exact.js';
import { errorsOf, makeProblem } from './extreme-family.js';
import { assertClose, assertRefused, json, noteCodes, seeded, sequence, table } from './helpers.js';

for (const { file, formula, coefficients, mae, mse, r2, predict } of json('lessons.json').fits) {
  test(`lesson: ${formula}`, () => {
    const model = fit(table(file), formula);
    assertClose(model.coefficients, coefficients, 1e-13);
    assertClose(model.metrics, { mae, mse, r2 }, 1e-13);
    if (predict) assertClose(model.predict(predict.row), predict.value, 1e-14);
  });
}

for (const { why, data, formula, coefficients, r2, note } of json('hard-fits.json')) {
  test(`hard fit: ${why}`, () => {
    const model = fit(data, formula);
    assertClose(model.coefficients, coefficients, 1e-14);
    assertClose(model.metrics.r2, r2, 1e-13);
    assert.deepEqual(noteCodes(model), note ? [note] : []);
  });
}

const powers = (degree) => sequence(degree + 1, (power) => Array(power).fill('x'));

// Each gives its columns, formula and terms. Each size of table takes a different path.
const PROBLEMS = {
  'a polynomial far from the origin'(random, rows) {
    const [origin, degree] = [10 ** (9 * random()), 1 + Math.floor(5 * random())];
    return [
      { x: sequence(rows, () => origin + 40 * random()) },
      `poly(x, ${degree})`,
      powers(degree),
    ];
  },
  'a high degree'(random, rows) {
    const degree = 7 + Math.floor(6 * random());
    return [{ x: sequence(rows, () => 3 + 6 * random()) }, `poly(x, ${degree})`, powers(degree)];
  },
  'one far-off x'(random, rows) {
    const x = sequence(rows, (row) => (row === 7 ? 1000 + 3000 * random() : 30 * random()));
    return [{ x }, 'poly(x, 5)', powers(5)];
  },
  'columns that nearly repeat'(random, rows) {
    const gap = 10 ** (-2 - 9 * random());
    const a = sequence(rows, random);
    const [b, c] = [1, 2].map((slope) => a.map((value) => slope * value + gap * random()));
    return [{ a, b, c }, 'a + b + c', [[], ['a'], ['b'], ['c']]];
  },
  'columns that nearly repeat, sorted and in few distinct rows'(random, rows) {
    const gap = 10 ** (-2 - 5 * random());
    const kinds = sequence(9, () => sequence(3, random));
    const [a, b, c] = [0, 1, 2].map((k) =>
      sequence(rows, (row) => {
        const kind = kinds[Math.floor((9 * row) / rows)];
        return 5 + kind[0] + k * gap * kind[k];
      }),
    );
    return [{ a, b, c }, 'a + b + c', [[], ['a'], ['b'], ['c']]];
  },
  'a long tail'(random, rows) {
    const x = sequence(rows, () => random() ** -0.7);
    return [{ x }, 'poly(x, 4)', powers(4)];
  },
  'powers with a gap, which cannot be centred'(random, rows) {
    const x = sequence(rows, () => 2000 + 20 * random());
    return [{ x }, 'x + x^3', [[], ['x'], ['x', 'x', 'x']]];
  },
  'timestamps with powers from the top down'(random, rows) {
    const x = sequence(rows, () => 1.7e9 + 100 * random());
    return [{ x }, 'I(x^3) + x^2 + x', [[], ...powers(3).slice(1).reverse()]];
  },
  'an interaction of unlike scales'(random, rows) {
    const [a, b] = [
      sequence(rows, () => 1e8 + 1e3 * random()),
      sequence(rows, () => 1e-7 * (5 + random())),
    ];
    return [{ a, b }, 'a * b', [[], ['a'], ['b'], ['a', 'b']]];
  },
  'no intercept, and few distinct values'(random, rows) {
    const x = sequence(rows, (row) => 50.1 + (row % 6) * (1 + Math.floor(2 * random())));
    return [{ x }, '0 + poly(x, 3)', powers(3).slice(1)];
  },
};

for (const [name, make] of Object.entries(PROBLEMS)) {
  test(`agrees with an exact solve: ${name}`, () => {
    for (let seed = 1; seed <= 15; seed++) {
      const random = seeded(seed);
      const rows = [40, 1500, 6000][seed % 3];
      const [columns, right, terms] = make(random, rows);
      const first = Object.values(columns)[0];
      const data = {
        ...columns,
        y: first.map((value) => Math.sin(value) + 10 ** ((seed % 4) - 2) * random()),
      };
      const weights = seed % 2 ? sequence(rows, () => 0.01 + random()) : undefined;
      const { coefficients } = fit(data, `y ~ ${right}`, { weights });
      assertClose(coefficients, exactFit(data, terms, weights), 1e-13, 0, `seed ${seed}`);
    }
  });
}

test('a large exact fit has exact zeros and no error', () => {
  const x = sequence(20000, (row) => row - 300);
  const model = fit({ x, y: x.map((value) => 3 * value * value) }, 'y ~ poly(x, 3)');
  assert.deepEqual(model.coefficients, [0, 0, 3, 0]);
  assert.deepEqual([model.metrics.mse, model.metrics.mae, model.metrics.r2], [0, 0, 1]);
});

test('units as large as 1e150 or as small as 1e-150 change nothing but the scale', () => {
  for (const unit of [2 ** 500, 2 ** -500]) {
    const model = fit({ x: [1, 2, 3, 4].map((x) => x * unit), y: [1, 3, 2, 5] }, 'y ~ x');
    assertClose(model.coefficients, [0, 1.1 / unit], 1e-15);
  }
});

test('rows that a sample would miss still count', () => {
  const x = sequence(50000, (row) => (row === 12346 ? 1e120 : row === 20002 ? 2e120 : 0));
  const y = x.map((value) => 1 + value / 1e120);
  assertClose(fit({ x, y }, 'y ~ x').coefficients, [1, 1e-120], 1e-14);
  const sparse = x.map((value) => value || null);
  assertClose(fit({ x: sparse, y }, 'y ~ x').coefficients, [1, 1e-120], 1e-14);
});

test('a tiny coefficient of a near-exact fit is not rounded to 0', () => {
  for (let seed = 1; seed <= 10; seed++) {
    const random = seeded(seed);
    const a = sequence(1100, () => 3 + random());
    const b = a.map((value) => 2 * value + 2e-9 * random());
    const data = { a, b, y: a.map((value) => 2 * value + 1e-15 * random()) };
    const expected = exactFit(data, [[], ['a'], ['b']]);
    assertClose(fit(data, 'y ~ a + b').coefficients, expected, 1e-10, 0, `seed ${seed}`);
  }
});

test('terms at the limit of the precision are said to be so', () => {
  const random = seeded(1);
  const data = { x: sequence(50, () => 1e4 + random()), y: sequence(50, random) };
  assert.ok(noteCodes(fit(data, 'y ~ 0 + poly(x, 4)')).includes('ill-conditioned'));
  assert.deepEqual(noteCodes(fit(data, 'y ~ poly(x, 4)')), []);
  const x = sequence(50, (row) => (row ? random() : 1000));
  const messages = fit({ ...data, x }, 'y ~ poly(x, 8)').notes.map(({ message }) => message);
  assert.match(messages[0], /only rounding tells it from earlier terms/);
});

test('one huge row does not make the rest pass for rounding', () => {
  for (const huge of [1e18, 1e26, 1e30, 1e40, 1e200]) {
    for (const rows of [5, 3000]) {
      const x = sequence(rows, (row) => (row === 4 ? huge : 1 + (row % 50)));
      const model = fit({ x, y: x.map((value) => value + 10) }, 'y ~ x');
      assertClose([...model.coefficients, model.predict({ x: 0 })], [10, 1, 10], 1e-14);
    }
    const scattered = { x: [1, 2, 3, 4, huge], y: [11, 12.5, 13, 14, 1.1 * huge] };
    if (huge > 1e18) assertRefused(() => fit(scattered, 'y ~ x'), 'overflow', /so much larger/);
    else assertClose(fit(scattered, 'y ~ x').coefficients, exactFit(scattered, powers(1)), 1e-14);
  }
  const line = { x: [1, 2, 3, 4, 5], y: [11, 12.5, 13, 14, 15] };
  assertRefused(() => fit(line, 'y ~ x', { weights: [1, 1, 1, 1, 1e60] }), 'overflow');
});

test('an exact fit stays exact over any range, and far from the origin', () => {
  const wide = sequence(200, (row) => 2 ** (row - 100));
  assert.deepEqual(fit({ x: wide, y: wide.map((x) => 3 * x) }, 'y ~ x').coefficients, [0, 3]);
  const far = sequence(30, (row) => 3e11 + row * row);
  const { coefficients } = fit({ x: far, y: far.map((x) => 3 + 2 * x) }, 'y ~ poly(x, 4)');
  assert.deepEqual(coefficients, [3, 2, 0, 0, 0]);
});

test('extreme problems keep their digits, or say that they have not', () => {
  const errors = sequence(42, (i) => errorsOf(makeProblem(i + 1))).filter(Boolean);
  assert.ok(errors.length > 30);
  for (const error of errors) assertClose(error, { coefficients: 0, leverage: 0 }, 0, 1e-10);
});

test('leverages have nine digits where a Gram matrix in doubles is at its limit', () => {
  const random = seeded(3);
  for (let far = 8; far < 100; far *= 1.3) {
    const x = sequence(1100, (row) => (row === 7 ? far : random()));
    const data = { x, y: x.map(random) };
    const { leverage } = errorsOf({ data, formula: 'y ~ poly(x, 3)', terms: powers(3) });
    assert.ok(leverage < 3e-10, `${far}: ${leverage}`);
  }
});
