import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertAccessible,
  assertClose,
  drawn,
  lastFit,
  openPage,
  pixelAt,
  setFormula,
  settled,
  upload,
} from './page.js';

const table = (head, count, row) =>
  [head, ...Array.from({ length: count }, (_, i) => row(i))].join('\n');
const COOLING = table('t,y', 20, (t) => [t, 60 * Math.exp(-t / 5) + 20]);
const button = (page, name) => page.getByRole('button', { name, exact: true });

async function choose(page, model) {
  await page.getByLabel('Model', { exact: true }).selectOption(model);
  return lastFit(page);
}

test('a preset takes an offset only where the data has one', async (t) => {
  const page = await openPage(t);
  await upload(page, 'cooling.csv', COOLING);
  assertClose((await choose(page, 'Exponential')).coefficients, [60, -0.2, 20]);
  await page.getByText('Read from the data: t.').waitFor();
  await page.getByLabel('With an offset').uncheck();
  assert.deepEqual((await lastFit(page)).terms, ['a', 'k']);
  assert.equal((await choose(page, 'Line or polynomial')).formula, 'y ~ t');

  await upload(
    page,
    'orbits.csv',
    table('a,period', 8, (i) => [i + 1, (i + 1) ** 1.5]),
  );
  await setFormula(page, 'period ~ a');
  const kepler = await choose(page, 'Power');
  assert.equal(kepler.formula, 'period ~ a1 * a^b');
  assertClose(kepler.coefficients, [1, 1.5]);
});

test('a slider draws a second curve, and the fit can start from it', async (t) => {
  const page = await openPage(t);
  await upload(
    page,
    'peak.csv',
    table('x,y', 30, (x) => [x, 3 * Math.exp(-(((x - 12) / 4) ** 2))]),
  );
  await page.getByLabel('Formula').fill('y ~ a * exp(-((x - m) / s)^2)');
  assertClose((await lastFit(page)).coefficients, [3, 12, 4]);
  await page.getByRole('slider', { name: 'a', exact: true }).fill('50');
  const { series } = await drawn(page);
  for (const { x, y } of series['Your curve'])
    assertClose(y, 4.5 * Math.exp(-(((x - 12) / 4) ** 2)), 1e-3);
  await assertAccessible(page);
  await page.getByRole('textbox', { name: 's', exact: true }).fill('-5');
  await button(page, 'Fit from here').click();
  assertClose((await lastFit(page)).coefficients, [3, 12, -4]);
  await button(page, 'Search afresh').click();
  assertClose((await lastFit(page)).coefficients, [3, 12, 4]);
});

test('a curve that cannot be fitted leaves the points, and no result', async (t) => {
  const page = await openPage(t);
  await upload(page, 'cooling.csv', COOLING);
  await choose(page, 'Your own formula');
  await setFormula(page, 'y ~ a * b * t');
  assert.match(await page.getByRole('alert').textContent(), /tell a and b apart/);
  assert.deepEqual(Object.keys((await drawn(page)).series), ['Data']);
  assert.equal(await page.locator('.headline math, dd.value').count(), 0);
  assert.equal(await page.getByPlaceholder('any').count(), 2);
});

test('dragging a point of a curve is one step to undo, and leaves no start behind', async (t) => {
  const page = await openPage(t);
  await upload(page, 'cooling.csv', COOLING);
  await choose(page, 'Exponential');
  const [from, to] = [await pixelAt(page, 0, 80), await pixelAt(page, 0, 70)];
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
  assert.ok((await lastFit(page)).coefficients[0] < 58);
  assert.equal(await button(page, 'Search afresh').count(), 0);
  await button(page, 'Undo').click();
  assertClose((await lastFit(page)).coefficients, [60, -0.2, 20]);
});

test('uncertainties weight the fit, and follow their column when it is renamed', async (t) => {
  const page = await openPage(t);
  await upload(page, 'bars.csv', 'x,y,err\n1,1,1\n1,6,2\n2,4,1\n2,9,2\n');
  await page.getByText('Uncertainties', { exact: true }).click();
  await page.getByLabel('Uncertainty in y').selectOption('the column err');
  // The weighted means are 2 and 5, and each pair adds 1² + (4 / 2)² to χ².
  assertClose((await lastFit(page)).coefficients, [-1, 3]);
  await page.getByText('χ² = 10 on 2 degrees of freedom').waitFor();
  await button(page, 'Numbers').click();
  await page.getByRole('cell', { name: '9 ± 2' }).waitFor();

  await choose(page, 'Your own formula');
  await page.getByLabel('Name of column 3').fill('a');
  await page.keyboard.press('Enter');
  const renamed = await lastFit(page);
  assert.equal(renamed.formula, 'y ~ a1 + b * x');
  assertClose(renamed.coefficients, [-1, 3]);
});

test('logarithmic axes have round ticks, and say what they cannot show', async (t) => {
  const page = await openPage(t);
  await upload(page, 'law.csv', 'x,y\n0,0\n1,1\n10,100\n100,10000\n1000,1000000\n');
  await choose(page, 'Power');
  await page.getByText('More options').click();
  await page.getByLabel('Logarithmic x').check();
  await page.getByLabel('Logarithmic y').check();
  const { x, series } = await drawn(page);
  for (const tick of ['1', '10', '100', '1000']) assert.ok(x.ticks.includes(tick), `${x.ticks}`);
  assertClose(series.Fit.at(-1).x / series.Fit.at(-2).x, series.Fit[1].x / series.Fit[0].x);
  const [one, ten, hundred] = await Promise.all([1, 10, 100].map((v) => pixelAt(page, v, v * v)));
  assertClose([ten[0] - one[0], ten[1] - one[1]], [hundred[0] - ten[0], hundred[1] - ten[1]]);
  await settled(page);
  assert.match(await page.locator('.caption').innerText(), /no place for 1 point/);
});

test('a file with ± cells is fitted with them, and with a curve for each group', async (t) => {
  const page = await openPage(t);
  const height = (i) => (i % 2 ? 90 * Math.exp(-i / 8) : 50 * Math.exp(-i / 20));
  const rows = table('t,sample,N', 24, (i) => [i, 'AB'[i % 2], `${height(i)} ± 2`]);
  await upload(page, 'decays.csv', rows);
  await choose(page, 'Exponential');
  await page.getByLabel('With an offset').uncheck();
  await page.getByLabel('Group by').selectOption('sample');
  const grouped = await lastFit(page);
  assert.deepEqual(grouped.terms, ['a_A', 'k_A', 'a_B', 'k_B']);
  assertClose(grouped.coefficients, [50, -0.05, 90, -0.125]);
  await page.getByText('χ²').first().waitFor();
  await page.getByRole('slider', { name: 'k_B', exact: true }).waitFor();
  assert.equal((await choose(page, 'Line or polynomial')).formula, 'N ~ t * sample');
});
