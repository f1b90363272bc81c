// The engine's side of the Descent view. Expected values are NumPy's, or those of a plain loop.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { descend, readCsv } from 'leastwise';
import { labOn } from './harness.js';

const PEOPLE = readFileSync('web/site/examples/life-span.csv', 'utf8');
const RUNNERS = readFileSync('web/site/examples/heart-rate.csv', 'utf8');
const [UNSCALED] = JSON.parse(readFileSync('tests/node/fixtures/lessons.json', 'utf8')).descents;
const { formula: PLANE } = UNSCALED;
const USUAL = { scaling: 'range', method: 'plain', start: 'zeros', seed: 1 };

const frameOf = async (run, options, time) =>
  (await run('descentFrame', { options: { ...USUAL, ...options }, axes: [], time })).frame;
const isNear = (actual, expected) => Math.abs(actual / expected - 1) < 1e-9;

test('a frame has the weights of its step', async () => {
  const { options, steps, weights, loss } = UNSCALED;
  const frame = await frameOf(labOn(PEOPLE, PLANE), options, steps);
  assert.ok(weights.every((weight, j) => isNear(frame.weights[j], weight)));
  assert.ok(isNear(frame.loss, loss));
});

test('a frame does not depend on the steps that were visited before', async () => {
  for (const options of [
    { scaling: 'none', method: 'momentum' },
    { method: 'adam', learningRate: 2 },
    { batchSize: 8, learningRate: 0.05 },
    { learningRate: 1.00001 },
  ]) {
    const run = labOn(PEOPLE, PLANE);
    for (const time of [900_000, 3.5, 120_000, undefined, 0]) {
      if (options.batchSize && time > 200_000) continue;
      const fresh = await frameOf(labOn(PEOPLE, PLANE), options, time);
      assert.deepEqual(await frameOf(run, options, time), fresh);
    }
  }
});

test('the steps needed are the first at which a run has converged, or are not given', async () => {
  const run = labOn(PEOPLE, PLANE);
  const batches = [2, 4, 8, 16].map((batchSize) => ({ batchSize, scaling: 'standard' }));
  const figures = new Set();
  for (const options of [{}, { method: 'momentum' }, { method: 'adam' }, ...batches]) {
    const { stepsNeeded, horizon } = await frameOf(run, options, 0);
    const stepped = descend(readCsv(PEOPLE), PLANE, options);
    if (stepsNeeded === null) assert.equal(stepped.step(horizon).convergedAt, null);
    else while (stepped.status !== 'converged') stepped.step();
    assert.equal(stepsNeeded ?? horizon, stepped.iteration);
    figures.add(stepsNeeded);
  }
  assert.ok(figures.size >= 5);
  const slow = { scaling: 'none', method: 'momentum', learningRate: 0.0001 };
  const needed = descend(readCsv(PEOPLE), PLANE, slow).step(5e6).convergedAt;
  assert.equal((await frameOf(run, slow, 5e6)).stepsNeeded, needed);
  assert.equal((await frameOf(run, { learningRate: 1.0001 }, 0)).stepsNeeded, Infinity);
});

test('every run that would not get there has advice, and following it does get there', async () => {
  const problems = [
    [PEOPLE, PLANE],
    [RUNNERS, 'heartrate ~ speed'],
  ];
  for (const [data, formula] of problems) {
    const run = labOn(data, formula);
    for (const scaling of ['none', 'range'])
      for (const method of ['plain', 'momentum', 'adam'])
        for (const batchSize of [undefined, 4])
          for (const learningRate of [undefined, 1e-7, 0.3, 50]) {
            const given = { scaling, method, batchSize, learningRate };
            let options = given;
            let frame = await frameOf(run, options, 0);
            for (let clicks = 0; frame.verdict.remedies.length > 0; clicks++) {
              assert.ok(clicks < 3, `The advice goes round in circles: ${JSON.stringify(given)}`);
              options = { ...options, ...frame.verdict.remedies.at(-1).options };
              frame = await frameOf(run, options, 0);
            }
            const { losses, steps } = frame.trail;
            const least = Math.min(...losses.filter((_, i) => steps[i] <= 5000));
            assert.ok(least < 1.02 * frame.minimum.loss, JSON.stringify([formula, given]));
          }
  }
});

test('"Scale them" cures a run at once, also where an outlier spoils scaling by range', async () => {
  const rows = Array.from({ length: 2000 }, (_, i) => [i ? i % 50 : 1e6, 9 + Math.sin(i)]);
  for (const run of [labOn(PEOPLE, PLANE), labOn(`x,y\n${rows.join('\n')}`, 'y ~ x')])
    for (const learningRate of [1e-12, 5]) {
      const options = { scaling: 'none', learningRate };
      const { remedies } = (await frameOf(run, options, 0)).verdict;
      const cure = remedies.find(({ name }) => name === 'scale').options;
      const { verdict } = await frameOf(run, { ...options, ...cure }, 5000);
      assert.equal(verdict.state, 'converged');
    }
});

test('a batch of all rows is no batch, and only an automatic rate decays', async () => {
  const run = labOn(PEOPLE, PLANE);
  const facts = async (options) => {
    const { batchSize, decays } = await frameOf(run, options, 0);
    return [batchSize, decays];
  };
  assert.deepEqual(await facts({ batchSize: 32 }), [null, false]);
  assert.deepEqual(await facts({ batchSize: 4 }), [4, true]);
  assert.deepEqual(await facts({ batchSize: 4, learningRate: 0.1 }), [4, false]);
});

test('a pinned run goes from step 0 to its end, or as far as it had been taken', async () => {
  const run = labOn(PEOPLE, PLANE);
  const trailOf = async (learningRate, steps) => {
    const options = { ...USUAL, scaling: 'none', learningRate };
    return (await run('pinnedDescent', { options, axes: [], steps })).trail;
  };
  const { steps, losses } = await trailOf(0.0001, 0);
  assert.equal(steps[0], 0);
  assert.ok(Math.abs(losses.at(-1) - 33.77) < 0.005);
  assert.equal((await trailOf(1e-8, 3e6)).steps.at(-1), 3e6);
});

test('a curve, a penalty and uncertainties are named as obstacles', async () => {
  for (const [fitOptions, cause] of [
    [{ curve: true }, 'kind'],
    [{ lasso: 1 }, 'penalty'],
    [{ sigma: 'bmi' }, 'sigma'],
  ]) {
    const run = labOn(PEOPLE, PLANE, { fitOptions });
    assert.equal((await run('descentFrame', { options: USUAL, axes: [] })).obstacle.cause, cause);
  }
});

test('scaled columns stay accurate beside a huge response, and leave out excluded rows', async () => {
  const data = 'x,y\n1,5000000000000001\n2,5000000000000007\n,1\n6,5000000000000004\n50,0\n';
  const run = labOn(data, 'y ~ x', { edits: { excluded: [4] } });
  const { columns } = await run('readScaledCells', { rows: [0, 1, 2, 3], scaling: 'range' });
  assert.deepEqual([...columns[0].values], [-0.4, -0.2, Number.NaN, 0.6]);
});
