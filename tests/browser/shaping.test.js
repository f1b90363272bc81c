// Filters, added columns and categories, as a user makes them.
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

const ROWS = Array.from({ length: 12 }, (_, i) => [
  i + 1,
  3 * (i + 1) ** 2,
  'abc'[i % 3],
  [4, 6, 10][i >> 2],
]);
const CSV = ['x,y,g,cyl', ...ROWS].join('\n');

const choose = (page, menu, label) => page.getByLabel(menu).first().selectOption({ label });
const rowsFitted = async (page) => (await lastFit(page)).metrics.n;
const shapingOf = (page) =>
  page.locator('leastwise-lab').evaluate(({ lab }) => lab.document.shaping);

async function enter(page, label, text) {
  await page.getByRole('textbox', { name: label, exact: true }).fill(text);
  await page.keyboard.press('Enter');
  await settled(page);
}

test('a filter is typed, picked and dragged; a bad one changes nothing', async (t) => {
  const page = await openPage(t, { viewport: { width: 1366, height: 680 } });
  await upload(page, 'squares.csv', CSV);
  await setFormula(page, 'y ~ x');
  await choose(page, 'Tools', 'Use rows where…');
  await enter(page, 'Use rows where', "x > 2 & g = 'a'");
  assert.equal(await page.locator('leastwise-shaping mark').textContent(), '=');
  assert.deepEqual(await shapingOf(page), {});
  await page.getByRole('button', { name: "Write x > 2 & g == 'a'" }).click();
  assert.equal(await rowsFitted(page), 3);
  assert.equal((await drawn(page)).series['Left out by the filter'].length, 9);

  await choose(page, 'Pick from a column', 'g');
  await page.getByRole('checkbox', { name: 'b', exact: true }).click();
  assert.equal(await rowsFitted(page), 6);
  await assertAccessible(page);

  const { y } = await drawn(page);
  const [[from, bottom], [to]] = [await pixelAt(page, 0.8, y.min), await pixelAt(page, 5.5, y.min)];
  await page.mouse.move(from, bottom + 12);
  await page.mouse.down();
  await page.mouse.move(to, bottom - 40, { steps: 3 });
  await page.mouse.up();
  assert.equal(await rowsFitted(page), 4);

  await enter(page, 'Use rows where', 'x > 99');
  await page.locator('leastwise-shaping').getByText('No row meets').waitFor();
  await page.locator('leastwise-shaping').getByRole('button', { name: 'Undo' }).click();
  assert.equal(await rowsFitted(page), 4);
  await page.reload();
  assert.equal(await rowsFitted(page), 4);
  await upload(page, 'other.csv', CSV);
  assert.deepEqual(await shapingOf(page), {});
});

test('an added column follows renames, and a column becomes a category', async (t) => {
  const page = await openPage(t);
  await upload(page, 'squares.csv', CSV);
  await choose(page, 'Tools', 'Add a computed column…');
  await page.getByLabel('Name', { exact: true }).fill('x2');
  await enter(page, 'Value in each row', 'x²');
  assertClose((await setFormula(page, 'y ~ x2')).coefficients, [0, 3]);
  await choose(page, 'Menu of column x2', 'Change or rename…');
  await enter(page, 'Name', 'x squared');
  assert.equal((await lastFit(page)).formula, 'y ~ `x squared`');

  await setFormula(page, 'y ~ cyl');
  await choose(page, 'Menu of column cyl', 'Make it a category');
  await settled(page);
  await choose(page, 'Menu of column cyl', 'Reference level…');
  await page.locator('leastwise-shaping select').selectOption({ label: '6' });
  assert.deepEqual((await lastFit(page)).terms, ['(Intercept)', 'cyl[4]', 'cyl[10]']);
});

test('attributes set the shaping, and later changes to them apply', async (t) => {
  const page = await openHost(
    t,
    `${SCRIPT}<leastwise-lab formula="y ~ x2 + cyl" filter="x > 1" add-columns='{"x2": "x^2"}'
    categories='{"cyl": "10"}'><script type="text/csv">${CSV}</script></leastwise-lab>`,
  );
  const { terms, metrics } = await lastFit(page);
  assert.deepEqual([terms.slice(1), metrics.n], [['x2', 'cyl[4]', 'cyl[6]'], 11]);
  await page.locator('leastwise-lab').evaluate((lab) => lab.removeAttribute('filter'));
  assert.equal(await rowsFitted(page), 12);
});
