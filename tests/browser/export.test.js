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
const edit = (page, edits) =>
  page.locator('leastwise-lab').evaluate(({ lab }, edits) => lab.edit(edits), edits);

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

test('every row comes with its prediction, its residual and its role', async (t) => {
  const page = await openPanel(t, `${LINE}10,\n,3\n12,100\n`, 'y ~ x');
  await edit(page, { excluded: [7] });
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
  assert.equal(second.join(), 'second,NA,,,,,');
  await page.getByText('No prediction for 1 row').waitFor();

  await change(page, { fitOptions: { ridge: 1 } });
  assert.deepEqual(cellsOf(await predictFor(page, 'x,z\n4,1\n'))[0], ['x', 'z', 'predicted y']);
  await page.getByText('There are no intervals').waitFor();
  await choose(page, 'speed,z\n4,1\n');
  await page.getByText('Could not make new-predictions.csv. The data has no column “x”').waitFor();
});

test('a question about a second file has buttons, and what was made goes with its cause', async (t) => {
  const page = await openPanel(t, 'day,y\n2024-01-01,0\n2024-01-02,1\n2024-01-04,3\n', 'y ~ day');
  const outcome = page.locator('leastwise-export .outcome');
  await choose(page, 'day\n02/01/2024\n03/01/2024\n');
  await outcome.getByText('could be day first or month first').waitFor();
  assert.doesNotMatch(await outcome.innerText(), /option/);
  const [, first] = cellsOf(await press(page, 'Month first'));
  assertClose(Number(first[1]), 31);
  await outcome.getByText('Made new-predictions.csv').waitFor();
  await outcome.getByText('2 rows lie far outside the range of day').waitFor();
  await setFormula(page, 'y ~ 1');
  assert.equal(await outcome.innerText(), '');
});

for (const [sandbox, sentence] of [
  ['allow-scripts allow-same-origin', 'was not saved'],
  ['allow-scripts', 'is not among your downloads'],
]) {
  test(`a download in a sandbox with ${sandbox} is not reported as made`, async (t) => {
    const inner = `<!doctype html>${SCRIPT}<leastwise-lab data="${LINE}"></leastwise-lab>`;
    const body = `<iframe sandbox="${sandbox}" src="/inner" width="900" height="700"></iframe>`;
    const page = await openHost(t, body, { files: { '/inner': inner }, expected: /sandbox/ });
    const frame = page.frameLocator('iframe');
    await frame.getByText('Take it away').click();
    await frame.getByRole('button', { name: 'Model as JSON' }).click();
    await frame.getByText(sentence).waitFor();
    assert.equal(await frame.getByText('Made ').count(), 0);
    assertClose(
      JSON.parse(await frame.getByLabel('data-model.json').inputValue()).coefficients,
      [1.2, 0.95],
    );
  });
}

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

  await edit(page, {
    names: {},
    cells: [{ row: 0, column: 1, value: 7 }],
    added: 0,
    excluded: [1],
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
