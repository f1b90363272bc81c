import assert from 'node:assert/strict';
import { test } from 'node:test';
import { descend, fit, loadModel } from 'leastwise';
import { normalScoreSteps } from '../../web/glue/drawing.js';
import { complete } from '../../web/glue/steps.js';
import { assertClose, assertRefused, json, sequence, table } from './helpers.js';

const r = json('from-r.json');
const column = (inference, key) => inference.coefficients.map((row) => row[key]);

for (const expected of r.cases) {
  test(`as R has it: ${expected.formula}, weights ${expected.weights}`, () => {
    const model = fit(r.data, expected.formula, { weights: expected.weights });
    assertClose(model.metrics, { r2: expected.r2, adjustedR2: expected.adjustedR2 }, 1e-10);
    for (const either of [model, loadModel(JSON.stringify(model))]) {
      const inference = either.inference({ level: 0.9 });
      for (const key of ['estimate', 'standardError', 't', 'p', 'lower', 'upper']) {
        assertClose(column(inference, key), expected[key], 1e-10, 0, key);
      }
      assertClose(inference, expected.overall, 1e-10);
      const weights = Object.values(r.new)[0].map(() => 1);
      assertClose(either.intervals(r.new, { level: 0.9, weights }), expected.intervals, 1e-10);
    }
    const robust = model.inference({ robust: true });
    assertClose(column(robust, 'standardError'), expected.hc3, 1e-9);
    assertClose(robust.f.value, expected.wald, 1e-9);
    assertClose(model.diagnostics(), expected.diagnostics, 1e-9);
  });
}

test('p-values agree with R down to 1e-300, and with many rows', () => {
  assert.ok(r.tails.some(({ p }) => p > 0 && p < 1e-290));
  for (const { rows, slope, p, lower } of r.tails) {
    const x = sequence(rows, (row) => row + 1);
    const { coefficients, f } = fit(
      { x, y: x.map((v) => slope * v + ((v * 37) % 101)) },
      'y ~ x',
    ).inference();
    assertClose(
      [coefficients[1].p, f.p, coefficients[1].lower],
      [p, p, lower],
      1e-9,
      0,
      `${rows} rows`,
    );
  }
});

test('a large table, summed in doubles, has the errors of the small one it repeats', () => {
  const expected = r.cases[2];
  const data = Object.fromEntries(
    Object.entries(r.data).map(([name, cells]) => [name, Array(100).fill(cells).flat()]),
  );
  const model = fit(data, expected.formula);
  const shrink = Math.sqrt(expected.overall.dfResidual / (4800 - model.terms.length));
  assertClose(
    column(model.inference(), 'standardError'),
    expected.standardError.map((error) => error * shrink),
    1e-10,
  );
  assertClose(
    model.diagnostics().leverage.slice(-48),
    expected.diagnostics.leverage.map((h) => h / 100),
    1e-10,
  );
});

test('normal scores are those of qqnorm, also for some of the values', () => {
  const scores = (values, picked = values) =>
    complete(normalScoreSteps(Float64Array.from(values), Float64Array.from(picked)));
  assertClose(scores(r.data.y.slice(0, 9)), r.normalScores[0], 1e-12, 1e-15);
  assertClose(scores(r.data.k), r.normalScores[1]);
  assertClose(
    scores(r.data.y.slice(0, 9), r.data.y.slice(2, 4)),
    r.normalScores[0].slice(2, 4),
    1e-12,
    1e-15,
  );
});

test('where inference does not apply there are no numbers, and the reason is given', () => {
  const runners = table('heart-rate.csv');
  for (const [model, reason] of [
    [fit(runners, 'heartrate ~ speed', { ridge: 1 }), /penalty/],
    [descend(runners, 'heartrate ~ speed').step(3).model(), /not converged/],
    [
      fit({ speed: [1, 2], heartrate: [1, 3] }, 'heartrate ~ speed'),
      /as many coefficients as rows/,
    ],
  ]) {
    assertRefused(() => model.inference(), 'not-applicable', reason);
    assertRefused(() => model.inference({ robust: true }), 'not-applicable', reason);
    assertRefused(() => model.intervals({ speed: [1] }), 'not-applicable', reason);
    assert.match(model.summary(), reason);
    assert.doesNotMatch(model.summary(), /NaN|Std/);
    assert.equal(model.diagnostics().residuals.length, model.metrics.n);
  }
});

test('what a perfect fit or a lone level cannot estimate is null', () => {
  const { coefficients, aic, f } = fit({ x: [1, 2, 3], y: [2, 4, 6] }, 'y ~ x').inference();
  assert.deepEqual(
    [coefficients[1].standardError, coefficients[1].t, coefficients[1].p, aic, f.p],
    [0, null, null, null, null],
  );
  const lone = fit({ g: ['a', 'a', 'a', 'b'], y: [1, 2, 4, 9] }, 'y ~ g');
  assert.deepEqual(column(lone.inference({ robust: true }), 'standardError'), [null, null]);
  assertClose(lone.diagnostics(), {
    leverage: [1 / 3, 1 / 3, 1 / 3, 1],
    cooks: { 3: null, length: 4 },
  });
});

test('the summary is a table of the inference', () => {
  const [expected] = r.cases;
  const line = fit(r.data, expected.formula)
    .summary()
    .split('\n')
    .find((text) => text.startsWith('b '));
  const wanted = ['estimate', 'standardError', 't', 'p'].map((key) => expected[key][2]);
  assertClose(line.split(/ +/).slice(1, 5).map(Number), wanted, 5e-3);
});
