// A curve for each group.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fit, fitCurve, loadModel } from 'leastwise';
import { assertClose, assertRefused, rowsWhere, seeded, sequence } from './helpers.js';

const random = seeded(3);
const LEVELS = ['control', "it's hot", 'wet'];
const t = sequence(150, (i) => Math.floor(i / 3) / 5);
const data = {
  t,
  g: t.map((_, i) => LEVELS[i % 3]),
  n: t.map((_, i) => [5, 10, 2.5][i % 3]),
  y: t.map((at, i) => (2 + (i % 3)) * Math.sin((1 + 2 * (i % 3)) * at) + (random() - 0.5) / 5),
  s: t.map(() => 0.05 + random() / 20),
};
const WAVE = 'y ~ a * sin(w * t)';
const errorsOf = (model) => model.inference().coefficients.map((row) => row.standardError);

test('each group has the curve that it would have alone', () => {
  const weights = { sigma: 's', sigmaX: 0.01, absolute: true };
  const alone = LEVELS.map((_, k) =>
    fitCurve(
      rowsWhere(data, (i) => i % 3 === k),
      WAVE,
      { weights },
    ),
  );
  const model = loadModel(fitCurve(data, WAVE, { by: 'g', weights }).toJSON());
  assert.deepEqual(model.terms, [
    'a_control',
    'w_control',
    'a_it_s_hot',
    'w_it_s_hot',
    'a_wet',
    'w_wet',
  ]);
  assertClose(
    model.coefficients,
    alone.flatMap(({ coefficients }) => coefficients),
    1e-9,
  );
  assertClose(errorsOf(model), alone.flatMap(errorsOf), 1e-8);
  assertClose(model.predict({ t: 1.5, g: 'wet' }), alone[2].predict({ t: 1.5 }), 1e-8);
  assertClose(
    model.invert(1, { at: { g: 'wet' }, sigma: 0.1 }),
    alone[2].invert(1, { sigma: 0.1 }),
    1e-7,
  );
  assertClose(model.quantity('w_wet - w_control').estimate, 4, 0.01);
  assertRefused(() => model.predict({ t: 1, g: 'dry' }), 'unseen-level');

  const numbered = fitCurve(data, WAVE, { by: 'n', weights });
  assert.deepEqual(numbered.terms.slice(0, 3), ['a_2_5', 'w_2_5', 'a_5']);
  assertClose(numbered.coefficients.slice(0, 2), alone[2].coefficients, 1e-9);
  assert.deepEqual(numbered.predictors.find(({ name }) => name === 'n').values, [2.5, 5, 10]);
  assert.throws(() => numbered.predict({ t: 1, n: 7 }));
});

test('the scatter is pooled, as for a line with * g', () => {
  const line = fit(data, 'y ~ 0 + g + g:t');
  const curve = fitCurve(data, 'y ~ a + b * t', { by: 'g' });
  const order = [0, 3, 1, 4, 2, 5];
  assertClose(
    errorsOf(curve),
    order.map((j) => errorsOf(line)[j]),
    1e-9,
  );
});

test('fixed and bounds name a parameter in every group, or in one', () => {
  const options = { by: 'g', fixed: { a: 3, a_wet: 4 }, bounds: { w_control: [null, 0.99] } };
  const { coefficients, notes } = fitCurve(data, WAVE, options);
  assertClose(coefficients, [3, 0.99, 3, 3, 4, 5], 1e-3);
  assert.match(notes[0].message, /^w_control ended on its upper bound/);
  assertRefused(
    () => fitCurve(data, WAVE, { by: 'g', fixed: { a_dry: 1 } }),
    'bad-option',
    /a_dry/,
  );
});

test('a group with no usable row is passed over, and one that fails is named', () => {
  const y = data.y.map((value, i) => (i % 3 === 1 ? null : value));
  assert.equal(fitCurve({ ...data, y }, WAVE, { by: 'g' }).terms.length, 4);
  const lone = { ...data, g: data.g.with(7, 'lone') };
  assertRefused(() => fitCurve(lone, WAVE, { by: 'g' }), 'too-few-rows', /^Where g is “lone”/);
  assertRefused(() => fitCurve(data, WAVE, { by: 's' }), 'limit', /at most 16 groups/);
  assertRefused(() => fitCurve(data, WAVE, { by: 'h' }), 'unknown-column');
  assertRefused(() => fitCurve(data, 'y ~ a * (t', { by: 'g' }), 'formula-syntax');
});
