import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fit, loadModel, readCsv } from '../../../web/dist/leastwise.js';
import { FROM_DAYS } from '../../../web/engine/document/time-units.js';
import { labOn } from './harness.js';

const CSV = `lap (mm:ss),date,n,y
0:10,2020-01-01,4,31
0:20,2021-03-01,1,61
1:05,2022-01-01,7,196
1:30,2024-06-01,2,271
`;
const LAP = '`lap (mm:ss)`';
const near = (actual, expected) =>
  assert.ok(Math.abs(actual / expected - 1) < 1e-12, `${actual} is not ${expected}`);

test('a stopwatch starts in seconds, and a formula without a unit stays in days', async () => {
  const run = labOn(CSV.replace(/^([^,]*),[^,]*/gm, '$1'));
  const { suggestion: formula } = await run('describeTable');
  assert.equal(formula, `y ~ seconds(${LAP})`);
  near((await run('describeFit', undefined, { formula })).coefficients[1], 3);
  near(
    (await run('describeFit', undefined, { formula: `y ~ ${LAP}` })).coefficients[1],
    3 * 86_400,
  );
});

test('a trend per year is R’s, and a saved model predicts it from dates', () => {
  const model = fit(
    readCsv(readFileSync('web/site/examples/carbon-dioxide.csv')),
    'co2 ~ years(date)',
  );
  // lm(co2 ~ I(as.numeric(date) / 365.25))
  const [intercept, slope] = [325.947250072968, 1.30747958125428];
  near(model.coefficients[1], slope);
  near(
    loadModel(JSON.stringify(model)).predict({ date: new Date('1974-01-01') }),
    intercept + 4 * slope,
  );
});

test('exported code counts each unit as the core does', () => {
  for (const [unit, [kind, amount]] of Object.entries(FROM_DAYS)) {
    const [slope] = fit({ t: [1, 2], y: [1, 2] }, `y ~ 0 + ${unit}(t)`).coefficients;
    near(slope, kind === 'product' ? 1 / amount : amount);
  }
});

const time = (unit, column = 'date') => ({ time: { column, unit } });
const CHOICES = [
  ['y ~ poly(date, 2) + n', time('years'), 'y ~ poly(years(date), 2) + n'],
  ['y ~ years(date) + years(date)^2', time('days'), 'y ~ date + date^2'],
  [`${LAP} ~ years(date)`, time('minutes', 'lap (mm:ss)'), `minutes(${LAP}) ~ years(date)`],
  ["y ~ date * (date > '2021-06-01')", time('weeks'), "y ~ weeks(date) * (date > '2021-06-01')"],
  ['y ~ years(date)', { degree: 2 }, 'y ~ poly(years(date), 2)'],
  ['y ~ years(date)', { x: 'n' }, 'y ~ n'],
  ['y ~ years(date)', { x: 'y' }, 'years(date) ~ y'],
  ['y ~ years(date)', { x: 'lap (mm:ss)' }, `y ~ seconds(${LAP})`],
  [
    'y ~ years(date)',
    { model: 'exponential', offset: false },
    'y ~ a * exp(k * years(date - 18200))',
  ],
  [
    'y ~ years(date)',
    { model: 'logarithmic', offset: false },
    'y ~ a + b * log(years(date - 18200))',
  ],
];

for (const [before, choice, after] of CHOICES) {
  test(`${before} with ${JSON.stringify(choice)} becomes ${after}`, async () => {
    const { formula, curve } = await labOn(CSV, before)('reviseFormula', choice);
    assert.equal(formula, after);
    const shape = await labOn(CSV, formula, { fitOptions: { curve } })('describeFormula');
    assert.equal(shape.preset?.name, choice.model);
    if (choice.time) assert.deepEqual(shape.times[0], choice.time);
  });
}

test('in the formula box, x keeps its unit', async () => {
  const before = { formula: 'y ~ years(date)', curve: false };
  const { formula } = await labOn(CSV, before.formula)('readFormula', {
    text: 'y = mx + b',
    before,
  });
  assert.equal(formula, 'y ~ m * years(date) + b');
});
