// The Diagnostics view and Anscombe's quartet. Expected values are R's: see ../node/fixtures/held-out.R.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  assertAccessible,
  assertClose,
  drawn,
  lastFit,
  openPage,
  pixelAt,
  settled,
  upload,
} from './page.js';

const fromR = JSON.parse(readFileSync('tests/node/fixtures/held-out.json'));

const region = (page, name) => page.getByRole('region', { name, exact: true });
const chartOf = (page, name) => region(page, name).locator('leastwise-chart');
const head = (page) => page.locator('leastwise-diagnostics-view .head');
const change = (page, patch) =>
  page.locator('leastwise-lab').evaluate(({ lab }, patch) => lab.change(patch), patch);

/** For each chart, the point of this row. */
async function pointsOfRow(page, row) {
  await settled(page);
  return page
    .locator('leastwise-chart')
    .evaluateAll(
      (charts, row) => charts.map(({ points }) => points.find((one) => one.row === row)),
      row,
    );
}

/** One of the menu, or one of Anscombe's sets from its file. */
async function openExample(page, name) {
  const set = ['I', 'II', 'III', 'IV'].indexOf(name.replace('Anscombe ', '')) + 1;
  if (set) await upload(page, name, readFileSync(`web/site/examples/anscombe-${set}.csv`));
  else await page.getByLabel('Examples').selectOption(name);
  await settled(page);
}

async function openDiagnostics(t, example, options) {
  const page = await openPage(t, options);
  await page.getByRole('tab', { name: 'Diagnostics' }).click();
  await openExample(page, example);
  return page;
}

test('the four charts, Cook’s distance and VIF are those of R', async (t) => {
  const page = await openDiagnostics(t, 'Life span');
  const { fitted, residuals, standardized, quantiles, leverage, cooks, vif } = fromR;
  for (const [name, x, y] of [
    ['Residuals against fitted', fitted, residuals],
    ['Normal Q-Q', quantiles, standardized],
    ['Scale-location', fitted, standardized.map((value) => Math.sqrt(Math.abs(value)))],
    ['Leverage', leverage, standardized],
  ]) {
    const { Data } = (await drawn(page, chartOf(page, name))).series;
    assertClose(
      Data.flatMap((point) => [point.x, point.y]),
      x.flatMap((value, i) => [value, y[i]]),
    );
  }
  const contour = (await drawn(page, chartOf(page, 'Leverage'))).series['Cook’s distance 0.5'];
  for (const { x, y } of contour.filter(({ x }) => x > 0))
    assertClose((y * y * x) / (4 * (1 - x)), 0.5);

  const numbers = async (name) =>
    (await region(page, name).locator('td').allInnerTexts()).map(Number);
  const falling = (values) => values.toSorted((a, b) => b - a).slice(0, 3);
  assertClose(await numbers('Cook’s distance'), falling(cooks), 1e-3);
  assertClose(await numbers('Variance inflation'), falling(vif), 5e-3);
});

test('Anscombe’s four sets have R’s lines, and the last rests on one row', async (t) => {
  const page = await openDiagnostics(t, 'Anscombe I');
  for (const [i, number] of ['I', 'II', 'III', 'IV'].entries()) {
    await openExample(page, `Anscombe ${number}`);
    assertClose((await lastFit(page)).coefficients, fromR.anscombe.slice(2 * i, 2 * i + 2));
  }
  assert.match(await head(page).innerText(), /Leverage is 1 at row 8:/);
  assert.deepEqual((await pointsOfRow(page, 7)).map(Boolean), [
    true,
    false,
    false,
    false,
    false,
    true,
    true,
  ]);
});

test('a point is selected everywhere, excluded and brought back', async (t) => {
  const page = await openDiagnostics(t, 'Anscombe III');
  const chart = chartOf(page, 'Leverage');
  await chart.scrollIntoViewIfNeeded();
  const [outlier] = (await drawn(page, chart)).series.Influential;
  await page.mouse.click(...(await pixelAt(page, outlier.x, outlier.y, chart)));
  await settled(page);
  const selected = await page
    .locator('leastwise-chart')
    .evaluateAll((all) => all.map((one) => one.selected));
  assert.deepEqual(selected, Array(7).fill(2));
  assert.equal(await page.locator('leastwise-grid tr.selected').getAttribute('aria-rowindex'), '4');

  await chart.getByRole('application').press('Delete');
  assertClose((await lastFit(page)).coefficients, fromR.anscombeWithoutThird);
  assert.match(await head(page).innerText(), /Row 3 is excluded/);
  assert.deepEqual((await pointsOfRow(page, 2)).filter(Boolean), []);
  // Later rows keep their own numbers.
  assertClose((await pointsOfRow(page, 3))[0].y + (await pointsOfRow(page, 3))[0].x, 7.11);
  await head(page).getByRole('button', { name: 'Include', exact: true }).click();
  assertClose((await lastFit(page)).coefficients, fromR.anscombe.slice(4, 6));
});

test('a penalised fit gets residuals, and no made-up leverage', async (t) => {
  const page = await openDiagnostics(t, 'Heart rate');
  await change(page, { fitOptions: { ridge: 0.1 } });
  assert.equal((await drawn(page, chartOf(page, 'Normal Q-Q'))).y.label, 'Residual');
  assert.match(await head(page).innerText(), /A penalised fit has no leverage/);
});

test('a sample says that it is one, and a time’s residual is a time', async (t) => {
  const page = await openDiagnostics(t, 'Heart rate');
  const rows = Array.from({ length: 4000 }, (_, i) => [i >> 1, i % 2 ? '06:10:00' : '06:00:00']);
  await upload(page, 'many.csv', `day,sunrise\n${rows.join('\n')}`);
  await change(page, { formula: 'sunrise ~ day', selection: 1 });
  await head(page).getByText('has residual 0:05,').waitFor();
  assert.match(await head(page).innerText(), /Of 4,000 rows, a sample of 1,\d+ points/);
});

for (const colorScheme of ['light', 'dark']) {
  test(`accessible at 320 px, ${colorScheme}`, async (t) => {
    const viewport = { width: 320, height: 700 };
    const page = await openDiagnostics(t, 'Life span', { colorScheme, viewport });
    await page.getByRole('button', { name: 'Row 3', exact: true }).click();
    await assertAccessible(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  });
}

test('the leverage chart speaks of curves only where they are in sight', async (t) => {
  const page = await openDiagnostics(t, 'Anscombe III');
  const leverage = region(page, 'Leverage');
  assert.equal(await leverage.getByRole('listitem').count(), 2);
  const rows = Array.from({ length: 200 }, (_, x) => `${x},${x + (x % 3)}`);
  await upload(page, 'even.csv', `x,y\n${rows.join('\n')}`);
  await leverage.getByText('None has a Cook’s distance over 0.5').waitFor();
  assert.equal(await leverage.getByRole('listitem').count(), 0);
});
