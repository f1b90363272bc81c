import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PRESET_NAMES } from '../../../web/engine/model/preset-names.js';
import { english } from '../../../web/messages/page.js';
import { seeded, sequence } from '../helpers.js';
import { labOn } from './harness.js';

// Each in terms of u, which runs from 0 to 1 across the data.
const TRUTH = {
  exponential: (u) => 50 * Math.exp(-3 * u),
  power: (u) => 50 * u ** 2.5,
  logarithmic: (u) => 20 * Math.log(u + 0.1),
  logistic: (u) => 50 / (1 + Math.exp(-14 * (u - 0.4))),
  peak: (u) => 50 * Math.exp(-((u - 0.6) ** 2) / 0.02),
  sine: (u) => 25 * Math.sin(23 * u + 1),
  saturation: (u) => (50 * u) / (0.2 + u),
};
const asDate = (days) => new Date(days * 86_400_000).toISOString();
const AXES = [
  ['x', 0, 10],
  ['year', 1950, 2020],
  ['stamp', 1.7e9, 1.7e9 + 3600],
  ['Taken at (UTC)', 19_000.5, 19_000.54, asDate],
  ['a', 0, 2e-6],
  ['k', 0, 5e8],
];
const fitOptions = { curve: true };

for (const model of PRESET_NAMES) {
  test(`${model} fits on any axis, with an offset, beside columns named like parameters`, async () => {
    for (const [x, from, to, write = String] of AXES) {
      const random = seeded(7);
      const noise = sequence(121, () => 0.2 * (random() - 0.5));
      const rows = noise.map((error, i) => [
        write(from + (i / 120) * (to - from)),
        TRUTH[model](i / 120) + 300 + error,
        ...Array(6).fill(error),
      ]);
      const run = labOn([`${x},c,m,s,T,pi,b,h`, ...rows].join('\n'), `c ~ \`${x}\``);
      const { formula } = await run('reviseFormula', { model, offset: true });
      const { metrics, predictors, terms, shape } = await run('describeFit', undefined, {
        formula,
        fitOptions,
      });
      const truthMse = noise.reduce((sum, value) => sum + value ** 2, 0) / noise.length;
      assert.ok(metrics.mse <= truthMse, `${formula}: ${metrics.mse}`);
      assert.deepEqual(
        predictors.map(({ name }) => name),
        [x],
      );
      assert.deepEqual([shape.preset.name, shape.preset.offset], [model, true]);
      for (const term of terms) assert.match(english.say(shape.preset.meanings[term]), /\.$/);
    }
  });
}

test('a law over a narrow range keeps its origin', async () => {
  const run = labOn('T,P\n290,1\n310,2\n330,4', 'P ~ T');
  const { formula } = await run('reviseFormula', { model: 'power', offset: false });
  assert.equal(formula, 'P ~ a * T^b');
});

test('a preset takes an offset only where the data has one', async () => {
  for (const [level, ending] of [
    [0, ''],
    [20, ' + c'],
  ]) {
    const rows = sequence(20, (t) => [t, 60 * Math.exp(-t / 5) + level]);
    const run = labOn(['t,y', ...rows].join('\n'), 'y ~ t');
    const { formula } = await run('reviseFormula', { model: 'exponential' });
    assert.equal(formula, `y ~ a * exp(k * t)${ending}`);
  }
});
