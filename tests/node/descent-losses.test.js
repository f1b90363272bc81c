// Descents on every loss, with and without a penalty.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { descend, fit, loadModel } from 'leastwise';
import { assertClose, assertRefused, json, noteCodes } from './helpers.js';

const { data, descents } = json('from-numpy.json');

for (const { formula, options, steps, expected } of descents) {
  test(`NumPy: ${formula} with ${JSON.stringify(options)}`, () => {
    const run = descend(data, formula, options).step(steps);
    assertClose(run, expected, 1e-9, 1e-12);
    assert.equal(run.minimum === null, expected.minimum === null);
  });
}

test('with a penalty, every scaling arrives at the penalised fit', () => {
  const wide = { ...data, twice: data.b.map((b) => 2 * b), same: data.b.map(() => 7) };
  for (const right of ['poly(b, 3) + a', 'b + twice + same', '0 + a + b', 'b * C(hours)']) {
    const [formula, ridge] = [`y ~ ${right}`, 0.05];
    const exact = fit(wide, formula, { ridge });
    for (const scaling of ['range', 'standard']) {
      const run = descend(wide, formula, { ridge, scaling, method: 'momentum' }).step(20_000);
      assert.equal(run.status, 'converged', `${formula}, ${scaling}`);
      assertClose(run.model().coefficients, exact.coefficients, 1e-7, 1e-9, formula);
      assertRefused(() => run.model().inference(), 'not-applicable');
    }
  }
});

test('batches of any size take the penalty and the half, and count epochs', () => {
  const options = { ridge: 0.3, scaling: 'standard', batchSize: 7 };
  const whole = descend(data, 'y ~ a + b', { ...options, learningRate: 0.01 }).step(86);
  const half = descend(data, 'y ~ a + b', { ...options, learningRate: 0.02, halfLoss: true });
  assertClose(half.step(86), { weights: whole.weights, loss: whole.loss / 2 });
  assert.deepEqual([half.stepsPerEpoch, half.epoch], [43, 2]);
  const settled = descend(data, 'y ~ a + b', options).step(20_000);
  assertClose(settled.weights, settled.minimum.weights, 1e-3);
});

test('options of the loss are checked', () => {
  assertRefused(() => descend(data, 'y ~ a', { halfLoss: 1 }), 'bad-option', /true/);
  assertRefused(() => descend(data, 'y ~ a', { ridge: -1 }), 'bad-option', /ridge/);
  assertRefused(() => descend(data, 'y ~ a', { lasso: 1 }), 'bad-option', /lasso/);
});

const NAMED = { ...data, answer: data.yes.map((yes) => (yes ? 'yes' : 'no')) };
const FAMILIES = [
  ['answer ~ poly(b, 2) + a', {}],
  ['I(y > 10) ~ a + I(2 * a)', {}],
  ['apart ~ poly(a, b, 2)', { family: 'binomial', ridge: 0.01 }],
  ['count ~ a + b + offset(log(hours))', { family: 'poisson' }],
  ['I(1000 * count) ~ a + C(hours)', { family: 'poisson' }],
];

test('on a likelihood, the default rate of each method arrives at the fit', () => {
  for (const [formula, options] of FAMILIES) {
    const exact = fit(NAMED, formula, options);
    for (const method of ['plain', 'momentum', 'adam']) {
      const run = descend(NAMED, formula, { ...options, method, scaling: 'standard' });
      while (run.status === 'running' && run.iteration < 50_000) run.step(100);
      assert.equal(run.status, 'converged', `${formula}, ${method}`);
      const model = run.model();
      assertClose(model.coefficients, exact.coefficients, 1e-6, 1e-8, formula);
      assertClose(model.predict(NAMED), exact.predict(NAMED), 1e-6);
      assertClose(model.metrics.loss, exact.metrics.loss, 1e-8);
      if (!options.ridge) assertClose(run.loss, exact.metrics.loss, 1e-11);
    }
  }
});

test('Adam’s default does not run up the wall of an unscaled Poisson loss', () => {
  for (const batchSize of [undefined, 4]) {
    const options = { family: 'poisson', method: 'adam', scaling: 'none', batchSize };
    const { losses } = descend(data, 'I(1000 * count) ~ a + b', options).step(1500).history;
    assert.equal(Math.max(...losses), losses[0]);
  }
});

test('batches of a likelihood approach the fit, and keep their bits however they are stepped', () => {
  for (const [formula, options] of FAMILIES.slice(0, 4)) {
    const start = () => descend(NAMED, formula, { ...options, batchSize: 11, scaling: 'standard' });
    const [whole, parts] = [start().step(9001), start().step(300).step(1).seek(7).seek(9001)];
    for (const key of ['weights', 'loss', 'gradient', 'history', 'status', 'convergedAt'])
      assert.deepEqual(parts[key], whole[key], key);
    assertClose(whole.loss, whole.minimum.loss, 1e-3);
    assertClose(whole.loss, whole.at().loss);
  }
});

test('batches of least squares take off an offset', () => {
  const run = descend(data, 'y ~ b + offset(a)', { batchSize: 10 }).step(20_000);
  assertClose(run.loss, fit(data, 'y ~ b + offset(a)').metrics.mse, 1e-4);
});

test('on separated data the weights grow without end, and a note says why', () => {
  const run = descend(data, 'apart ~ a + b', { family: 'binomial', scaling: 'standard' });
  const sizes = [100, 1000, 10_000].map((steps) => Math.hypot(...run.seek(steps).weights));
  assert.ok(sizes[1] > 1.5 * sizes[0] && sizes[2] > 1.5 * sizes[1]);
  assertClose(run, { minimum: null, maxStableRate: null, convergedAt: null });
  assert.deepEqual([run.status, run.at().distance], ['running', null]);
  const model = run.model();
  assert.deepEqual(noteCodes(model), ['separation']);
  assert.match(model.notes[0].message, /separated by a and b/);
  assertClose(model.metrics.loss, run.loss);
  assertClose(loadModel(JSON.stringify(model)).predict(data), model.predict(data), 0);
  assertRefused(() => model.inference(), 'not-applicable');
});

test('above its limit the log-loss bounces, and a Poisson loss stops at a finite state', () => {
  const bouncing = descend(data, 'yes ~ a', { family: 'binomial', learningRate: 50 }).step(1000);
  assert.equal(bouncing.status, 'running');
  assert.match(bouncing.notes[0].message, /cannot settle: 50 is above/);
  const run = descend(data, 'count ~ a', { family: 'poisson', learningRate: 1e4 }).step(1000);
  assert.equal(run.status, 'diverged');
  assert.ok([run.loss, ...run.weights, ...run.gradient].every(Number.isFinite));
  assertRefused(() => descend(NAMED, 'answer ~ a', { halfLoss: true }), 'bad-option', /squares/);
});
