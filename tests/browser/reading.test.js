// What the page asks and says about how a file was read.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertAccessible, drawn, lastFit, openPage, settled, upload } from './page.js';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const readingLine = (page) => page.getByTitle('How the data was read');
const questions = (page) => page.locator('.lab > .notice').allInnerTexts();

test('a second table is asked about above the chart, until it is kept as one', async (t) => {
  const page = await openPage(t);
  await upload(page, 'runs.csv', 'x,y\n1,2\n2,4\n3,7\n\nx,z\n1,3\n2,5\n');
  assert.equal(await page.getByText('3 lines left out').count(), 1);
  assert.match((await questions(page))[0], /as another table/);
  await assertAccessible(page);
  await button(page, 'Keep as one').click();
  assert.equal((await lastFit(page)).metrics.n, 5);
  assert.deepEqual(await questions(page), []);
  await button(page, 'Undo').click();
  await button(page, 'Leave it').click();
  await settled(page);
  assert.deepEqual(await questions(page), []);
  assert.equal(await page.getByText('3 lines left out').count(), 1, 'still a note on the fit');
});

test('a guessed encoding is named, and changing it keeps Day first', async (t) => {
  const page = await openPage(t);
  const file = 'p\xe8re,y\n03/02/2021,1\n05/06/2021,4\n01/11/2021,6\n07/04/2022,9\n';
  await upload(page, 'dates.csv', Buffer.from(file, 'latin1'));
  assert.match(await readingLine(page).innerText(), /windows-1252 \(guessed\)/);
  await button(page, 'Day first').click();
  await readingLine(page).click();
  await page.getByLabel('Encoding', { exact: true }).selectOption({ label: 'windows-1250' });
  await readingLine(page).filter({ hasText: 'windows-1250' }).waitFor();
  const { series, x } = await drawn(page);
  assert.deepEqual([x.label, series.Data[0].x], ['pčre', Date.UTC(2021, 1, 3) / 86_400_000]);
});

test('the other sheets of a workbook are offered at once', async (t) => {
  const page = await openPage(t);
  await upload(page, 'book.xlsx', readFileSync('tests/node/fixtures/faults/hidden-sheet.xlsx'));
  assert.equal((await lastFit(page)).formula, 'y ~ x');
  await page.getByLabel('Sheet', { exact: true }).selectOption({ label: 'Answers (hidden)' });
  await readingLine(page).filter({ hasText: 'Answers (1 of 2 sheets)' }).waitFor();
  assert.deepEqual(await questions(page), []);
});
