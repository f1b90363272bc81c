// Believed uncertainties, errors in x, constraints and derived values, against SciPy, R and papers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { crossValidate, fit, fitCurve, loadModel } from 'leastwise';
import { assertClose, assertRefused, json, noteCodes, seeded, sequence } from './helpers.js';

const { data, cases, tails } = json('measurements.json');
const DECAY = 'y ~ a * exp(-k * x) + c';
const errorsOf = (model) => model.inference().coefficients.map((row) => row.standardError);
const estimates = (solutions) => solutions.map(({ estimate }) => estimate);

for (const expected of cases) {
  const { formula, options } = expected;
  test(`agrees with SciPy: ${formula} ${JSON.stringify(options)}`, () => {
    const fitted = (formula.includes('a *') ? fitCurve : fit)(data, formula, options);
    for (const model of [fitted, loadModel(JSON.stringify(fitted))]) {
      assertClose(model.coefficients, expected.coefficients, 1e-9);
      assertClose(model.covariance(), expected.covariance, 1e-8);
      const variances = expected.covariance.map((row, j) => row[j] && Math.sqrt(row[j]));
      assertClose(errorsOf(model), variances, 1e-8);
      const { chiSquare } = model.inference();
      if (options.weights.absolute) assertClose(chiSquare, expected.chiSquare, 1e-9);
      else assert.equal(chiSquare, undefined);
      const [first, second] = model.terms;
      assertClose(model.quantity(`\`${first}\` / \`${second}\`^2`), expected.ratio, 1e-8);
      if (!expected.reading) continue;
      assertClose(model.invert(expected.reading, { readings: 3 })[0], expected.inverse, 1e-8);
    }
    assertClose(fitted.evaluate(data).mse, fitted.metrics.mse);
    assert.equal(fitted.diagnostics().residuals.length, 18);
  });
}

test('the tail of χ² agrees with SciPy', () => {
  for (const [value, df, p] of tails) {
    const y = sequence(df + 1, (i) => [Math.sqrt(value / 2), -Math.sqrt(value / 2)][i] ?? 0);
    const model = fit({ y }, 'y ~ 1', { weights: { sigma: 1, absolute: true } });
    assertClose(model.inference().chiSquare, { value, df, p }, 1e-10, 1e-300);
  }
});

test("Pearson's points with York's weights give the published line", () => {
  const points = {
    x: [0, 0.9, 1.8, 2.6, 3.3, 4.4, 5.2, 6.1, 6.5, 7.4],
    y: [5.9, 5.4, 4.4, 4.6, 3.5, 3.7, 2.8, 2.8, 2.4, 1.5],
    wx: [1000, 1000, 500, 800, 200, 80, 60, 20, 1.8, 1],
    wy: [1, 1.8, 4, 8, 20, 20, 70, 70, 100, 500],
  };
  const weights = { sigma: '1 / sqrt(wy)', sigmaX: '1 / sqrt(wx)', absolute: true };
  for (const model of [
    fit(points, 'y ~ x', { weights }),
    fitCurve(points, 'y ~ a + b * x', { weights }),
  ]) {
    assertClose(model.coefficients, [5.47991, -0.480533], 1e-6);
    assertClose(errorsOf(model), [0.29497, 0.057985], 1e-5);
    assertClose(model.inference().chiSquare.value, 11.8664, 1e-5);
  }
});

test("a line's inverse has the analytical chemist's error", () => {
  const model = fit(data, 'y ~ x');
  const [[a, b], s, n] = [model.coefficients, model.inference().sigma, data.x.length];
  const [meanX, meanY] = [data.x, data.y].map((all) => all.reduce((sum, v) => sum + v) / n);
  const sxx = data.x.reduce((sum, x) => sum + (x - meanX) ** 2, 0);
  const error = (s / -b) * Math.sqrt(1 / 2 + 1 / n + (5 - meanY) ** 2 / (b * b * sxx));
  assertClose(model.invert(5, { readings: 2 }), [{ estimate: (5 - a) / b, standardError: error }]);
  assert.deepEqual(model.invert(50), []);
  assertClose(estimates(model.invert(model.predict({ x: data.x[0] }))), [data.x[0]]);
  assertClose(model.quantity('(5 - intercept) / slope').estimate, (5 - a) / b);
  const define = { rise: '5 - (Intercept)', run: 'rise / x' };
  assertClose(model.quantity('run', { define }), model.quantity('(5 - intercept) / slope'));
});

test('invert finds every solution, however close, and takes no pole for one', () => {
  const x = sequence(400, (i) => i / 4);
  const wobble = (i) => 1e-9 * (-1) ** i;
  const wave = fitCurve({ x, y: x.map((at, i) => Math.sin(2 * at) + wobble(i)) }, 'y ~ sin(w * x)');
  const roots = sequence(64, (k) => (k * Math.PI + (-1) ** k * Math.asin(0.5)) / 2);
  assertClose(estimates(wave.invert(0.5)), roots, 1e-8);

  const bowl = fit({ x, y: x.map((at, i) => (at - 40.01) ** 2 + wobble(i)) }, 'y ~ poly(x, 2)');
  assertClose(estimates(bowl.invert(1e-6)), [40.009, 40.011], 1e-8);

  const y = x.map((at, i) => 3 / (at - 50.1) + wobble(i));
  const pole = fitCurve({ x, y }, 'y ~ a / (x - m)', { start: { m: 50.11 } });
  assertClose(estimates(pole.invert(1)), [53.1], 1e-8);
  assert.deepEqual(pole.invert(0), []);
});

test('invert solves for one predictor at given values of the others', () => {
  const model = fit(data, 'y ~ log(x) * g');
  const [{ estimate }] = model.invert(4, { at: { g: 'b' } });
  assertClose(model.predict({ x: estimate, g: 'b' }), 4);
  assertRefused(() => model.invert(4), 'not-invertible', /x and g are open/);
  assertRefused(() => model.invert(4, { at: { x: 1 } }), 'not-invertible', /g is not numeric/);
  assertRefused(() => model.invert(4, { at: { g: 'c' } }), 'unseen-level');
});

const small = {
  x: [1, 2, 3, 4, 5, 6, 7, 8],
  z: [2, 1, 4, 3, 7, 5, 6, 9],
  y: [2.1, 3.9, 6.2, 7.8, 10.4, 11.7, 14.3, 15.8],
  w: [1, 2, 1, 3, 1, 2, 1, 1],
};

test("covariance is R's vcov, with null for a redundant term", () => {
  const [a, b, c, d, e, f] = [
    0.0350826023391814, -0.00788938904278241, 0.00134287473068636, 0.00688223299476763,
    -0.00537149892274547, 0.00537149892274547,
  ];
  const model = fit(small, 'y ~ x + I(2 * x) + z', { weights: 'w' });
  const none = [null, null, null, null];
  assertClose(model.covariance(), [[a, b, null, c], [b, d, null, e], none, [c, e, null, f]]);
  assert.equal(model.quantity('`I(2 * x)` + z').estimate, null);
});

test('logistic regression has a covariance and quantities too, as in R', () => {
  const model = fit({ ...small, k: [0, 0, 1, 0, 1, 1, 0, 1] }, 'k ~ x', { family: 'binomial' });
  const [aa, ab, bb] = [3.46364409361389, -0.632359340772271, 0.140524297949394];
  assertClose(model.covariance().flat(), [aa, ab, ab, bb], 1e-7);
  // The data is symmetric about 4.5, so that is the dose for one half.
  const standardError = Math.sqrt(aa + 9 * ab + 4.5 ** 2 * bb) / model.coefficients[1];
  const { estimate, upper } = model.quantity('-intercept / slope');
  assertClose([estimate, upper], [4.5, 4.5 + 1.959963984540054 * standardError], 1e-7);
  assertRefused(() => model.invert(0.5), 'not-applicable', /solved for x/);
});

test('robust errors carry over to what is derived', () => {
  const model = fit(data, 'y ~ x');
  const robust = true;
  const { standardError, lower } = model.inference({ robust }).coefficients[1];
  assertClose(model.quantity('slope', { robust }), { standardError, lower });
  assertClose(model.covariance({ robust })[1][1], standardError ** 2);
  const [found] = model.invert(4, { robust });
  const { prediction } = model.intervals({ x: [found.estimate] }, { robust });
  assertClose(found.upper - found.estimate, (4 - prediction.upper[0]) / model.coefficients[1]);
});

test('an offset is part of the slope in x', () => {
  const weights = { sigma: 's', sigmaX: 'sx' };
  const [line, offset] = ['y ~ x', 'y ~ x + offset(3 * x)'].map((f) => fit(data, f, { weights }));
  assertClose(offset.coefficients[1], line.coefficients[1] - 3, 1e-9);
  assertClose(offset.invert(4, { sigma: 0.1 }), line.invert(4, { sigma: 0.1 }), 1e-9);
});

test('believed σ give errors with no row to spare, and normal intervals', () => {
  const weights = { sigma: 0.5, absolute: true };
  const model = fit({ x: [0, 2], y: [1, 5] }, 'y ~ x', { weights });
  assertClose(errorsOf(model), [0.5, Math.SQRT2 / 4]);
  assert.equal(model.inference().chiSquare.p, null);
  const { confidence, prediction } = model.intervals({ x: [0] });
  const z = 1.959963984540054;
  assertClose([confidence.upper[0], prediction.upper[0]], [1 + z / 2, 1 + z / Math.SQRT2]);
  assert.match(fit(data, 'y ~ x', { weights }).summary(), /χ² [\d.]+ on 16 degrees of freedom/);
});

test('the search keeps within bounds, and finds the best curve there with no start', () => {
  const random = seeded(5);
  for (const count of [120, 3000]) {
    const x = sequence(count, (i) => (20 * i) / count);
    const peak = (at, height, middle) => height * Math.exp(-((at - middle) ** 2) / 2);
    const y = x.map((at) => peak(at, 5, 4) + peak(at, 2, 14) + (random() - 0.5) / 50);
    const formula = 'y ~ a * exp(-(x - m)^2 / (2 * s^2))';
    const lesser = fitCurve({ x, y }, formula, { bounds: { m: [10, null], s: [0, 2] } });
    assertClose(lesser.coefficients, [2, 14, 1], 0.01);
    assert.deepEqual(noteCodes(lesser), []);
    const mirrored = fitCurve({ x, y }, formula, { bounds: { s: [null, 0] }, fixed: { a: 5 } });
    assertClose(mirrored.coefficients, [5, 4, -1], 0.01);
    const narrow = fitCurve({ x, y }, formula, { bounds: { s: [0.1, 0.7] } });
    assert.equal(narrow.coefficients[2], 0.7);
    assert.match(narrow.notes[0].message, /^s ended on its upper bound, 0.7/);
  }
});

test('a fixed parameter is the same as a number in its place', () => {
  const held = fitCurve(data, 'y ~ a * b * exp(-k * x) + c', { fixed: { a: 2, c: 1.5 } });
  const written = fitCurve(data, 'y ~ 2 * b * exp(-k * x) + 1.5');
  assertClose(errorsOf(held), [null, ...errorsOf(written), null], 1e-9);
  assertClose(
    held.intervals(data).prediction.upper,
    [...written.intervals(data).prediction.upper],
    1e-9,
  );
  assertClose(held.diagnostics().leverage, [...written.diagnostics().leverage], 1e-8);
  assertClose(
    crossValidate(data, held.formula, { fixed: { a: 2, c: 1.5 } }).mse,
    crossValidate(data, written.formula).mse,
    1e-8,
  );
  const all = { fixed: { a: 8, k: 0.4, c: 1.5 }, weights: { sigma: 's', absolute: true } };
  const terms = data.x.map((x, i) => ((data.y[i] - 8 * Math.exp(-0.4 * x) - 1.5) / data.s[i]) ** 2);
  const value = terms.reduce((sum, term) => sum + term);
  assertClose(fitCurve(data, DECAY, all).inference().chiSquare, { value, df: 18 });
});

test('a row without its σx is left out, and σx of 0 changes nothing', () => {
  const sigmaX = data.sx.map((value, i) => (i ? value : null));
  assert.equal(fit(data, 'y ~ x', { weights: { sigma: 's', sigmaX } }).metrics.n, 17);
  const [exact, plain] = [{ sigmaX: 0 }, {}].map((more) =>
    fitCurve(data, DECAY, { weights: { sigma: 's', ...more } }),
  );
  assertClose(exact.covariance(), plain.covariance(), 1e-9);
});

test('what cannot be done is a clear error', () => {
  const line = (weights, more, formula = 'y ~ x') => fit(data, formula, { weights, ...more });
  const both = { sigma: 's', sigmaX: 'sx' };
  for (const [call, code, message] of [
    [() => line({ sigma: 0 }), 'bad-weights', /row 1 is 0/],
    [() => line({ sigma: 'x - 1' }), 'bad-weights', /must be above 0/],
    [() => line({ sigma: 'sqrt(N)' }), 'unknown-column', /sqrt\(N\) cannot be worked out/],
    [() => line({ absolute: true }), 'bad-weights', /sigma must be/],
    [() => line({ sigma: 1, absolute: 'yes' }), 'bad-option', /absolute/],
    [() => line({ sigmaX: 1 }), 'bad-weights', /needs one in y/],
    [() => line({ sigma: 1, sigmaX: -1 }), 'bad-weights', /of x in row 1 is -1/],
    [() => line(both, {}, 'y ~ x + s'), 'bad-weights', /one numeric predictor/],
    [() => line(both, { ridge: 1 }), 'bad-weights', /penalty/],
    [() => line(both).inference({ robust: true }), 'not-applicable', /in x/],
    [() => crossValidate(data, 'y ~ x', { weights: both }), 'bad-weights', /single fit/],
    [() => fitCurve(data, DECAY, { bounds: { k: [2, 1] } }), 'bad-option', /k leave it no value/],
    [() => fitCurve(data, DECAY, { bounds: { k: 0 } }), 'bad-option', /\[0, null\]/],
    [() => fitCurve(data, DECAY, { fixed: { q: 0 } }), 'bad-option', /fixed has a value for “q”/],
    [
      () => fitCurve(data, DECAY, { fixed: { k: 0 }, bounds: { k: [1, 2] } }),
      'bad-option',
      /outside/,
    ],
    [() => fitCurve(data, DECAY).quantity('1 / K'), 'unknown-term', /“K”.*a, k and c/],
    [() => line().quantity('2 * pi'), 'unknown-term', /names no coefficient/],
    [() => line(undefined, { ridge: 1 }).covariance(), 'not-applicable', /penalty/],
    [() => line().invert('4'), 'bad-option', /y must be a number/],
  ])
    assertRefused(call, code, message);
});
