// “Take it away”, and a saved model opened again. tests/reference/code.test.js runs the code.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  assertAccessible,
  assertClose,
  drawn,
  lastFit,
  openHost,
  openPage,
  SCRIPT,
  setFormula,
  settled,
  upload,
} from './page.js';

// Least squares gives y = 1.2 + 0.95x, with an MSE of 0.18.
const LINE = 'x,y\n0,1\n2,3.5\n4,4.5\n6,7.5\n8,8.5\n';

async function openPanel(t, content, formula, options) {
  const page = await openPage(t, options);
  await upload(page, 'My data.csv', content);
  await setFormula(page, formula);
  await page.getByText('Take it away').click();
  return page;
}

async function saved(page, act) {
  const [download] = await Promise.all([
    page.waitForEvent('download', { timeout: 120_000 }),
    act(),
  ]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

const press = (page, name) => saved(page, () => page.getByRole('button', { name }).click());
const linesOf = ({ bytes }) => new TextDecoder().decode(bytes).trimEnd().split('\r\n');
const cellsOf = (file, delimiter = ',') => linesOf(file).map((line) => line.split(delimiter));

async function choose(page, content) {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', { name: 'Predict for another file' }).click(),
  ]);
  await chooser.setFiles({ name: 'new.csv', mimeType: '', buffer: Buffer.from(content) });
}

const predictFor = (page, content) => saved(page, () => choose(page, content));
const change = (page, patch) =>
  page.locator('leastwise-lab').evaluate(({ lab }, patch) => lab.change(patch), patch);

test('the picture holds every chart of the view', async (t) => {
  const page = await openPanel(t, 'a,b,y\n0,0,1\n4,0,9\n0,2,-5\n3,1,5\n', 'y ~ a + b');
  for (const [label, count] of [
    ['3-D', 1],
    ['Effects', 2],
  ]) {
    await page.getByLabel('Chart', { exact: true }).selectOption({ label });
    await settled(page);
    const { width } = await page.locator('leastwise-chart').first().boundingBox();
    const { name, bytes } = await press(page, 'Chart as PNG');
    assert.equal(name, 'my-data-chart.png');
    assert.equal(bytes.toString('latin1', 1, 4), 'PNG');
    assert.equal(Math.round(bytes.readUInt32BE(16) / (2 * width)), count);
  }
});

test('times are written as times, with their seconds', async (t) => {
  const page = await openPanel(t, 'pace,y\n5:00,1\n5:30,2\n-6:00,4\n', 'y ~ pace');
  const rows = cellsOf(await press(page, 'Predictions and residuals'));
  assert.deepEqual(
    rows.map(([first]) => first),
    ['pace', '0:05:00', '0:05:30', "'-0:06:00"],
  );
});

test('every row comes with its prediction, its residual and its role', async (t) => {
  const page = await openPanel(t, `${LINE}10,\n,3\n12,100\n`, 'y ~ x');
  await change(page, { edits: { names: {}, cells: [], added: 0, excluded: [7] } });
  const [head, ...rows] = cellsOf(await press(page, 'Predictions and residuals'));
  assert.deepEqual(head, ['x', 'y', 'predicted y', 'residual', 'role']);
  assertClose(rows[1].slice(0, 4).map(Number), [2, 3.5, 3.1, 0.4]);
  assertClose(rows[7].slice(0, 4).map(Number), [12, 100, 12.6, 87.4]);
  assertClose(Number(rows[5][2]), 10.7);
  assert.deepEqual(rows[6], ['', '3', '', '', 'incomplete']);
  assert.deepEqual([rows[0][4], rows[5][3], rows[7][4]], ['fitted', '', 'excluded']);

  await change(page, { formula: 'log(y) ~ 1', fitOptions: { test: 0.25 } });
  const [logHead, ...logRows] = cellsOf(await press(page, 'Predictions and residuals'));
  assert.deepEqual(logHead.slice(2, 4), ['predicted log(y)', 'predicted y']);
  const [, y, predicted, back, residual] = logRows[1].map(Number);
  assertClose([back, residual], [Math.exp(predicted), Math.log(y) - predicted]);
  assert.ok(logRows.some((row) => row[5] === 'held out'));
});

test('no text is a formula in a spreadsheet, and decimal commas stay', async (t) => {
  const notes = ['=1+1', '@SUM(A1)', '-2+x', 'a,=cmd', 'say ""hi""'];
  const rows = notes.map((note, i) => `${i},5;-${i * i},25;"${note}"`);
  const page = await openPanel(t, `x;y;=HYPERLINK(A1)\n${rows.join('\n')}`, 'y ~ x');
  const cells = cellsOf(await press(page, 'Predictions and residuals'), ';');
  assert.deepEqual(
    cells.map((row) => row[2]),
    ["'=HYPERLINK(A1)", "'=1+1", "'@SUM(A1)", "'-2+x", `"a,'=cmd"`, '"say ""hi"""'],
  );
  assert.deepEqual(cells[2].slice(0, 2), ['1,5', '-1,25']);
});

test('a million rows are all written', async (t) => {
  const rows = Array.from({ length: 1_000_000 }, (_, i) => `${i % 997},${3 * (i % 997) + 2}`);
  const page = await openPanel(t, `x,y\n${rows.join('\n')}`, 'y ~ x');
  const lines = linesOf(await press(page, 'Predictions and residuals'));
  assert.equal(lines.length, 1_000_001);
  assertClose(lines.at(-1).split(',').slice(0, 3).map(Number), [8, 26, 26]);
});

test('a second file gets predictions, and intervals where they apply', async (t) => {
  const page = await openPanel(t, LINE, 'y ~ x');
  const file = await predictFor(page, 'id\tX\nfirst\t4\nsecond\tNA\n');
  const [head, first, second] = cellsOf(file);
  assert.equal(file.name, 'new-predictions.csv');
  assert.equal(head.at(-1), 'y 95% prediction upper');
  // At the mean of x, with s² = 0.9 / 3 and t(0.975, 3) from a table.
  const [confidence, prediction] = [1 / 5, 6 / 5].map(
    (share) => 3.182446305 * Math.sqrt(0.3 * share),
  );
  assertClose(first.slice(2).map(Number), [
    5,
    5 - confidence,
    5 + confidence,
    5 - prediction,
    5 + prediction,
  ]);
  assert.equal(second.join(), 'second,,,,,,');
  await page.getByText('No prediction for 1 row').waitFor();

  await change(page, { fitOptions: { ridge: 1 } });
  assert.deepEqual(cellsOf(await predictFor(page, 'x,z\n4,1\n'))[0], ['x', 'z', 'predicted y']);
  await page.getByText('There are no intervals').waitFor();
  await choose(page, 'speed,z\n4,1\n');
  await page.getByText('Could not make new-predictions.csv. The data has no column “x”').waitFor();
});

test('a second file is read with the sentinels and names of the first', async (t) => {
  const page = await openPanel(t, LINE, 'y ~ x');
  await page.locator('leastwise-lab').evaluate(async ({ lab }) => {
    await lab.reread({ options: { missing: [-999] } });
    lab.edit({ names: { 0: 'dose' } }, { formula: 'y ~ dose' });
  });
  const [, known, unknown] = cellsOf(await predictFor(page, 'x,z\n2,1\n-999,1\n'));
  assertClose(Number(known[2]), 3.1);
  assert.equal(unknown[2], '');
});

test('a saved model opens without data, predicts, and is scored on data that has its columns', async (t) => {
  const { name, bytes } = await press(await openPanel(t, LINE, 'y ~ x'), 'Model as JSON');
  assert.equal(name, 'my-data-model.json');
  const page = await openHost(t, `${SCRIPT}<leastwise-lab></leastwise-lab>`);
  await page.locator('input[type=file]').setInputFiles({ name, mimeType: '', buffer: bytes });
  const panel = page.getByRole('region', { name: 'Saved model' });
  assert.match(await panel.getByRole('row', { name: /^x/ }).innerText(), /0\.95/);
  await panel.getByLabel('Value of x').fill('2');
  await page.keyboard.press('Enter');
  await panel.getByText('y ≈ 3.1.').waitFor();
  assertClose(Number(cellsOf(await predictFor(page, 'x,z\n10,0\n'))[1][2]), 10.7);

  await upload(page, 'other.csv', 'x,y\n0,2.2\n10,7.7\n20,20.2\n');
  await panel.getByRole('row', { name: 'MSE 0.18 3.333', exact: true }).waitFor();
  const { Fit } = (await drawn(page)).series;
  assertClose([Fit[0].y, Fit.at(-1).y], [1.2, 8.8]);
  await assertAccessible(page);
  await upload(page, 'unrelated.csv', 'p,q\n1,2\n2,3\n3,5\n');
  await panel.getByText('It cannot be scored on the open data. The data has no column').waitFor();
  await panel.getByRole('button', { name: 'Close the saved model' }).click();
  await panel.waitFor({ state: 'detached' });
});

test('a damaged model gets a message, and the data stays', async (t) => {
  const page = await openPanel(t, LINE, 'y ~ x');
  const json = String((await press(page, 'Model as JSON')).bytes);
  const damaged = {
    'not valid JSON': json.slice(0, 200),
    'was edited': JSON.stringify({ ...JSON.parse(json), coefficients: [0, 1] }),
    'newer Leastwise': JSON.stringify({ ...JSON.parse(json), version: 99 }),
  };
  for (const [message, content] of Object.entries(damaged)) {
    await upload(page, 'model.json', content);
    await page.getByRole('alert').filter({ hasText: message }).waitFor();
  }
  assertClose((await lastFit(page)).coefficients, [1.2, 0.95]);
  await page.locator('leastwise-lab').evaluate(({ lab }) => lab.configure('saved', { json: '7' }));
  await page.getByText('not a model saved by Leastwise').waitFor();
});

test('the code reads the file itself until it is edited, and then a clean copy', async (t) => {
  const page = await openPanel(t, LINE, 'y ~ x', {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await page.getByLabel('Python code').filter({ hasText: '"My data.csv"' }).waitFor();
  await page.getByRole('button', { name: 'R', exact: true }).click();
  const code = page.getByLabel('R code').filter({ hasText: 'lm(y ~ x, data)' });
  const text = await code.textContent();
  await page.getByRole('button', { name: 'Copy code' }).click();
  await page.getByText('Copied.').waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), text);
  const script = await press(page, 'Save code');
  assert.deepEqual([script.name, String(script.bytes)], ['my-data-fit.R', text]);

  await change(page, {
    edits: { names: {}, cells: [{ row: 0, column: 1, value: 7 }], added: 0, excluded: [1] },
  });
  await code.filter({ hasText: '"my-data-clean.csv"' }).waitFor();
  assert.deepEqual(linesOf(await press(page, 'Save my-data-clean.csv')), [
    'x,y',
    '0,7',
    '4,4.5',
    '6,7.5',
    '8,8.5',
  ]);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    await assertAccessible(page);
  }
});
