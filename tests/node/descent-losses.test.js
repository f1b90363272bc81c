// Descents on every loss, with and without a penalty.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { descend, fit } from 'leastwise';
import { assertClose, assertRefused, json } from './helpers.js';

const { data, descents } = json('from-numpy.json');

for (const { formula, options, steps, expected } of descents.filter((d) => !d.options.family)) {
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
