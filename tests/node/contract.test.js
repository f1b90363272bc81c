// What every public call promises: it shares no state, and refuses what it does not know.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  compare,
  crossValidate,
  descend,
  fit,
  fitCurve,
  loadModel,
  penaltyPath,
  readCsv,
  split,
} from 'leastwise';
import { assertClose, assertRefused, noteCodes, sequence } from './helpers.js';

const csv = `x,g,k,y\n${sequence(12, (i) => `${i},${'abc'[i % 3]},${i % 2},${i === 4 ? -999 : 3 + i + (i % 3) ** 2 + (i % 5) / 7}`).join('\n')}`;
const row = { x: 2, g: 'b', k: 1 };

/** Changes all that can be reached from a value. */
function spoil(value) {
  if (ArrayBuffer.isView(value)) return value.fill(7);
  if (Array.isArray(value)) value.reverse().push('spoilt');
  for (const [key, part] of Object.entries(value)) {
    if (typeof part === 'object' && part !== null) spoil(part);
    else if (typeof part !== 'function') value[key] = 'spoilt';
  }
}

test('nothing that a model shows, or was made from, is its state', () => {
  for (const make of [
    (table) => fit(table, 'y ~ x + g + C(k)'),
    (table) => fitCurve(table, 'y ~ a + b * x'),
    (table) => descend(table, 'y ~ x + g').step(5000).model(),
    (table) => penaltyPath(table, 'y ~ x + g').model,
  ]) {
    const table = readCsv(csv);
    const fitted = make(table);
    const saved = fitted.toJSON();
    const observe = (model) => [
      model.predict(row),
      model.summary(),
      model.equation(),
      JSON.stringify(model),
    ];
    const before = observe(fitted);
    const loaded = loadModel(saved);
    for (const model of [fitted, loaded]) spoil([model, model.expressions(), model.toJSON()]);
    assert.deepEqual(table, readCsv(csv));
    spoil([saved, table]);
    assert.deepEqual([observe(fitted), observe(loaded)], [before, before]);
  }
});

test('splits and scores share nothing with their table, or with each other', () => {
  const table = readCsv(csv);
  const { train, test: rest } = split(table);
  const [first, second] = compare(table, ['y ~ x', 'y ~ g']);
  const before = structuredClone([rest, second]);
  spoil([train, first, crossValidate(table, 'y ~ x')]);
  assert.deepEqual([table, rest, second], [readCsv(csv), ...before]);
});

test('nothing that a run shows is its state', () => {
  const [run, twin] = [0, 1].map(() => descend(readCsv(csv), 'y ~ x + g').step(3));
  spoil([
    run.history,
    run.at(),
    run.terms,
    run.weights,
    run.gradient,
    run.minimum,
    run.theory,
    run.scales,
  ]);
  assert.deepEqual(run.model().coefficients, twin.model().coefficients);
  assert.deepEqual([run.history, run.at().loss], [twin.history, twin.at().loss]);
  assert.deepEqual(run.seek(0).step(9).history, twin.seek(9).history);
});

test('every method refuses an option that it does not know', () => {
  const table = readCsv(csv);
  const model = fit(table, 'log(y) ~ x');
  const slip = { digits: 3 };
  for (const name of [
    'equation',
    'expressions',
    'diagnostics',
    'normalEquations',
    'inference',
    'summary',
  ]) {
    assertRefused(() => model[name](slip), 'bad-option');
  }
  for (const name of ['predict', 'evaluate', 'intervals'])
    assertRefused(() => model[name](table, slip), 'bad-option');
  assertRefused(() => model.backTransform([1], slip), 'bad-option');
  const weights = { sigma: 'x', believed: true };
  for (const call of [fit, crossValidate, penaltyPath]) {
    assertRefused(() => call(table, 'y ~ x', { weights }), 'bad-option', /believed/);
  }
  assertRefused(() => model.evaluate(table, { weights: { sigmas: 'x' } }), 'bad-option', /sigmas/);
  assertRefused(
    () => compare(table, [{ formula: 'y ~ x', curve: false, start: {} }]),
    'bad-option',
  );
});

test('backTransform takes a number or numbers, and nothing else', () => {
  const model = fit(readCsv(csv), 'sqrt(y) ~ x');
  assert.equal(model.backTransform(3), 9);
  assertClose(model.backTransform([2, null]), [4, null]);
  for (const bad of ['3', undefined, { length: 1 }, ['3']])
    assertRefused(() => model.backTransform(bad), 'bad-option');
});

test('a call leaves nothing behind for the next, however it ends', () => {
  const data = { x: [1, 2, 3, 4], y: [3, 5, 7, 10] };
  // More models than are held at once.
  const models = sequence(20, (i) =>
    fit({ ...data, y: data.y.map((y) => y + i) }, 'y ~ log(x) + x'),
  );
  const observe = (model) => [model.predict({ x: 2 }), model.inference(), model.evaluate(data)];
  const expected = models.map((model) => observe(loadModel(model.toJSON())));
  for (const [i, model] of [...models.entries(), ...models.entries()]) {
    model.predict({ x: 2 }, { coefficients: [0, 0, 0] });
    model.normalEquations();
    assertRefused(() => model.predict({ x: -1 }), 'not-finite');
    assert.deepEqual(observe(model), expected[i]);
  }
});

test('a model too large to hold whole still gives its errors', () => {
  const g = sequence(400, (i) => i >> 1);
  const model = fit({ g, y: g.map((level, i) => level + (i % 2 ? 1 : -1)) }, 'y ~ 0 + C(g)');
  for (let turn = 0; turn < 2; turn++) {
    assertClose(model.predict({ g: 7 }), 7);
    assertClose(model.inference().coefficients[7].standardError, 1);
  }
});

test('a fit repeats the table’s notes on the columns that it uses', () => {
  const table = readCsv(csv);
  assert.deepEqual(noteCodes(fit(table, 'x ~ g')), []);
  for (const result of [
    fit(table, 'y ~ x'),
    crossValidate(table, 'y ~ x'),
    fit(table, 'x ~ g', { weights: 'y' }),
  ]) {
    assert.deepEqual(noteCodes(result), ['likely-sentinel', 'rows-dropped']);
  }
});
