// The Descent view's frames for yes or no and for counts. Losses are checked by a plain loop.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, json, mean, seeded, sequence } from '../helpers.js';
import { labOn } from './harness.js';

const { data } = json('from-numpy.json');
const USUAL = { scaling: 'none', method: 'plain', start: 'zeros', seed: 1 };
const ROW_LOSS = {
  binomial: (eta, y) => Math.max(eta, 0) + Math.log1p(Math.exp(-Math.abs(eta))) - y * eta,
  poisson: (eta, y) => Math.exp(eta) - y * eta,
};

function labOf(columns, formula, fitOptions) {
  const values = Object.values(columns);
  const rows = values[0].map((_, i) => values.map((column) => column[i]));
  const run = labOn([Object.keys(columns), ...rows].join('\n'), formula, { fitOptions });
  const frame = async (options, time) =>
    (await run('descentFrame', { options: { ...USUAL, ...options }, axes: [], time })).frame;
  return { run, frame };
}

/** Each ring of `y ~ x` lies at one height, which is half the last one's. */
function assertRings({ rings, centre }, x, y, { family, ridge = 0 }, tolerance, reach = Infinity) {
  const variance = mean(x.map((value) => value ** 2)) - mean(x) ** 2;
  const loss = (a, b) =>
    mean(x.map((value, i) => ROW_LOSS[family](a + b * value, y[i]))) + ridge * variance * b * b;
  const bottom = loss(...centre);
  let top;
  for (const [k, ring] of rings.entries()) {
    const points = sequence(ring.length / 2, (i) => [ring[2 * i], ring[2 * i + 1]]);
    const near = points.filter(([a, b]) => Math.hypot(a - centre[0], b - centre[1]) < reach);
    const rises = near.map((point) => loss(...point) - bottom);
    top ??= 2 ** Math.round(Math.log2(rises[0]));
    assert.ok(rises.length >= 8);
    for (const rise of rises) assertClose(rise, top / 2 ** k, tolerance);
  }
}

test('the contours are those of the loss, also in a narrow valley and with a penalty', async () => {
  for (const [response, fitOptions] of [
    ['yes', { family: 'binomial' }],
    ['yes', { family: 'binomial', ridge: 0.1 }],
    ['count', { family: 'poisson' }],
  ]) {
    const frame = await labOf(data, `${response} ~ a`, fitOptions).frame({}, 0);
    assertRings(frame, data.a, data[response], fitOptions, 1e-3);
  }
});

test('on many rows they come from a sample, and still close in on the minimum', async () => {
  const random = seeded(1);
  const x = sequence(10_000, (i) => i / 1000);
  const y = x.map((value) => Number(random() < 1 / (1 + Math.exp(7 - value))));
  const fitOptions = { family: 'binomial' };
  const frame = await labOf({ x, y }, 'y ~ x', fitOptions).frame({ learningRate: 0.1 }, 0);
  assertRings(frame, x, y, fitOptions, 0.06);
});

test('separated data has open contours, no exact fit, and a penalty as its cure', async () => {
  const columns = { x: [1, 2, 3, 4, 6, 7], y: [0, 0, 0, 1, 1, 1] };
  const fitOptions = { family: 'binomial' };
  const { frame, run } = labOf(columns, 'y ~ x', fitOptions);
  const shown = await frame({}, 50);
  const { state, remedies } = shown.verdict;
  assert.deepEqual([state, shown.minimum, shown.separatedBy], ['endless', null, ['x']]);
  assertRings(shown, columns.x, columns.y, fitOptions, 1e-3, 3 * Math.hypot(...shown.centre));
  assert.deepEqual([...(await run('descentBackdrop', USUAL)).plot.y], columns.y);
  const cured = labOf(columns, 'y ~ x', { ...fitOptions, ridge: remedies[0].ridge });
  assert.equal((await cured.frame({ scaling: 'range' })).verdict.state, 'converged');
});

test('the boundary is where the weights of that step give even odds', async () => {
  for (const response of ['yes', 'apart']) {
    const { frame, run } = labOf(data, `${response} ~ a + b`, { family: 'binomial' });
    const { surface, coefficients } = await frame({ scaling: 'standard' }, 3);
    const [{ x, y }] = surface.boundaries;
    const [constant, a, b] = coefficients;
    const drawn = [...x.keys()].filter((i) => !Number.isNaN(x[i]));
    assert.ok(drawn.length > 20);
    for (const i of drawn) assertClose(constant + a * x[i] + b * y[i], 0, 0, 1e-9);
    const { plane } = await run('descentBackdrop', USUAL);
    assert.equal(Boolean(plane.exact), response === 'yes');
  }
});

test('the sentence says why a run crawls or bounces, and its advice gets there', async () => {
  for (const [formula, family, options, reason] of [
    ['yes ~ a + b', 'binomial', {}, 'unscaled'],
    ['yes ~ a + b', 'binomial', { scaling: 'standard', learningRate: 1e-4 }, 'timid'],
    ['yes ~ a + b', 'binomial', { scaling: 'standard', learningRate: 40 }, 'cannot-settle'],
    ['I(a + y / 2 > 60) ~ a', 'binomial', { scaling: 'standard' }, 'flattens'],
    ['count ~ a + b', 'poisson', { scaling: 'standard', learningRate: 50 }, 'above-limit'],
  ]) {
    const { frame } = labOf(data, formula, { family });
    const { verdict } = await frame(options, 0);
    assert.equal(verdict.reason, reason);
    const cured = await frame({ ...options, ...verdict.remedies[0].options });
    assert.equal(cured.verdict.state, 'converged', reason);
  }
});

test('a frame of batches does not depend on the steps that were visited before', async () => {
  const open = () => labOf(data, 'yes ~ a + b', { family: 'binomial' });
  const { frame } = open();
  const options = { scaling: 'range', batchSize: 7, method: 'momentum' };
  for (const time of [150_001, 3.5, 1001])
    assert.deepEqual(await frame(options, time), await open().frame(options, time));
});
