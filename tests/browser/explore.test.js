import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, lastFit, openPage, settled, upload } from './page.js';

test('Explore finds a column among many, and a click in its matrix fits that pair', async (t) => {
  const page = await openPage(t);
  const names = [...Array.from({ length: 30 }, (_, j) => `sensor ${j}`), 'y'];
  const rows = Array.from({ length: 21 }, (_, i) =>
    names.map((_, j) => 2 * i + (30 - j) * (i % 2)),
  );
  await upload(page, 'wide.csv', [names, ...rows].join('\n'));
  await page.getByRole('tab', { name: 'Explore' }).click();
  await page.getByLabel('Find a column').fill('Y');
  await settled(page);
  assert.match(
    await page.getByRole('region', { name: 'y', exact: true }).innerText(),
    /21 values.*Median\s+20\s/s,
  );
  await assertAccessible(page);
  await page.getByRole('button', { name: 'Pairs' }).click();
  await assertAccessible(page);
  await page.getByRole('button', { name: 'Fit sensor 29 against sensor 27' }).click();
  await page.getByLabel('Formula').waitFor();
  assert.equal((await lastFit(page)).formula, '`sensor 29` ~ `sensor 27`');
});
