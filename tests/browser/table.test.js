// Typing into the table, and making data up.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { lastFit, openPage, settled, upload } from './page.js';

test('keys typed straight after Enter reach the next cell of a large table', async (t) => {
  const page = await openPage(t);
  const rows = Array.from({ length: 200_000 }, (_, i) => `${i % 997},${i % 13}`);
  await upload(page, 'large.csv', `x,y\n${rows.join('\n')}`);
  await page.locator('summary').getByText('Data table').click();
  const cell = (row) => page.getByLabel(RegExp(`^y, row ${row}( |$)`));
  await cell(8).click();
  await cell(8).selectText();
  await page.keyboard.type('151\n152\n153\n154\nabc\n156\n');
  await settled(page);
  const shown = await Promise.all([8, 9, 10, 11, 12, 13].map((row) => cell(row).inputValue()));
  assert.deepEqual(shown, ['151', '152', '153', '154', '11', '156']);
  await page.keyboard.type('2024-02-30\n');
  const refusal = page.getByRole('alert').filter({ hasText: 'was not entered: y needs a number' });
  await refusal.waitFor();
  await page.getByRole('button', { name: 'Undo' }).click();
  await refusal.waitFor({ state: 'detached' });
  await settled(page);
  assert.equal(await cell(13).inputValue(), '12');
});

test('the generator’s boxes follow Undo, and a slip goes with its cause', async (t) => {
  const page = await openPage(t);
  await page
    .locator('leastwise-lab')
    .evaluate(({ lab }) => lab.configure('panels', { generator: true }));
  const panel = page.getByRole('region', { name: 'Make up data' });
  const enter = async (label, text) => {
    await panel.getByLabel(label).fill(text);
    await page.keyboard.press('Enter');
  };
  await panel.getByRole('button', { name: 'Make the data' }).click();
  await panel.getByRole('button', { name: 'New sample' }).waitFor();
  await enter('Rows', '50');
  await page.waitForFunction(() => window.fits.at(-1).metrics.n === 50);
  await enter('True curve', '2 * (x');
  await panel.getByRole('alert').waitFor();
  await page.getByRole('button', { name: 'Undo' }).click();
  assert.equal((await lastFit(page)).metrics.n, 30);
  assert.equal(await panel.getByLabel('Rows').inputValue(), '30');
  assert.equal(await panel.getByLabel('True curve').inputValue(), '2 * sin(x) + x / 2');
  assert.equal(await panel.getByRole('alert').count(), 0);
});
