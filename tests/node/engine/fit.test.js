// The tasks of the Fit view. Numbers that are not exact by construction are those of R's lm and
// predict, with HC3 from its definition.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { english } from '../../../web/messages/page.js';
import { assertClose } from '../helpers.js';
import { labOn } from './harness.js';

const fixture = (name) => readFileSync(`tests/node/fixtures/${name}`, 'utf8');
const APART = 'g,x,y\nA,1,2\nA,2,4.1\nA,3,5.9\nA,4,8.2\nB,20,5\nB,22,9\nB,24,12\nB,26,17\n';
// y is 1 + 2a − 3b, and 10 more in group q.
const PLANES = 'a,b,g,y\n0,0,p,1\n4,0,p,9\n0,2,p,-5\n3,1,p,4\n1,0,q,13\n4,2,q,13\n2,1,q,12\n';

const assertNear = (actual, expected) => assertClose([...actual], [...expected], 1e-9, 1e-9);
const predict = (run, inputs, robust) =>
  run('predictOne', { inputs: Object.entries(inputs), robust });
const valuesOf = ({ inputs }) => inputs.map(({ value }) => value);

test('an excluded row has no part in the typical values of any chart', async () => {
  const run = labOn(fixture('houses.csv'), 'price ~ area + age', { edits: { excluded: [20] } });
  const prediction = await predict(run, { area: '100' });
  assertNear([...valuesOf(prediction), prediction.answer.value], [100, 30, 305.740315425]);
  assertNear([(await run('plotFit', {})).typical[1].value], [30]);
  const effects = await run('plotEffects', { held: [['area', 100]], page: 0 });
  assertNear([effects.prediction], [305.740315425]);
});

test('the sample that is drawn is taken among the complete rows', async () => {
  const rows = Array.from({ length: 50_000 }, (_, i) => [i, i % 500 === 7 ? i % 9 : '', i % 77]);
  const run = labOn(`x,z,y\n${rows.join('\n')}`, 'y ~ x + z');
  for (const plot of [await run('plotFit', {}), await run('plotActual')])
    assert.deepEqual([plot.rows.length, plot.sampled], [100, false]);
});

test('the table, the bands and the intervals all follow the choice of HC3', async () => {
  const run = labOn(fixture('heart-rate.csv'), 'heartrate ~ speed');
  for (const [robust, error, ends] of [
    [false, 3.85, [144.38796669, 158.421570094]],
    [true, 4.25, [145.479007437, 157.330529348]],
  ]) {
    const { value } = await run('inferCoefficients', { robust });
    assert.equal(Number(value.coefficients[1].standardError.toFixed(2)), error);
    const { confidence } = (await predict(run, { speed: '4' }, robust)).answer.intervals;
    assertNear([confidence.lower[0], confidence.upper[0]], ends);
    const [{ bands }] = (await run('plotFit', { bands: true, robust, zoom: [4, 5] })).groups;
    assertNear([bands.value.confidence.lower[0], bands.value.confidence.upper[0]], ends);
  }
});

test('error bars are the column’s under any transform, and leave no interval for a new row', async () => {
  const counts = 't,N,s\n0,100,10\n1,52,7\n2,24,5\n3,13,4\n4,6,\n';
  const run = labOn(counts, 'log(N) ~ t', { fitOptions: { sigma: 's' } });
  const plot = await run('plotFit', { bands: true });
  assert.deepEqual(plot.errors, [10, 7, 5, 4, Number.NaN]);
  assert.deepEqual(plot.roles, ['fitted', 'fitted', 'fitted', 'fitted', 'unused']);
  const edits = { names: {}, cells: [], added: 0, excluded: [0] };
  assert.deepEqual((await run('plotFit', {}, { edits })).sigmas[0], { name: 's', value: 5 });
  const { intervals } = (await predict(run, { t: '1' })).answer;
  for (const { confidence, prediction } of [intervals, plot.groups[0].bands.value])
    assert.ok(confidence.lower[0] > 0 && !prediction);
});

test('a prediction says which level it has used', async () => {
  const trees = fixture('trees.csv');
  const noOak = labOn(trees, 'weight ~ dose + species', { edits: { excluded: [36] } });
  const { inputs, answer } = await predict(noOak, { dose: '5', species: 'oak' });
  assert.deepEqual([inputs[1].value, inputs[1].unseen], ['ash', 'oak']);
  assertNear([answer.value], [9.32093211191]);
  const bySite = await predict(labOn(trees, 'weight ~ dose + C(site)'), { dose: '5', site: '2.0' });
  assertNear([...valuesOf(bySite), bySite.answer.value], [5, 2, 16.3302457396]);
});

test('outside a group’s own range is extrapolation', async () => {
  const outside = async (run, inputs) => (await predict(run, inputs)).answer.outside;
  const run = labOn(APART, 'y ~ x * g');
  assert.deepEqual(await outside(run, { g: 'A', x: '25' }), [
    { name: 'x', min: 1, max: 4, group: { name: 'g', value: 'A' } },
  ]);
  assert.deepEqual(await outside(run, { g: 'B', x: '25' }), []);
  assert.deepEqual(await outside(run, { g: 'B', x: '30' }), [{ name: 'x', min: 1, max: 26 }]);
  const held = Object.entries({ g: 'A', x: 25 });
  assert.equal((await run('plotEffects', { held, page: 0 })).outside, true);
  const coded = labOn(APART.replaceAll('A', '0').replaceAll('B', '1'), 'y ~ x + g');
  assert.equal((await outside(coded, { g: '1', x: '3' }))[0].min, 20);
});

test('text that cannot be read, or has no prediction, gives a reason and no answer', async () => {
  const run = labOn(APART, 'y ~ log(x)');
  assert.deepEqual(valuesOf(await predict(run, { x: '0,05' })), [0.05]);
  const [unread, negative] = [await predict(run, { x: 'ten' }), await predict(run, { x: '−1' })];
  assert.ok(unread.inputs[0].refusal && !unread.answer);
  assert.equal(english.say(negative.reason), 'log(x) has no value here, where it is given -1.');
  assert.equal(negative.answer, undefined);
});

test('a curve that cannot be fitted still has its points', async () => {
  const run = labOn(APART, 'y ~ a * b * x', { fitOptions: { curve: true } });
  await assert.rejects(run('plotFit', {}));
  const { x, y, groups } = await run('plotPoints', {});
  assert.deepEqual([x[4], y[4], x.length, groups], [20, 5, 8, []]);
  for (const formula of ['g ~ x', 'nothing ~ x', ''])
    assert.equal(await run('plotPoints', {}, { formula }), null);
});

test('a transform of a name with a symbol in it is drawn against that column', async () => {
  const plot = await labOn('T°C,y\n10,1\n100,2\n1000,3\n', 'y ~ log(T°C)')('plotFit', {});
  assert.deepEqual([plot.xName, ...plot.x], ['T°C', 10, 100, 1000]);
});

test('each group has its own surface', async () => {
  const { grid, surfaces } = await labOn(PLANES, 'y ~ a + b + g')('plotSpace', ['a', 'b']);
  const plane = grid[0].map((a, i) => 1 + 2 * a - 3 * grid[1][i]);
  assertNear(surfaces[0], plane);
  assertNear(
    surfaces[1],
    plane.map((height) => height + 10),
  );
});

test('a partial residual is the effect at a row’s value, plus the row’s residual', async () => {
  // The last two rows lie 1 above and 1 below the plane, and so leave the fit as it is.
  const run = labOn(`${PLANES}2,1,p,3\n2,1,p,1\n`, 'y ~ .');
  const { effects } = await run('plotEffects', { held: Object.entries({ b: 2, g: 'q' }), page: 0 });
  assertNear(effects[0].residuals.x, [0, 4, 0, 3, 1, 4, 2, 2, 2]);
  assertNear(effects[0].residuals.y, [5, 13, 5, 11, 7, 13, 9, 10, 8]);
});

test('a guess is scored on the rows fitted', async () => {
  // The handles stand at x = 1 and 7. The best line is 1.2 + 0.95x, with an MSE of 0.18.
  const line = 'x,y\n0,1\n2,3.5\n4,4.5\n6,7.5\n8,8.5\n50,0\n';
  const run = labOn(line, 'y ~ x', { edits: { excluded: [5] } });
  assertNear((await run('plotGuess')).best, [2.15, 7.85]);
  const { intercept, slope, mse, excess } = await run('scoreGuess', [2, 8]);
  assertNear([intercept, slope, mse, excess], [1, 1, 0.2, 1 / 9]);
});
