import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fit } from 'leastwise';
import { assertClose, assertRefused, seeded, sequence } from './helpers.js';

const binomial = { family: 'binomial' };

/** The error's case, terms and rows; or null if there is a fit. */
function separation(data, formula, options = binomial) {
  try {
    fit(data, formula, options);
    return null;
  } catch (error) {
    if (error.code !== 'separation') throw error;
    return [error.id.split('.')[1], error.values.terms, error.values.count];
  }
}

const random = seeded(2);
const [a, b, noise] = sequence(3, () => sequence(90, () => 2 * random() - 1));
const g = sequence(90, (i) => 'pqr'[i % 3]);
const coin = sequence(90, () => Number(random() < 0.5));
const rows = { a, b, noise, g };

test('separation is blamed on the terms that cause it, and no others', () => {
  const of = (y, terms, options) => separation({ ...rows, y }, `y ~ ${terms}`, options);
  assert.deepEqual(
    of(
      a.map((value) => +(value > 0.2)),
      'noise + a + g',
    ),
    ['whole', ['a'], 90],
  );
  assert.deepEqual(
    of(
      a.map((value, i) => +(value > b[i])),
      'a + noise + b',
    ),
    ['whole', ['a', 'b'], 90],
  );
  assert.deepEqual(
    of(
      coin.map((y, i) => (g[i] === 'r' ? 1 : y)),
      'a + g',
    ),
    ['partial', ['g[r]'], 30],
  );
  assert.deepEqual(
    of(
      coin.map((y, i) => (g[i] === 'p' ? 0 : y)),
      'a + g',
    ),
    ['partial', ['g[q]', 'g[r]'], 30],
  );
  const first = { ...rows, y: coin.map((y, i) => (g[i] === 'p' ? 0 : y)) };
  assertRefused(() => fit(first, 'y ~ a + g', binomial), 'separation', /: g\[p\] predicts y/);
  const counts = coin.map((y, i) => (g[i] === 'q' ? 0 : 3 * y));
  assert.deepEqual(of(counts, 'a + g', { family: 'poisson' }), ['zeros', ['g[q]'], 30]);
  assert.equal(
    of(
      coin.map(() => 1),
      'a',
    )[0],
    'constant',
  );
  assert.equal(
    of(
      coin.map(() => 0),
      'a',
      { ...binomial, ridge: 1 },
    )[0],
    'constant',
  );
});

test('rows that tie on the boundary leave the rest separated, though decimals round', () => {
  const x = [0.1, 0.2, 0.3, 0.0, 0.1, 0.0, 0.5, 0.3];
  const z = [0.2, 0.1, 0.0, 0.3, 0.1, 0.1, 0.1, 0.4];
  const y = [1, 1, 0, 0, 0, 0, 1, 1];
  assert.deepEqual(separation({ x, z, y }, 'y ~ x + z'), ['partial', ['x', 'z'], 4]);
});

test('the small penalty that is offered gives a fit', () => {
  const data = { a, y: a.map((value) => (value > 0 ? 'up' : 'down')) };
  assertRefused(() => fit(data, 'y ~ a'), 'separation', /\ba predicts y\b.*ridge/);
  try {
    fit(data, 'y ~ a');
  } catch ({ choices }) {
    assert.equal(fit(data, 'y ~ a', choices[0].fitOptions).metrics.auc, 1);
  }
});

test('the least overlap, or a far outlier, is not taken for separation', () => {
  for (const gap of [1e-3, 1e-8, 1e-12]) {
    const x = [-3, -2, -1, gap, 0, 1, 2, 3];
    const y = [0, 0, 0, 0, 1, 1, 1, 1];
    const fitted = fit({ x, y }, 'y ~ x', binomial).diagnostics().residuals;
    assertClose([fitted[3], fitted[4]], [-1.1774, 1.1774], 0.01);
  }
  const plain = fit({ a, y: coin }, 'y ~ a', binomial).coefficients;
  for (const far of [1e6, 1e14]) {
    const data = { a: [...a, far * Math.sign(plain[1])], y: [...coin, 1] };
    assertClose(fit(data, 'y ~ a', binomial).coefficients, plain, 1e-9);
  }
});

// With two predictors of whole numbers, a separating line can be turned until it passes through two
// of the points, so trying every such line decides the matter exactly.
function isSeparated({ x, z, y }) {
  return x.some((_, i) =>
    x.some((_, j) => {
      const sides = y.map((outcome, k) => {
        const side = (x[j] - x[i]) * (z[k] - z[i]) - (z[j] - z[i]) * (x[k] - x[i]);
        return outcome ? side : -side;
      });
      return sides.every((side) => side >= 0) && sides.some((side) => side > 0);
    }),
  );
}

test('separation is decided as exact arithmetic decides it', () => {
  const draw = seeded(9);
  const verdicts = sequence(400, (round) => {
    const [count, span] = [6 + (round % 20), [3, 6, 1000][round % 3]];
    const [x, z] = sequence(2, () =>
      sequence(count, (i) => (i < 3 ? 0 : Math.floor(span * draw()))),
    );
    [x[1], z[2]] = [1, 1];
    const y = x.map((value, i) => Number(value - z[i] + span * (draw() - 0.5) > 0));
    const found = separation({ x, z, y }, 'y ~ x + z') !== null;
    assert.equal(found, isSeparated({ x, z, y }), JSON.stringify({ x, z, y }));
    return found;
  });
  assert.ok(verdicts.filter(Boolean).length > 80 && verdicts.filter((found) => !found).length > 80);
});

test('an outlier that a sample misses, or that dwarfs all else, is never called separation', () => {
  const draw = seeded(4);
  const x = Float64Array.from({ length: 20_000 }, () => draw() - 0.5);
  const y = x.map((value) => draw() < 0.5 + value / 2);
  // So far out on the wrong side, one row holds the slope at nearly 0.
  const [, slope] = fit({ x: x.with(1, 1e30), y: y.with(1, 0) }, 'y ~ x', binomial).coefficients;
  assert.ok(slope < 0 && slope > -1e-27);
  assertRefused(
    () => fit({ x: x.with(1, 1e200), y: y.with(1, 0) }, 'y ~ x', binomial),
    'not-converged',
  );
});

test('a level that is separated by a far row is found beside a steep slope in another', () => {
  const x = [0.28, 0.51, 0.8, 1.41, 0.6, 2.22, 999];
  const data = { x, g: x.map((_, i) => (i < 5 ? 'p' : 'q')), y: [0, 1, 1, 1, 0, 0, 1] };
  assert.deepEqual(separation(data, 'y ~ x * g'), ['partial', ['g[q]', 'x:g[q]'], 2]);
});

test('a tiny lasso settles on separated rows, where few of them have any weight left', () => {
  const x = [
    2.18, 1.41, 3.72, 1.16, 0.53, 2.96, 1.08, 8.36, 0.95, 0.4, 0.18, 0.03, 0.29, 0.36, 3.19, 0.18,
  ];
  const z = [4, 3, 1, 2, 3, 0, 3, 2, 3, 4, 1, 3, 1, 4, 0, 3];
  const y = [1, 1, 0, 0, 1, 0, 1, 1, 0, 1, 0, 1, 0, 1, 1, 1];
  for (const lasso of sequence(30, (k) => 10 ** (-3 - k / 5))) {
    const { metrics } = fit({ x, z, y }, 'y ~ poly(x, z, 2)', { ...binomial, lasso });
    assert.ok(metrics.accuracy >= 14 / 16);
  }
});
