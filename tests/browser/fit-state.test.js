// The Fit view shows nothing that has outlived its cause, and nothing cut off.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { drawn, lastFit, openPage, pixelAt, setFormula, settled, upload } from './page.js';

const LINE = 'x,y\n0,1\n2,3.5\n4,4.5\n6,7.5\n8,8.5\n';
const button = (page, name) => page.getByRole('button', { name, exact: true });
const chartMenu = (page) => page.getByLabel('Chart', { exact: true });
const shownIn = (menu) => menu.evaluate((select) => select.selectedOptions[0].text);

test('a double click adds one point, and a zoom goes with its chart', async (t) => {
  const page = await openPage(t);
  await page.mouse.dblclick(...(await pixelAt(page, 4.2, 190)));
  assert.equal((await lastFit(page)).metrics.n, 31);
  await button(page, 'Add points').click();
  await page.mouse.dblclick(...(await pixelAt(page, 5.2, 150)));
  assert.equal((await lastFit(page)).metrics.n, 32);

  const whole = await drawn(page);
  for (let i = 0; i < 3; i++) await button(page, 'Zoom in').click();
  assert.ok((await drawn(page)).x.min > whole.x.min);
  await chartMenu(page).selectOption({ label: 'Predicted' });
  await settled(page);
  await chartMenu(page).selectOption({ label: 'Curve' });
  assert.deepEqual(await drawn(page), whole);

  await button(page, 'Zoom in').click();
  await setFormula(page, 'speed ~ heartrate');
  const { x, series } = await drawn(page);
  assert.ok(series.Data.every((point) => point.x > x.min && point.x < x.max));
  assert.equal(series['Fit, extended'][0].x, x.min);
});

test('a guess, the chart and held values stay with their data', async (t) => {
  const page = await openPage(t);
  const paste = async (text) => {
    await page.locator('leastwise-lab').evaluate((element, text) => element.open(text), text);
    await settled(page);
  };
  await paste(LINE);
  await chartMenu(page).selectOption({ label: 'Guess first' });
  await button(page, 'Reveal the best line').click();
  await page.getByRole('textbox', { name: 'x', exact: true }).fill('3');
  await chartMenu(page).selectOption({ label: 'Effects' });
  await page.getByLabel('Value of x').fill('7');

  await paste(`${LINE}10,12\n`);
  assert.equal(await shownIn(chartMenu(page)), 'Curve');
  assert.equal(await page.getByRole('textbox', { name: 'x', exact: true }).inputValue(), '');
  await chartMenu(page).selectOption({ label: 'Effects' });
  assert.equal(await page.getByLabel('Value of x').inputValue(), '5');
  await chartMenu(page).selectOption({ label: 'Guess first' });
  await button(page, 'Reveal the best line').waitFor();
});

test('Predict’s menu shows the level in use, and a refusal goes with its text', async (t) => {
  const page = await openPage(t);
  await upload(page, 'trees.csv', readFileSync('tests/node/fixtures/trees.csv'));
  await setFormula(page, 'weight ~ dose + site');
  const box = (name) => page.getByRole('textbox', { name, exact: true });
  await box('dose').fill('five');
  await page.getByText('dose needs a number').waitFor();
  await box('dose').fill('5');
  await box('site').fill('2.0');
  await setFormula(page, 'weight ~ dose + C(site)');
  assert.equal(await page.getByText('needs a number').count(), 0);
  assert.equal(await shownIn(page.getByRole('combobox', { name: 'site', exact: true })), '2');
  await page.getByText('weight ≈ 16.33').waitFor();
});

test('on a phone, long names are wrapped in the equation and on the axes', async (t) => {
  const page = await openPage(t, { viewport: { width: 320, height: 640 } });
  const x = 'Average number of hours spent studying in each week of the term';
  const y = 'final_examination_score_as_a_percentage_of_the_maximum_possible';
  await upload(page, 'survey.csv', LINE.replace('x,y', `${x},${y}`));
  const overflow = (element) => element.scrollWidth - element.clientWidth;
  assert.equal(await page.locator('.headline').evaluate(overflow), 0);
  const titles = await drawn(page);
  assert.deepEqual([titles.x.label.join(' '), titles.y.label.join('')], [x, y]);
  const spare = await page.locator('leastwise-chart').evaluate(({ chart }) =>
    Object.values(chart.scales).flatMap(({ options: { title }, axis, width, height }) => {
      chart.ctx.font = `600 ${title.font.size}px ${title.font.family}`;
      const room = axis === 'x' ? width + 16 : height + 8;
      return title.text.map((line) => room - chart.ctx.measureText(line).width);
    }),
  );
  assert.ok(Math.min(...spare) >= 0, `${spare}`);
});
