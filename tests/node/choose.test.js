import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare, crossValidate, fit, fitCurve, penaltyPath, simulate, split } from 'leastwise';
import {
  assertClose,
  assertRefused,
  json,
  mean,
  noteCodes,
  rowsWhere,
  seeded,
  sequence,
} from './helpers.js';

const r = json('from-r.json');
const { data } = r;

test('a split is seeded, whole, and in order', () => {
  const rows = { id: sequence(30, (i) => i), g: sequence(30, (i) => 'abc'[i % 3]) };
  const ids = (part) => [...part.columns[0].values];
  const { train, test: held } = split(rows);
  assert.deepEqual([train.rowCount, held.rowCount], [22, 8]);
  assert.deepEqual(
    ids(train),
    rows.id.filter((id) => !ids(held).includes(id)),
  );
  assert.deepEqual(
    [...held.columns[1].values],
    ids(held).map((id) => id % 3),
  );
  assert.deepEqual(split(rows, { seed: 1, test: 0.25 }).test, held);
  assert.notDeepEqual(ids(split(rows, { seed: 2 }).test), ids(held));
  const chances = sequence(600, (seed) => ids(split(rows, { seed, test: 0.5 }).test)).flat();
  for (const id of rows.id) assertClose(chances.filter((other) => other === id).length, 300, 0.17);
  assertRefused(() => split(rows, { test: 25 }), 'bad-option', /between 0 and 1/);
});

/** Fits each training set on its own, so that nothing can leak. */
function byRefitting(rows, formula, options, foldOf, fitter = fit) {
  let [squares, sizes, total] = [0, 0, 0];
  for (const fold of new Set(foldOf.filter(Number.isInteger))) {
    const model = fitter(
      rowsWhere(rows, (i) => foldOf[i] >= 0 && foldOf[i] !== fold),
      formula,
      options,
    );
    const held = rowsWhere(rows, (i) => foldOf[i] === fold);
    model.predict(held, { strict: false }).forEach((prediction, i) => {
      const weight = Number.isNaN(prediction) ? 0 : (held[options.weights]?.[i] ?? 1);
      squares += weight && weight * (held.y[i] - prediction) ** 2;
      sizes += weight && weight * Math.abs(held.y[i] - prediction);
      total += weight;
    });
  }
  return { mse: squares / total, mae: sizes / total };
}

const rare = {
  ...data,
  g: data.g.map((level, i) => (i === 9 ? 'alone' : level)),
  spike: data.y.map((_, i) => Number(i === 4)),
};

for (const [formula, options] of [
  ['y ~ poly(a, 4) + gappy', {}],
  ['y ~ a * h', { weights: 'zeroed' }],
  ['y ~ a + g', {}],
  ['y ~ 0 + a + twice + b + spike', { weights: 'w' }],
  ['y ~ poly(a, 3) + g', { ridge: 0.2, weights: 'w' }],
  ['y ~ poly(b, 3) + h + spike', { lasso: 0.1 }],
]) {
  test(`cross-validation is refitting: ${formula} ${JSON.stringify(options)}`, () => {
    for (const folds of [2, 7, 48]) {
      const result = crossValidate(rare, formula, { ...options, folds, seed: 4 });
      assertClose(
        result,
        byRefitting(rare, formula, options, result.foldOf),
        1e-9,
        0,
        `${folds} folds`,
      );
      assert.equal(noteCodes(result).includes('unseen-level'), formula.endsWith('+ g'));
      assert.equal(
        result.folds.reduce((sum, { n }) => sum + n, 0),
        result.n,
      );
    }
  });
}

test('leave-one-out agrees with the leverages of R', () => {
  const { formula, diagnostics } = r.cases[2];
  const errors = diagnostics.residuals.map(
    (residual, i) => residual / (1 - diagnostics.leverage[i]),
  );
  assertClose(
    crossValidate(data, formula, { folds: 48 }).mse,
    mean(errors.map((error) => error ** 2)),
    1e-11,
  );
});

test('folds of a large table are even, and nested degrees score as they do alone', () => {
  const random = seeded(2);
  const x = sequence(5003, () => 1990 + 30 * random());
  const rows = { x, y: x.map((value) => Math.sin(value / 5) + random()), w: x.map(random) };
  const formulas = [
    ...[1, 2, 5, 9].map((degree) => `y ~ poly(x, ${degree})`),
    'y ~ 0 + x',
    'y ~ log(x)',
  ];
  const results = compare(rows, formulas, { folds: 10, weights: 'w' });
  const { foldOf, folds } = crossValidate(rows, 'y ~ x', { folds: 10 });
  assert.deepEqual(
    folds.map(({ n }) => n),
    [501, 501, 501, 500, 500, 500, 500, 500, 500, 500],
  );
  formulas.forEach((formula, i) => {
    const trainingMse = fit(rows, formula, { weights: 'w' }).metrics.mse;
    assertClose(
      results[i],
      { ...byRefitting(rows, formula, { weights: 'w' }, foldOf), trainingMse },
      1e-9,
    );
  });
  assert.equal(results.find(({ best }) => best).mse, Math.min(...results.map(({ mse }) => mse)));
});

test('candidates are scored on the same rows, and must share a response', () => {
  const [plain, other] = compare(data, ['y ~ a', { formula: 'Y ~ gappy', ridge: 1 }]);
  assert.deepEqual(
    [plain.n, other.n, other.ridge, ...noteCodes(plain)],
    [45, 45, 1, 'rows-dropped'],
  );
  assert.equal(
    plain.mse,
    crossValidate(
      rowsWhere(data, (i) => data.gappy[i] !== null),
      'y ~ a',
    ).mse,
  );
  assertRefused(() => compare(data, ['y ~ a', 'log(y) ~ a']), 'different-responses', /log\(y\)/);
  assertRefused(() => compare(data, ['y ~ a', { formula: 'y ~ b', weights: 'w' }]), 'bad-weights');
  assertRefused(() => crossValidate(data, 'y ~ a', { folds: 49 }), 'bad-option', /48/);
  assertRefused(() => crossValidate(data, 'y ~ a + bb + cc'), 'unknown-column', /bb/);
});

test('a curve is cross-validated on the same folds as a line', () => {
  const formula = 'y ~ p * exp(q * gappy)';
  const result = crossValidate(data, formula, { weights: 'w' });
  assertClose(result, byRefitting(data, formula, { weights: 'w' }, result.foldOf, fitCurve), 1e-8);
  assert.ok(noteCodes(result).includes('read-as-curve'));
  const [line, curve] = compare(data, ['y ~ a', { formula: 'y ~ p + q * a', curve: true }]);
  assertClose(curve.mse, line.mse, 1e-10);
});

test('simulated data has the curve and the noise asked for', () => {
  const rows = simulate('height ~ 2 + 3 * sin(x)', {
    rows: 20000,
    noise: 0.5,
    from: -3,
    to: 3,
    seed: 9,
  });
  const model = fit(rows, 'height ~ sin(x)');
  assertClose(
    [...model.coefficients, model.metrics.rmse, model.metrics.mae],
    [2, 3, 0.5, 0.5 * Math.sqrt(2 / Math.PI)],
    0.02,
  );
  assertClose(model.predictors[0], { min: -3, max: 3 }, 1e-3);
  assert.deepEqual(simulate('y ~ x'), simulate('y ~ x', { seed: 1 }));
  assertRefused(() => simulate('y ~ a * x'), 'unknown-column', /“a”/);
});

test('a training set too small for the terms is noted', () => {
  const data = { x: [1, 2, 3, 4, 5, 6], y: [2, 4.1, 5.9, 8.3, 9.9, 12.5] };
  const codes = (degree, folds) =>
    noteCodes(crossValidate(data, `y ~ poly(x, ${degree})`, { folds }));
  assert.deepEqual([codes(2, 2), codes(4, 6)], [[], []]);
  assert.deepEqual([codes(3, 2), codes(5, 6)], [['redundant-term'], ['redundant-term']]);
});

test('equal weights can be given with each candidate', () => {
  const data = { x: [1, 2, 3, 4, 5, 6], y: [1, 3, 2, 5, 4, 7], s: [1, 2, 1, 2, 1, 2] };
  const formulas = ['y ~ 1', 'y ~ x'];
  const errors = (scores) => scores.map(({ mse }) => mse);
  for (const make of [() => ({ sigma: 's' }), () => ({ sigma: [...data.s] }), () => [...data.s]]) {
    const each = formulas.map((formula) => ({ formula, weights: make() }));
    assert.deepEqual(
      errors(compare(data, each)),
      errors(compare(data, formulas, { weights: make() })),
    );
    each[1].weights = { sigma: 'x' };
    assertRefused(() => compare(data, each), 'bad-weights');
  }
});

test('the best candidate does not depend on the response’s units', () => {
  const x = sequence(20, (i) => i);
  const scaled = (unit) => ({ x, y: x.map((v) => unit * (v * v + (v % 3))) });
  const candidates = ['y ~ 1', 'y ~ x', 'y ~ x + x^2', 'y ~ a + b * x'];
  const [plain, tiny] = [1, 1e-170].map((unit) => compare(scaled(unit), candidates));
  assertClose(
    tiny,
    plain.map(({ rmse }) => ({ rmse: rmse * 1e-170 })),
    1e-9,
  );
  assert.equal(
    tiny.findIndex(({ best }) => best),
    2,
  );
  const [path, tinyPath] = [1, 1e-170].map((unit) => penaltyPath(scaled(unit), 'y ~ poly(x, 3)'));
  assert.equal(tinyPath.lambda, path.lambda);
  assertRefused(() => compare(scaled(1e170), candidates), 'overflow');
});

test('an unseen level neither hides nor causes the note on undetermined terms', () => {
  const x = sequence(12, (i) => i);
  const y = x.map((v) => v + (v % 4));
  const spike = x.map((v) => Number(v === 5));
  for (const lone of ['a', 'z']) {
    const data = { x, y, spike, g: x.map((v) => (v ? 'bc'[v % 2] : lone)) };
    for (const folds of [2, 3, 4, 6, 12]) {
      const codes = (formula) => noteCodes(crossValidate(data, formula, { folds }));
      assert.deepEqual(codes('y ~ x + g'), ['unseen-level']);
      assert.deepEqual(codes('y ~ x + g + spike'), ['unseen-level', 'redundant-term']);
    }
  }
});
