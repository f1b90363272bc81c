// What the Fit view offers unasked, and how it fits a small screen.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertAccessible,
  assertClose,
  drawn,
  lastFit,
  openHost,
  openPage,
  pixelAt,
  SCRIPT,
  setFormula,
  settled,
  upload,
} from './page.js';

// R's lm gives 0.05 + 1.99 t, with standard errors 0.1981 and 0.05972.
const LOGGED = 't,U,U_err\n1,2.1,0.1\n2,3.9,0.2\n3,6.2,0.1\n4,7.8,0.3\n5,10.1,0.1\n';
const THREE = 'a,b,c,y\n1,4,2,2\n2,1,7,3\n3,5,1,7\n4,2,8,6\n5,8,2,12\n6,3,8,9\n';

const button = (page, name) => page.getByRole('button', { name, exact: true });

async function openLab(t, attributes, table, viewport) {
  const lab = `<leastwise-lab ${attributes}><script type="text/csv">${table}</script></leastwise-lab>`;
  const page = await openHost(t, `<body style="margin:0">${SCRIPT}${lab}`, { viewport });
  await settled(page);
  return page;
}

test('y = mx + b is read in the names on the axes, and fitted with standard errors', async (t) => {
  const page = await openPage(t);
  await upload(page, 'logged.csv', LOGGED);
  await setFormula(page, 'y = mx + b');
  assertClose((await lastFit(page)).coefficients, [1.99, 0.05], 1e-7);
  assert.deepEqual(await page.getByTitle('Standard error').allInnerTexts(), ['± 0.060', '± 0.20']);

  await setFormula(page, 'y ~ x');
  assertClose((await lastFit(page)).coefficients, [0.05, 1.99]);
});

test('a column of uncertainties beside the response is offered as error bars', async (t) => {
  const page = await openPage(t);
  await upload(page, 'logged.csv', LOGGED);
  await button(page, 'Use as error bars').click();
  await page.getByText('χ²').first().waitFor();
  assert.equal(await button(page, 'Use as error bars').count(), 0);
});

test('with only a category to choose, the level that is shown is predicted', async (t) => {
  const page = await openPage(t);
  await upload(page, 'groups.csv', 'group,score\na,1\na,2\nb,4\nb,5\n');
  assert.equal(await page.locator('.answer').innerText(), 'score ≈ 1.5');
});

test('a chart without tools gives its numbers by keyboard', async (t) => {
  const page = await openLab(t, 'views="fit" controls="none"', LOGGED);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await page.getByRole('row', { name: 'Data, row 3 3 6.2' }).waitFor();
  await assertAccessible(page);
});

test('the effects of three predictors fit a frame of 750 × 450', async (t) => {
  const attributes = 'views="fit" controls="settings tools" formula="y ~ a + b + c"';
  const page = await openLab(t, attributes, THREE, { width: 750, height: 450 });
  const { y, height } = await page.getByRole('slider', { name: 'Hold c at' }).boundingBox();
  assert.ok(y + height <= 450, `The last slider ends at ${y + height}.`);
  assert.ok((await drawn(page)).x.ticks.length > 1, 'A small chart still has a scale.');
});

test('on a phone, the chart is on one screen with the degree or the parameters', async (t) => {
  const page = await openPage(t, { viewport: { width: 390, height: 760 } });
  const bottomOf = async (name) => {
    await settled(page);
    const { y, height } = await page.getByRole('slider', { name, exact: true }).boundingBox();
    return y + height;
  };
  assert.ok((await bottomOf('Degree')) <= 760);
  await page.getByRole('combobox', { name: 'Model' }).selectOption({ label: 'Exponential' });
  assert.ok((await bottomOf('k')) - (await page.locator('canvas').boundingBox()).y <= 760);
});

test('a dragged point and its line are drawn where they are, and its tip is beside it', async (t) => {
  const page = await openPage(t);
  await upload(page, 'line.csv', 'x,y\n1,3\n2,5\n3,7\n4,9\n5,11\n');
  const [left, top] = await pixelAt(page, 3, 7);
  await page.mouse.move(left, top);
  const tip = await page.locator('.tip').boundingBox();
  assert.ok(tip.x < left && left < tip.x + tip.width && Math.abs(top - tip.y - tip.height) < 20);
  await page.mouse.down();
  for (const y of [8, 9]) await page.mouse.move(...(await pixelAt(page, 3, y)));
  assertClose((await drawn(page)).series.Data[2].y, 9, 0.01);
  const misses = await page
    .locator('leastwise-chart')
    .evaluate(({ chart }) =>
      chart.data.datasets.flatMap(({ data }, index) =>
        chart
          .getDatasetMeta(index)
          .data.map(({ y }, i) => Math.abs(y - chart.scales.y.getPixelForValue(data[i].y)) || 0),
      ),
    );
  assert.ok(misses.length > 5 && Math.max(...misses) < 0.01);
});
