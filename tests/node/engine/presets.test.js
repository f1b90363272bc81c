import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PRESET_NAMES } from '../../../web/engine/model/preset-names.js';
import { english } from '../../../web/messages/page.js';
import { assertClose, seeded, sequence } from '../helpers.js';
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
  damped: (u) => 40 * Math.exp(-2.5 * u) * Math.cos(37 * u),
  lorentzian: (u) => 50 / (1 + ((u - 0.35) / 0.06) ** 2),
  decays: (u) => 50 * Math.exp(-25 * u) + 30 * Math.exp(-3 * u),
  dose: (u) => 50 / (1 + (u / 0.3) ** 3),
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
      assert.deepEqual([shape.preset.name, shape.preset.offset], [model, model !== 'dose']);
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

// Each gives random parameters, in the order of the formula, and the curve that they make.
const between = (random, low, high) => low * (high / low) ** random();
const LAB_CURVES = {
  damped: (r) => [
    [between(r, 0.1, 50), between(r, 0.05, 0.5), between(r, 0.5, 4), 5 * r() - 2.5],
    ([a, k, T, p], x) => a * Math.exp(-k * x) * Math.sin((2 * Math.PI * x) / T + p),
  ],
  lorentzian: (r) => [
    [between(r, 0.1, 900), 2 + 6 * r(), between(r, 0.15, 2)],
    ([a, m, w], x) => a / (1 + ((x - m) / w) ** 2),
  ],
  decays: (r) => [
    [between(r, 20, 90), between(r, 1.5, 4), between(r, 20, 90), between(r, 0.1, 0.3)],
    ([a, k, b, q], x) => a * Math.exp(-k * x) + b * Math.exp(-q * x),
  ],
  dose: (r) => [
    [...(r() < 0.5 ? [100, 10] : [10, 100]), between(r, 0.5, 3), between(r, 1, 4)],
    ([d, a, m, h], x) => d + (a - d) / (1 + (x / m) ** h),
  ],
};

for (const [model, draw] of Object.entries(LAB_CURVES)) {
  test(`${model} is found with no start, in the form that its meanings describe`, async () => {
    for (let seed = 1; seed <= 25; seed++) {
      const random = seeded(seed);
      const [truth, curve] = draw(random);
      const noise = () => 1e-4 * truth[0] * (random() - 0.5);
      const rows = sequence(100, (i) => [(i + (model === 'dose' && seed % 2)) / 10]);
      const lines = rows.map(([x]) => [x, curve(truth, x) + noise()]);
      const run = labOn(['x,y', ...lines].join('\n'), 'y ~ x');
      const { formula } = await run('reviseFormula', { model, offset: false });
      const { coefficients } = await run('describeFit', undefined, { formula, fitOptions });
      const [a, k, b, q] = coefficients;
      const found = model === 'decays' && k < q ? [b, q, a, k] : coefficients;
      assertClose(found, truth, 0.01, 1e-3, `seed ${seed}`);
    }
  });
}
