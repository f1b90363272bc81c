import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fit } from '../../../web/core/index.js';
import { partialResidualSteps, typicalSteps } from '../../../web/core/stepwise.js';
import { NO_EDITS } from '../../../web/engine/document/edits.js';
import { drawnRows } from '../../../web/engine/model/rows.js';
import { Memory, Work } from '../../../web/engine/work/work.js';
import { english } from '../../../web/messages/package.js';
import { assertClose, sequence } from '../helpers.js';
import { finish, labOn } from './harness.js';

const houses = `area,age,kind,price,error
50,10,flat,150,5
80,30,house,210,4
110,20,house,330,
70,2019,barn,200,6
90,40,house,240,5
60,20,flat,170,3
500,500,flat,,3
`;

test('typical values come from the rows in the fit', async () => {
  const run = labOn(houses, 'price ~ area + age + kind', { edits: { excluded: [3] } });
  assert.deepEqual((await run('describeFit')).typical, [
    { name: 'area', value: 78 },
    { name: 'age', value: 24 },
    { name: 'kind', value: 'flat' },
  ]);
});

test('each group has its own range, among the rows fitted', async () => {
  const data = {
    x: [1, 3, 20, 30, 99],
    g: [...'AABBA'],
    flag: [1, 0, 1, 0, 2],
    y: [1, 2, 4, 3, null],
  };
  const model = fit(data, 'y ~ x + g + flag');
  const ranges = async (by) =>
    (await finish(typicalSteps(model, by))).groups.map(({ level, count, ranges }) => [
      level,
      count,
      ranges.x,
    ]);
  assert.deepEqual(await ranges('g'), [
    ['A', 2, [1, 3]],
    ['B', 2, [20, 30]],
  ]);
  assert.deepEqual(await ranges('flag'), [
    [0, 2, [3, 30]],
    [1, 2, [1, 20]],
  ]);
  assert.deepEqual(await ranges('x'), []);
});

test('a partial residual is the response, less what the held predictors add', async () => {
  const data = { x: [1, 2, 3, 4, 5], g: [...'ababa'], y: [1, 13, 3, 15, 6] };
  const model = fit(data, 'log(y) ~ x + g');
  const { response, partial } = await finish(
    partialResidualSteps(model, data, [{ name: 'g', value: 'a' }]),
  );
  assertClose(response, data.y.map(Math.log));
  assertClose(
    partial,
    data.y.map((y, i) => Math.log(y) - (i % 2) * model.coefficients[2]),
    1e-12,
    1e-15,
  );
});

test('the sample is taken among the rows that can be drawn', async () => {
  const content = `x,z,y\n${sequence(50000, (i) => `${i},${i % 500 ? '' : i % 7},${i % 13}`).join('\n')}`;
  const data = { source: { id: 'data', name: 'data.csv', content }, options: {} };
  const work = new Work(new Memory(), {
    data,
    edits: NO_EDITS,
    formula: 'y ~ x + z',
    fitOptions: {},
  });
  assert.deepEqual(await finish(drawnRows(work, 'x', 'y')), {
    rows: sequence(100, (i) => 500 * i),
    sampled: false,
  });
});

test('rows that the user set aside are not counted as left out', async () => {
  const notesWith = async (fitOptions) => {
    const run = labOn(houses, 'price ~ area', { edits: { excluded: [3] }, fitOptions });
    return (await run('describeFit')).notes.map((note) => english.say(note));
  };
  assert.deepEqual(await notesWith({}), ['1 row with a missing value in price was left out.']);
  assert.deepEqual(await notesWith({ sigma: 'error' }), [
    '2 rows with a missing value in price or no uncertainty were left out.',
  ]);
});

test('a model with excluded rows still knows the column of its uncertainties', async () => {
  const run = labOn(houses, 'price ~ area', {
    edits: { excluded: [3] },
    fitOptions: { sigma: 'error' },
  });
  const { weights, metrics } = JSON.parse(await run('exportModel'));
  assert.deepEqual([weights, metrics.n], [{ sigma: 'error' }, 4]);
});

test('the kind of model is known when its fit fails', async () => {
  const run = labOn(houses, 'price ~ a * b * area', { fitOptions: { curve: true } });
  await assert.rejects(run('describeFit'), { code: 'indistinguishable-parameters' });
  assert.equal((await run('describeKind')).can.start, true);
});
