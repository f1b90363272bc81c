import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  assertAccessible,
  assertClose,
  lastFit,
  openPage,
  scratchFile,
  setFormula,
  settled,
  upload,
  visit,
} from './page.js';

const lineOf = (slope) => `x,y\n${[1, 2, 3, 4].map((x) => `${x},${slope * x}`).join('\n')}`;
const [LINK] = JSON.parse(readFileSync('tests/browser/fixtures/links-1.json'));

const slopeOf = async (page) => (await lastFit(page)).coefficients.at(-1);

/** A file is copied before it is kept. Until then the page would ask before it is left. */
async function kept(page) {
  await settled(page);
  await page.waitForFunction(() => dispatchEvent(new Event('beforeunload', { cancelable: true })));
}

async function reload(page) {
  await kept(page);
  await page.reload();
  await settled(page);
}

async function reopened(page) {
  await page.getByRole('button', { name: 'Reopen it' }).click();
  await page.getByText('Earlier work').waitFor({ state: 'detached' });
  return slopeOf(page);
}

test('a new tab shows nothing of earlier work until asked; the same tab keeps it', async (t) => {
  const first = await openPage(t);
  const home = first.url();
  assert.equal(await first.getByText('Earlier work').count(), 0);
  await upload(first, 'payroll.csv', lineOf(3));
  await kept(first);
  for (const address of [home, `${home}?lesson=life-span`, home]) await first.goto(address);
  assertClose(await slopeOf(first), 3);

  // A tab that was only looked at does not become the latest work.
  await reload(await visit(first, home));
  const second = await visit(first, home);
  assert.equal((await lastFit(second)).formula, 'heartrate ~ speed');
  assert.equal(await second.getByText('payroll').count(), 0);
  await assertAccessible(second);
  assertClose(await reopened(second), 3);
  await reload(second);
  assertClose(await slopeOf(second), 3);
});

test('data, edits, model and settings outlast a reload', async (t) => {
  const page = await openPage(t);
  await upload(page, 'mine.csv', `${lineOf(3)}\n5,99`);
  await setFormula(page, 'y ~ 0 + x');
  await kept(page);
  // The last edit is made in the very task that reloads.
  await Promise.all([
    page.waitForEvent('load'),
    page.locator('leastwise-lab').evaluate(({ lab }) => {
      lab.change({ selection: 1 });
      lab.edit({ excluded: [4] });
      location.reload();
    }),
  ]);
  assertClose((await lastFit(page)).coefficients, [3]);
  await page.locator('leastwise-grid').waitFor();
});

test('a large file outlasts a reload, and a change to it on disk', async (t) => {
  const rows = Array.from({ length: 1_000_000 }, (_, x) => `${x},${2 * x}`);
  const { path } = scratchFile(t, 'large.csv', `x,y\n${rows.join('\n')}`);
  const page = await openPage(t);
  await page.locator('input[type=file]').setInputFiles(path);
  await kept(page);
  writeFileSync(path, lineOf(5));
  await reload(page);
  assert.equal((await lastFit(page)).metrics.n, 1_000_000);
});

test('each tab keeps its own work, and closed work can be found again or forgotten', async (t) => {
  const first = await openPage(t);
  await upload(first, 'first.csv', lineOf(3));
  await kept(first);
  const second = await visit(first, first.url());
  await upload(second, 'second.csv', lineOf(7));
  await reload(second);
  await reload(first);
  assertClose([await slopeOf(first), await slopeOf(second)], [3, 7]);

  await second.close();
  await first.getByText('Work saved in this browser').click();
  await assertAccessible(first);
  await first.getByRole('button', { name: 'second.csv' }).click();
  await first.locator('leastwise-lab').getByText('second.csv').waitFor();
  assertClose(await slopeOf(first), 7);
  await first.getByText('Work saved in this browser').click();
  await first.getByRole('button', { name: 'Forget all saved work' }).click();
  await first.getByText('Nothing is saved').waitFor();
  await reload(first);
  assert.equal((await lastFit(first)).formula, 'heartrate ~ speed');
});

test("work on a link outlasts a reload, and leaves the user's own alone", async (t) => {
  const page = await openPage(t);
  const home = page.url();
  await upload(page, 'mine.csv', lineOf(3));
  await kept(page);
  await Promise.all([page.waitForEvent('load'), page.goto(home + LINK.fragment)]);
  assertClose((await lastFit(page)).coefficients, LINK.coefficients, 1e-6);
  await setFormula(page, 'salary ~ years');
  await reload(page);
  assert.equal((await lastFit(page)).formula, 'salary ~ years');

  assertClose(await reopened(await visit(page, home)), 3);
  await Promise.all([page.waitForEvent('load'), page.goBack()]);
  assertClose(await slopeOf(page), 3);
});

test('where nothing can be stored the page works, and says so', async (t) => {
  const page = await openPage(t);
  await page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException('Access is denied.', 'SecurityError');
    };
  });
  await reload(page);
  assert.ok(await page.getByText('a reload would lose it').isVisible());
});
