import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertClose, lastFit, openHost, SCRIPT, settled, upload } from './page.js';

const LINE = 'x,y\n1,3\n2,5\n3,7\n4,9\n';

async function openLab(t, attributes, csv = LINE) {
  const tag = `<leastwise-lab ${attributes}><script type="text/csv">${csv}</script></leastwise-lab>`;
  const page = await openHost(t, SCRIPT + tag);
  await settled(page);
  const element = page.locator('leastwise-lab');
  const state = async () => {
    await settled(page);
    return element.evaluate(({ lab }) => lab.document);
  };
  const assign = (properties) =>
    element.evaluate((lab, own) => void Object.assign(lab, own), properties);
  return { page, element, state, assign };
}

test('attributes reach the state, and typed properties mirror them both ways', async (t) => {
  const { element, state, assign } = await openLab(
    t,
    'learning-rate="1e-2" scaling="none" start="1, 2" steps="40" seed="7" ridge="0.5" show="bands"',
  );
  const { settings, fitOptions } = await state();
  assert.deepEqual(settings.descent, {
    learningRate: 0.01,
    scaling: 'none',
    steps: 40,
    start: [1, 2],
  });
  assert.deepEqual([settings.random, settings.fit], [{ seed: 7 }, { bands: true }]);
  assert.deepEqual(fitOptions, { ridge: 0.5, seed: 7 });
  assert.deepEqual(await element.evaluate((lab) => [lab.learningRate, lab.start]), [0.01, [1, 2]]);

  await assign({ batchSize: 2, start: [3, 4], ridge: null, show: null });
  const after = await state();
  assert.equal(await element.getAttribute('batch-size'), '2');
  assert.equal(await element.getAttribute('start'), '3 4');
  assert.equal(await element.getAttribute('ridge'), null);
  assert.deepEqual([after.fitOptions, after.settings.fit], [{ seed: 7 }, {}]);
});

test("a changed attribute leaves the reader's other choices alone", async (t) => {
  const { page, state, assign } = await openLab(t, 'formula="y ~ x"');
  await page.getByLabel('Formula').fill('y ~ 0 + x');
  await assign({ theme: 'dark', method: 'adam' });
  assert.equal((await state()).formula, 'y ~ 0 + x');
});

test('a bad value is named and ignored until it is mended', async (t) => {
  const bad = {
    'learning-rate': 'fast',
    views: 'fit descnt',
    controls: 'modle',
    theme: 'pink',
    test: '25',
    seed: '',
    start: 'a=1 2',
    'read-options': '{header: no}',
    edits: '{"cells": 3}',
    settings: '{"fit": 1}',
  };
  const attributes = Object.entries(bad).map(([name, value]) => `${name}='${value}'`);
  const { page, assign } = await openLab(t, attributes.join(' '));
  const alerts = await page.getByRole('alert').allInnerTexts();
  assert.deepEqual(alerts.map((text) => text.split('=')[0]).sort(), Object.keys(bad).sort());
  assert.ok(alerts.includes('learning-rate="fast" is ignored. It must be a number above 0.'));
  assertClose((await lastFit(page)).coefficients, [1, 2]);
  await assign({ learningRate: 0.1 });
  assert.equal(await page.getByText('learning-rate=').count(), 0);
});

test("read options and edits apply to the page's data, and not to the reader's", async (t) => {
  const { page, assign } = await openLab(
    t,
    `formula="y ~ x" delimiter="|" missing="77 ?" edits='{"excluded": [0]}'`,
    'x|y\n0|50\n1|3\n2|77\n3|7\n4|?\n5|11\n',
  );
  assertClose((await lastFit(page)).coefficients, [1, 2]);
  await assign({ missing: '?' });
  assert.equal((await lastFit(page)).metrics.n, 4);
  await upload(page, 'own.csv', 'x,y\n1,4\n2,7\n3,10\n');
  assertClose((await lastFit(page)).coefficients, [1, 3]);
});

test("the page's model outlasts the reader's data wherever it suits", async (t) => {
  const { page, state } = await openLab(t, 'formula="y ~ x^2" lasso="0.001" method="adam"');
  await upload(page, 'same.csv', 'y,x\n1,1\n4,2\n9,3\n');
  assert.equal((await lastFit(page)).formula, 'y ~ x^2');
  await upload(page, 'other.csv', 'a,b\n1,1\n2,4\n3,9\n');
  const { formula, fitOptions, settings } = await state();
  assert.deepEqual(
    [formula, fitOptions, settings.descent.method],
    ['b ~ a', { lasso: 0.001 }, 'adam'],
  );
});

test('data is live, as a property and inside the element', async (t) => {
  const { page, element, assign } = await openLab(t, 'formula="y ~ x"');
  await element.evaluate((lab) => {
    lab.firstChild.textContent = 'x,y\n0,5\n1,6\n2,7\n';
  });
  assertClose((await lastFit(page)).coefficients, [5, 1]);
  await assign({ data: 'x,y\n0,2\n1,6\n2,10\n' });
  assertClose((await lastFit(page)).coefficients, [2, 4]);
});

test('views and controls choose what is shown', async (t) => {
  const { page, assign } = await openLab(t, 'views="descent fit" view="fit" controls="table"');
  assert.deepEqual(await page.getByRole('tab').allInnerTexts(), ['Descent', 'Fit']);
  assert.equal(await page.getByRole('tab', { selected: true }).innerText(), 'Fit');
  const shown = () =>
    Promise.all(['Open file', 'Data table'].map((text) => page.getByText(text).count()));
  assert.deepEqual(await shown(), [0, 1]);
  await assign({ controls: 'data' });
  assert.deepEqual(await shown(), [1, 0]);
});

test('the manual and the types name every attribute', async (t) => {
  const { element } = await openLab(t, '');
  const names = await element.evaluate((lab) => lab.constructor.observedAttributes);
  const manual = readFileSync('web/docs/embedding.md', 'utf8');
  const types = readFileSync('web/dist/leastwise-lab.d.ts', 'utf8');
  const property = (name) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
  assert.ok(names.includes('learning-rate'));
  const lacking = (name) =>
    !manual.includes(`\`${name}\``) || !types.includes(` ${property(name)}?:`);
  assert.deepEqual(names.filter(lacking), []);
});
