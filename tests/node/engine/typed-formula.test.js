import assert from 'node:assert/strict';
import { test } from 'node:test';
import { labOn } from './harness.js';

const CSV = 'speed,age,kind,Time (s),rate\n1,5,p,3,3\n2,3,q,1,5\n3,8,p,4,8\n4,1,q,9,8\n';
const BEFORE = 'rate ~ speed + age';
const linear = (formula) => ({ formula, curve: false, trial: undefined });
const curve = (formula) => ({ formula, curve: true, trial: undefined });
const trial = (text, formula = BEFORE) => ({ formula, curve: false, trial: text });

async function read(text, { csv = CSV, before = BEFORE, overCurve = false, unfitted } = {}) {
  const args = { text, before: { formula: before, curve: overCurve }, unfitted };
  const { formula, curve, trial } = await labOn(csv, before)('readFormula', args);
  return { formula, curve, trial };
}

const READINGS = [
  ['y = mx + b', curve('rate ~ m * speed + b')],
  ['y=mx', curve('rate ~ m * speed')],
  ['y_1 ~ m x_1 + b', curve('rate ~ m * speed + b')],
  ['y1~mx1+b', curve('rate~m * speed+b')],
  ['y₁ ~ a x₁ + b x₂ + c', curve('rate ~ a * speed + b * age + c')],
  ['f(x) = mx + b', curve('rate ~ m * speed + b')],
  ['y = ax^2 + b x + c', curve('rate ~ a * speed^2 + b * speed + c')],
  ['y = ae^(kx)', curve('rate ~ a * e^(k * speed)')],
  ['y = a(x - x1)^2', curve('rate ~ a * (speed - x1)^2')],
  ['y = slope * x + intercept', curve('rate ~ slope * speed + intercept')],
  ['ln(y) = a + b ln(x)', curve('ln(rate) ~ a + b * ln(speed)')],
  ['mx + b', curve('rate ~ m * speed + b')],
  ['rate ~ k * speed', curve('rate ~ k * speed')],
  ['rate ~ exp(-speed / tau)', curve('rate ~ exp(-speed / tau)')],
  ['y = 2x + 1', trial('rate = 2 * speed + 1')],
  ['y = x - 1', trial('rate = speed - 1')],
  ['y = -x', trial('rate = -speed')],
  ['y = 5', trial('rate = 5')],
  ['y_1 ~ 2x_1', trial('rate ~ 2 * speed')],
  ['age = 2 rate', trial('age = 2 * rate', 'age ~ rate')],
  ['x^2', linear('rate ~ speed^2')],
  ['y = x + x^2', linear('rate ~ speed + speed^2')],
  ['y ~ x - 1', linear('rate ~ speed - 1')],
  ['y ~ 1/x', linear('rate ~ I(1/speed)')],
  ['rate ~ poly(Speed, 2, raw = TRUE) * kind', linear('rate ~ poly(Speed, 2, raw = TRUE) * kind')],
  ['rate ~ log(Time (s))', linear('rate ~ log(`Time (s)`)')],
  // These are left for the fit to refuse.
  ...[
    'rate ~ speed + agee',
    'rate ~ ages + speed',
    'rate ~ speed + a',
    'rate ~ speed age',
    'rate ~',
    'age',
    'ra',
    '',
  ].map((text) => [text, linear(text)]),
];

for (const [text, reading] of READINGS)
  test(`“${text}” is read`, async () => assert.deepEqual(await read(text), reading));

test('superscripts give the fit that powers do', async () => {
  for (const [text, plain] of [
    ['x²', 'x^2'],
    ['y = ax² + bx + c', 'y = ax^2 + bx + c'],
  ]) {
    const fits = [text, plain].map(async (typed) => {
      const { formula, curve } = await read(typed);
      return (await labOn(CSV, formula, { fitOptions: { curve } })('describeFit')).coefficients;
    });
    assert.deepEqual(await fits[0], await fits[1]);
  }
});

test('columns named x, y or m keep their meaning apart from the textbook’s', async () => {
  const csv = 'x,y\n1,2\n2,5\n3,5\n';
  assert.deepEqual(await read('y = mx + b', { csv, before: 'y ~ x' }), curve('y ~ m * x + b'));
  assert.deepEqual(await read('y_1 ~ m x_1', { csv, before: 'y ~ x' }), curve('y ~ m * x'));
  const masses = { csv: csv.replace('x,y', 'm,F'), before: 'F ~ m' };
  assert.deepEqual(await read('y = mx + b', masses), curve('F ~ m1 * m + b'));
});

test('text over a curve is linear if it names only columns', async () => {
  const over = { before: 'rate ~ a * speed', overCurve: true };
  for (const text of ['rate ~ age', 'rate ~ .', 'rate ~ Speed', 'rate ~ Speed + Age', 'rate ~ 1'])
    assert.deepEqual(await read(text, over), linear(text));
  assert.deepEqual(await read('rate ~ gain * age', over), curve('rate ~ gain * age'));
});

test('a formula that did not come from the box is mended in the same way', async () => {
  const mend = (formula, curve) => labOn(CSV, formula, { fitOptions: { curve } })('mendFormula');
  assert.deepEqual(await mend('rate = mx + b'), {
    formula: 'rate ~ m * `Time (s)` + b',
    curve: true,
  });
  assert.deepEqual(await mend('rate ~ gain * age'), { formula: 'rate ~ gain * age', curve: true });
  assert.deepEqual(await mend('rate ~ age', true), { formula: 'rate ~ age', curve: false });
  assert.equal(await mend('rate ~ agee'), undefined);
});

test('a curve with no parameters is drawn, and scored on the rows fitted', async () => {
  assert.deepEqual(await read('y = x', { unfitted: true }), trial('rate = speed'));
  const run = labOn(CSV, 'rate ~ speed', { edits: { excluded: [3] } });
  // Of 3, 5 and 8 it misses the last by 1. The fit misses by 1/6, −1/3 and 1/6.
  const { mse, best, skipped } = await run('scoreTrial', 'rate = 2 * speed + 1');
  assert.ok(Math.abs(mse - 1 / 3) + Math.abs(best - 1 / 18) < 1e-14 && skipped === 0);
  assert.equal((await run('scoreTrial', 'rate = 2 * log(speed - 1)')).skipped, 1);
  assert.equal(await run('scoreTrial', 'rate = 2 * age'), null);
  const { x, y } = (await run('plotFit', { trial: 'rate = 2 * speed + 1' })).trial;
  assert.deepEqual(
    y,
    x.map((speed) => 2 * speed + 1),
  );
  assert.equal((await run('plotFit', { trial: 'rate = 5' })).trial.y[7], 5);
});

test('names are completed at the caret', async () => {
  const complete = (text, caret = text.length) =>
    labOn(CSV, BEFORE)('completeName', { text, caret });
  const options = [{ name: 'Time (s)', text: '`Time (s)`' }];
  assert.deepEqual(await complete('rate ~ log(ti) + age', 13), {
    start: 11,
    end: 13,
    options,
    likely: true,
  });
  assert.equal((await complete('rate ~ `Tim')).start, 7);
  assert.equal((await complete('rate ~ a')).likely, false);
  for (const text of ['rate ~ speed', 'rate ~ ', 'rate ~ zz'])
    assert.equal(await complete(text), undefined);
});
