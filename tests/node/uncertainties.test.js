import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare, crossValidate, fit, fitCurve, loadModel } from 'leastwise';
import { assertClose, assertRefused, noteCodes, seeded, sequence } from './helpers.js';

const counts = {
  t: sequence(8, (i) => i),
  N: [1010, 598, 371, 219, 140, 79, 52, 28],
  s: [31.78, 24.45, 19.26, 14.8, 11.83, 8.89, 7.21, 5.29],
};
const sigma = { weights: { sigma: 's' } };

test('σ is carried through a logarithm', () => {
  assertClose(
    fit(counts, 'log(N) ~ t', sigma).coefficients,
    [6.911908389461656, -0.5022786094523793],
  );
});

const SLOPES = {
  'log10(N)': (N) => 1 / (N * Math.LN10),
  'sqrt(N)': (N) => 0.5 / Math.sqrt(N),
  '1/N': (N) => N ** -2,
  'N^2': (N) => 2 * N,
  'log(N / (2000 - N))': (N) => 1 / N + 1 / (2000 - N),
};
for (const [response, slope] of Object.entries(SLOPES)) {
  test(`every call weights ${response} by its derivative`, () => {
    const byHand = { weights: counts.N.map((N, i) => (slope(N) * counts.s[i]) ** -2) };
    const line = `${response} ~ t`;
    const results = (options) => {
      const model = fit(counts, line, options);
      return [
        model.coefficients,
        model.inference({ robust: true }).coefficients[1].standardError,
        model.inference().aic,
        model.diagnostics().cooks,
        model.normalEquations().moments,
        model.evaluate(counts, options).mse,
        fitCurve(counts, `${response} ~ a + b * t`, options).coefficients,
        [3, 8].map((folds) =>
          compare(counts, [line, `${response} ~ a + b * t`], { ...options, folds }).map(
            ({ mse }) => mse,
          ),
        ),
      ];
    };
    assertClose(results(sigma), results(byHand), 1e-9);
  });
}

test('σ is carried in folds of many blocks', () => {
  const random = seeded(3);
  const t = sequence(3000, () => 5 * random());
  const N = t.map((time) => Math.exp(5 - time + random() / 5));
  const data = { t, N, s: N.map(Math.sqrt) };
  const expected = crossValidate(data, 'log(N) ~ t', { weights: N });
  for (const formula of ['log(N) ~ t', 'log(N) ~ a + b * t']) {
    const { mse, mae, trainingMse, folds, foldOf } = crossValidate(data, formula, sigma);
    assertClose(expected, { mse, mae, trainingMse, folds, foldOf }, 1e-9);
  }
});

test('a response of several columns takes σ as its own, and says so', () => {
  const model = fit(counts, 'N / (t + 1) ~ t', sigma);
  const weights = counts.s.map((s) => s ** -2);
  assertClose(model.coefficients, fit(counts, 'N / (t + 1) ~ t', { weights }).coefficients);
  assert.deepEqual(noteCodes(model), ['sigma-as-written']);
});

test('an uncertainty that gives no weight is refused, and a missing one leaves its row out', () => {
  const withFirst = (value) => ({ ...counts, s: counts.s.with(0, value) });
  for (const value of [0, -1, 1e-170, 1e170]) {
    assertRefused(() => fit(withFirst(value), 'N ~ t', sigma), 'bad-weights', /row 1/);
  }
  assertRefused(() => fit(counts, '(N - 598)^2 ~ t', sigma), 'bad-weights', /row 2/);
  const [note] = fit(withFirst(null), 'N ~ t', sigma).notes;
  assert.equal(note.message, '1 row with no uncertainty was left out.');
});

test('a prediction interval of a weighted fit comes from the new row’s own σ', () => {
  for (const [formula, slope] of [
    ['N ~ t', () => 1],
    ['log(N) ~ t', (fitted) => Math.exp(-fitted)],
  ]) {
    const model = loadModel(JSON.stringify(fit(counts, formula, sigma)));
    assert.equal(model.intervals({ t: 2 }).prediction, null);
    const {
      fit: fitted,
      confidence,
      prediction,
    } = model.intervals({ t: [null, 2, 3], s: [1, 20, null] });
    // qt(0.975, 6)
    const own = 2.446911851144969 * model.inference().sigma * 20 * slope(fitted[1]);
    const half = Math.hypot(confidence.upper[1] - fitted[1], own);
    assertClose(prediction, {
      lower: [null, fitted[1] - half, null],
      upper: [null, fitted[1] + half, null],
    });
    assert.ok(confidence.upper[2] > fitted[2]);
    assertRefused(() => model.intervals({ t: 2, s: -1 }), 'bad-weights');
  }
  assert.equal(fit(counts, 'N^2 ~ t', sigma).intervals({ t: 2, s: 1 }).prediction, null);
});

test('weights of 0 and 1 only choose rows, so new rows need none', () => {
  const model = fit(counts, 'N ~ t', { weights: [0, 1, 1, 1, 1, 1, 1, 1] });
  const rest = fit({ t: counts.t.slice(1), N: counts.N.slice(1) }, 'N ~ t');
  assertClose(model.intervals({ t: 2 }), rest.intervals({ t: 2 }));
});

test('a robust band at t is the robust interval of the intercept, once t is the origin', () => {
  for (const options of [{}, sigma]) {
    const bands = [
      fit(counts, 'N ~ poly(t, 2)', options),
      fitCurve(counts, 'N ~ a + b * t + c * t^2', options),
    ].map((model) => model.intervals({ t: 9.5 }, { robust: true, level: 0.9 }).confidence);
    const shifted = fit({ ...counts, t: counts.t.map((t) => t - 9.5) }, 'N ~ poly(t, 2)', options);
    const { lower, upper } = shifted.inference({ robust: true, level: 0.9 }).coefficients[0];
    for (const band of bands) assertClose(band, { lower: [lower], upper: [upper] }, 1e-9);
  }
});
