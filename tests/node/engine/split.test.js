import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sequence } from '../helpers.js';
import { labOn } from './harness.js';

const csv = (isYes) =>
  `x,answer,won\n${sequence(40, (i) => `${(i * 7) % 40},${isYes(i) ? 'yes,1' : 'no,0'}\n`).join('')}`;

test('a split keeps a rare class on both sides, whatever the seed', async () => {
  const run = labOn(csv((i) => i === 3 || i === 20));
  for (const formula of ['answer ~ x', 'I(won > 0) ~ x']) {
    for (let seed = 1; seed <= 12; seed++) {
      const fit = await run(
        'describeFit',
        {},
        { formula, fitOptions: { test: 0.25, seed, ridge: 1 } },
      );
      assert.deepEqual([fit.metrics.baseline, fit.test.value.baseline], [29 / 30, 9 / 10]);
    }
  }
});

test('otherwise logistic regression is tested on the rows that a line is', async () => {
  const run = labOn(
    csv((i) => i % 2 === 0),
    'won ~ x',
  );
  const typical = async (family) =>
    (await run('describeFit', {}, { fitOptions: { test: 0.4, family } })).typical;
  assert.deepEqual(await typical('binomial'), await typical('gaussian'));
});
