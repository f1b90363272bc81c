import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  button,
  chart,
  embed,
  enter,
  NAMES,
  numbers,
  PEOPLE,
  ROWS,
  scaled,
  stepBox,
  stored,
  textOf,
  toNumber,
  verdict,
} from './descent.js';
import {
  assertAccessible,
  assertClose,
  controlsShown,
  drawn,
  openPage,
  pixelAt,
  setFormula,
  settled,
  useTool,
} from './page.js';

const { fits, descents } = JSON.parse(readFileSync('tests/node/fixtures/lessons.json', 'utf8'));
const [UNSCALED, SCALED, CUBIC] = descents;
const EXACT = fits.find(({ formula }) => formula === SCALED.formula);
// y = 1 + 2x, but for the last row.
const OUTLIER = 'x,y\n1,3\n2,5\n3,7\n4,9\n5,21\n';
// Numbers are shown to five digits.
const SHOWN = 1e-4;

async function assertLesson(page, lesson) {
  await enter(page, 'Learning rate', lesson.options.learningRate);
  await enter(page, 'Go to step', lesson.steps);
  const shown = await numbers(page);
  assertClose(shown.weights, lesson.weights, SHOWN);
  assertClose(shown.gradient, lesson.gradient, SHOWN);
  assertClose(shown.loss, lesson.loss, SHOWN);
  assertClose(shown.condition, lesson.conditionNumber, 0.005);
  const marks = (await textOf(page, '.marks')).match(/[\d.]+/g).map(Number);
  assertClose([marks[0] / lesson.bestRate, marks[1] / lesson.maxStableRate], [1, 1], 0.002);
  return shown;
}

test('the life-span lesson, from the table to the cubic', async (t) => {
  const page = await openPage(t);
  await page.getByLabel('Examples').selectOption('Life span');
  await page.getByRole('tab', { name: 'Descent' }).click();
  assert.match(await verdict(page), /^Ready/);

  await button(page, 'None').click();
  await enter(page, 'Learning rate', 0.001);
  assert.equal(
    await verdict(page),
    'Diverging: 0.001 is above 0.000591, the largest stable rate for this data. Lower it, or scale the features.',
  );
  const crawling = await assertLesson(page, UNSCALED);
  assertClose(crawling.bottom, EXACT.coefficients, SHOWN);
  const left = UNSCALED.weights.map((weight, j) => weight - EXACT.coefficients[j]);
  assertClose(crawling.distance, Math.hypot(...left), 0.005);
  assert.match(await verdict(page), /^Crawling: the valley is 152 times as long as it is wide/);
  await button(page, 'Pin this run').click();

  await button(page, 'Scale them').click();
  assert.match(await verdict(page), /^Converged/);
  const near = await assertLesson(page, SCALED);
  assertClose(near.exact, EXACT.coefficients, SHOWN);
  assert.ok(near.steps < crawling.steps / 1000);
  const { series } = await drawn(page, chart(page, 'loss'));
  assertClose(series['rate 0.1, range scaling'][100].y, SCALED.loss);
  const pinned = series['pinned: rate 0.0001, unscaled'];
  assert.ok(pinned.findLast(({ x }) => x <= UNSCALED.steps).y >= UNSCALED.loss);
  assert.ok(pinned.find(({ x }) => x > UNSCALED.steps).y < UNSCALED.loss);

  const person = Object.entries(EXACT.predict.row);
  for (const [name, value] of person) {
    const input = page.locator('.inputs').getByLabel(name);
    const isMenu = await input.evaluate(({ localName }) => localName === 'select');
    await (isMenu ? input.selectOption({ label: String(value) }) : input.fill(String(value)));
  }
  const inputs = [1, ...person.map(([name, value]) => scaled(name, value))];
  const age = inputs.reduce((sum, value, j) => sum + value * SCALED.weights[j], 0);
  assertClose(toNumber(await textOf(page, '.answer b')), age, SHOWN);
  const fromOriginal = person.map(([, value], j) => value * near.original[j + 1]);
  assertClose(
    fromOriginal.reduce((a, b) => a + b, near.original[0]),
    age,
    SHOWN,
  );
  assert.match(await textOf(page, '.worked'), /is_male = −0.5667.*The exact fit gives 80.651/);

  await useTool(page, 'Show scaled columns');
  assertClose(
    (await page.locator('td.scaled').allTextContents()).slice(0, 30).map(toNumber),
    ROWS.slice(0, 10).flatMap((row) =>
      person.map(([name]) => scaled(name, Number(row[NAMES.indexOf(name)]))),
    ),
    SHOWN,
  );

  await page.getByLabel('Start', { exact: true }).selectOption('Random');
  await button(page, 'Reset').click();
  const first = (await numbers(page)).weights;
  await button(page, 'Draw again').click();
  assert.notDeepEqual((await numbers(page)).weights, first);
  await page.getByLabel('History').press('End');
  assert.match(await verdict(page), /^Converged/);
  assertClose((await numbers(page)).original, EXACT.coefficients, SHOWN);
  assertClose(toNumber(await textOf(page, '.answer b')), EXACT.predict.value, SHOWN);

  await page.getByLabel('Start', { exact: true }).selectOption('Zeros');
  await setFormula(page, CUBIC.formula);
  await assertLesson(page, CUBIC);
  for (const { x, y } of (await drawn(page, chart(page, 'curve'))).series.Descent) {
    const powers = CUBIC.weights.map((weight, power) => weight * scaled('bmi', x) ** power);
    assertClose(
      y,
      powers.reduce((a, b) => a + b),
    );
  }
});

test('it plays, pauses, steps and scrubs, and stops at the end', async (t) => {
  const page = await embed(t, 'formula="y ~ x" scaling="standard" learning-rate="0.4"', OUTLIER);
  // Each step closes 80% of the way to the mean of y, 9.
  await button(page, 'Step').click();
  await button(page, 'Step').click();
  assertClose((await numbers(page)).weights[0], 9 * 0.96, SHOWN);
  await page.getByLabel('History').press('ArrowLeft');
  assertClose((await numbers(page)).weights[0], 9 * 0.8, SHOWN);
  await button(page, 'Play').click();
  await page.getByText('Converged:', { exact: true }).waitFor();
  await button(page, 'Play').waitFor();
  const { steps, original } = await numbers(page);
  assert.equal((await stored(page)).descent.steps, steps);
  assertClose(original, [-3, 4], SHOWN);

  await enter(page, 'Learning rate', 1e-7);
  await button(page, 'Reset').click();
  await button(page, 'Play').click();
  await page.getByRole('heading', { name: /Weights after [2-9]/ }).waitFor();
  await button(page, 'Pause').click();
  await settled(page);
  assert.equal(String((await stored(page)).descent.steps), await stepBox(page).inputValue());
});

test('playing ends when the view is out of sight or removed', async (t) => {
  const page = await embed(t, 'formula="y ~ x" learning-rate="1e-7"', OUTLIER);
  const element = await page.locator('leastwise-lab').elementHandle();
  await button(page, 'Play').click();
  await element.evaluate((lab) => lab.style.setProperty('margin-top', '500vh'));
  await button(page, 'Play').waitFor();
  await button(page, 'Play').click();
  await page.getByRole('heading', { name: /Weights after [2-9]/ }).waitFor();
  const frames = await element.evaluate(async (lab) => {
    const request = window.requestAnimationFrame;
    const wait = async () => {
      for (let i = 0; i < 5; i++) await new Promise(request);
    };
    let count = 0;
    lab.remove();
    await wait();
    window.requestAnimationFrame = () => count++;
    await wait();
    return count;
  });
  assert.equal(frames, 0);
});

test('with reduced motion the curve stands only at whole steps', async (t) => {
  const attributes = 'formula="y ~ 1" learning-rate="0.25"';
  const page = await embed(t, attributes, OUTLIER, { reducedMotion: 'reduce' });
  await button(page, 'Play').click();
  const heights = await chart(page, 'curve').evaluate(async (element) => {
    const seen = new Set();
    while (seen.size < 3) {
      await new Promise(requestAnimationFrame);
      seen.add(element.spec.series.at(-1).y[0]);
    }
    return [...seen];
  });
  // Each step halves the way to 9.
  const steps = heights.map((height) => -Math.log2(1 - height / 9));
  assertClose(steps, steps.map(Math.round), 1e-3);
});

test('the contours have equal axes, and a click or Enter starts there', async (t) => {
  const page = await embed(t, 'formula="y ~ x" scaling="standard"', OUTLIER);
  const contours = chart(page, 'contours');
  const [origin, corner] = [
    await pixelAt(page, 0, 0, contours),
    await pixelAt(page, 5, 5, contours),
  ];
  assertClose((corner[0] - origin[0]) / (origin[1] - corner[1]), 1, 0.02);
  assertClose((await numbers(page)).condition, 1);
  await page.mouse.click(...(await pixelAt(page, 2, 6, contours)));
  assertClose((await numbers(page)).weights, [2, 6], 0.05);
  await contours.getByRole('application').press('ArrowDown');
  await page.keyboard.press('Enter');
  const { weights } = await numbers(page);
  assert.ok(Math.abs(weights[0] - 2) > 1);
  assertClose((await stored(page)).descent.start, weights, SHOWN);
  await button(page, 'None').click();
  assert.deepEqual((await numbers(page)).weights, [0, 0]);
});

test('the axes stay equal at any width', async (t) => {
  const data = readFileSync('web/site/examples/heart-rate.csv', 'utf8');
  const page = await embed(t, 'formula="heartrate ~ speed" scaling="none"', data);
  for (const width of [1280, 750, 400]) {
    await page.setViewportSize({ width, height: 800 });
    const at = (weight) => pixelAt(page, weight, weight, chart(page, 'contours'));
    const [origin, corner] = [await at(0), await at(10)];
    assertClose((corner[0] - origin[0]) / (origin[1] - corner[1]), 1);
  }
});

test('any two weights can be drawn, and one alone as a parabola', async (t) => {
  const page = await embed(t, `formula="${SCALED.formula}" scaling="none"`);
  await page.getByLabel('Weight across').selectOption('bmi');
  const { x, y, series } = await drawn(page, chart(page, 'contours'));
  assert.deepEqual([x.label, y.label], ['Weight of bmi', 'Weight of cigarettes']);
  assertClose(Object.values(series.Minimum[0]), [EXACT.coefficients[2], EXACT.coefficients[1]]);
  await setFormula(page, 'age ~ 0 + bmi');
  const [age, bmi] = ['age', 'bmi'].map((name) => NAMES.indexOf(name));
  for (const point of (await drawn(page, chart(page, 'contours'))).series.Loss) {
    const squares = ROWS.map((row) => (row[age] - point.x * row[bmi]) ** 2);
    assertClose(point.y, squares.reduce((a, b) => a + b) / ROWS.length);
  }
});

test('the stored settings give the same picture again', async (t) => {
  const page = await embed(t, `formula="${SCALED.formula}" start="random" seed="7"`);
  await page.getByLabel('Method').selectOption('Momentum');
  await enter(page, 'Batch size', 4);
  await enter(page, 'Go to step', 5000);
  await enter(page, 'Go to step', 333);
  const settings = JSON.stringify(await stored(page));
  const again = await embed(t, `formula="${SCALED.formula}" settings='${settings}'`);
  assert.equal(await stepBox(again).inputValue(), '333');
  assert.deepEqual(await numbers(again), await numbers(page));
});

test('the sentence names what goes wrong, and its remedy works', async (t) => {
  const page = await embed(t, 'formula="y ~ x" scaling="standard" steps="3"', OUTLIER);
  // Both curvatures are 2, so plain descent is stable below 1, and momentum below 1.9.
  for (const [method, rate, sentence] of [
    ['Plain', 0.9, /^Zigzagging/],
    ['Plain', 1, /^Bouncing/],
    ['Plain', 1.001, /^Diverging: 1.001 is above 0.999,/],
    ['Momentum', 1.8, /^Descending/],
    ['Momentum', 2, /^Diverging: 2 is above 1.89,/],
  ]) {
    await page.getByLabel('Method').selectOption(method);
    await enter(page, 'Learning rate', rate);
    assert.match(await verdict(page), sentence);
  }
  await button(page, 'Use a safe rate').click();
  await settled(page);
  await page.getByLabel('History').press('End');
  assert.match(await verdict(page), /^Converged/);
  await page.getByLabel('Method').selectOption('Plain');
  await enter(page, 'Batch size', 1);
  await enter(page, 'Learning rate', 0.05);
  await enter(page, 'Go to step', 0);
  assert.match(await verdict(page), /^Ready/);
  await enter(page, 'Go to step', 50_000);
  assert.match(await verdict(page), /^Jittering/);
});

test('a rate that is being typed is not overwritten by the automatic one', async (t) => {
  const page = await embed(t, 'formula="y ~ x"', OUTLIER);
  const box = page.getByRole('textbox', { name: 'Learning rate' });
  await box.focus();
  await box.selectText();
  await page.locator('leastwise-lab').evaluate((lab) => lab.setAttribute('scaling', 'none'));
  await settled(page);
  await page.keyboard.type('0.0');
  await page.locator('leastwise-lab').evaluate((lab) => lab.setAttribute('scaling', 'standard'));
  await settled(page);
  await page.keyboard.type('1\n');
  assert.equal((await stored(page)).descent.learningRate, 0.01);
  await enter(page, 'Learning rate', -1);
  assert.match(await page.getByRole('alert').innerText(), /above 0/);
  assert.equal((await stored(page)).descent.learningRate, 0.01);
  await enter(page, 'Learning rate', '0,05');
  assert.equal((await stored(page)).descent.learningRate, 0.05);
  assert.equal(await page.getByRole('alert').count(), 0);
});

test('the loss chart names each run truly, and draws a pinned one from its step 0', async (t) => {
  const settings = `settings='{"descent":{"pinned":{"learningRate":30}}}'`;
  const page = await embed(t, `formula="y ~ x" batch-size="8" ${settings}`, OUTLIER);
  const { series, y } = await drawn(page, chart(page, 'loss'));
  assert.deepEqual(Object.keys(series), [
    'rate 0.5, range scaling',
    'pinned: rate 30, range scaling',
  ]);
  // From zeros the loss is the mean of y², and the first step already throws it up.
  const [start] = series['pinned: rate 30, range scaling'];
  assertClose(start.y, 121);
  assert.ok(start.x > 0 && y.max > 100 * start.y);
  await enter(page, 'Batch size', 4);
  await page.getByText(/^.rate falling from .*, batch 4$/).waitFor();
});

test('the limit that is shown is a stable rate', async (t) => {
  const page = await embed(t, `formula="${SCALED.formula}"`);
  for (const scaling of ['None', 'Range', 'Standard']) {
    await button(page, scaling).click();
    await enter(page, 'Learning rate', 99);
    const limits = [await verdict(page), await textOf(page, '.limit')];
    for (const text of limits) {
      await enter(page, 'Learning rate', text.match(/(above|limit) ([\d.]+)/)[2]);
      assert.ok((await numbers(page)).steps < 1e9);
    }
  }
});

test('a time as the response is predicted as one', async (t) => {
  const data = 'day,sunrise\n1,06:00:00\n2,06:04:00\n3,06:08:00\n';
  const page = await embed(t, 'formula="sunrise ~ day" predict="day=4"', data);
  assert.match(await textOf(page, '.worked'), /The exact fit gives 6:12\./);
  await page.getByText('Loss (MSE in days²)').waitFor();
});

test('a bare figure shows the finished run, on the rows that are fitted', async (t) => {
  const page = await embed(t, `formula="y ~ x" controls="" edits='{"excluded":[4]}'`, OUTLIER);
  assert.match(await verdict(page), /^Converged after \d+ steps/);
  assert.deepEqual(await controlsShown(page), []);
  for (const { x, y } of (await drawn(page, chart(page, 'curve'))).series.Descent)
    assertClose(y, 1 + 2 * x, 1e-6);
});

test('a lasso or a curve is named, with a way on', async (t) => {
  for (const [attributes, remedy] of [
    ['formula="y ~ x" lasso="1"', 'Fit without the lasso'],
    ['formula="y ~ a * exp(b * x)" curve', 'Use a linear formula'],
  ]) {
    const page = await embed(t, attributes, OUTLIER);
    assert.match(await textOf(page, '.run .notice'), /lasso penalty|is a curve/);
    await button(page, remedy).click();
    assertClose((await numbers(page)).exact, [-3, 4], SHOWN);
  }
});

test('bad settings and bad inputs leave the picture standing', async (t) => {
  const descent = {
    steps: 'x',
    axes: [{ toString: 0 }],
    pinned: 3,
    start: [1, 2, 3],
    method: {},
    batchSize: -1,
  };
  const settings = JSON.stringify({ descent });
  const page = await embed(t, `formula="y ~ log(x)" settings='${settings}'`, OUTLIER);
  await page.locator('.inputs input').fill('-1');
  assert.match(await textOf(page, '.outcome .notice'), /log/);
  await page.getByLabel('Formula').fill('y ~ log(');
  assert.match(await verdict(page), /^Ready/);
  await setFormula(page, 'y ~ x');
  await enter(page, 'Learning rate', 1e300);
  await enter(page, 'Learning rate', -1);
  await enter(page, 'Go to step', 1e8);
  assert.match(await verdict(page), /^Diverging: 1e300/);
  assert.deepEqual((await numbers(page)).weights, [0, 0]);
});

test('without the edit control the table can be read but not changed', async (t) => {
  const page = await embed(t, 'formula="y ~ x" controls="table" panels="table"', OUTLIER);
  const grid = page.locator('leastwise-grid');
  await grid.getByLabel('x, row 1').press('ArrowRight');
  assert.equal(await grid.locator('input:focus').inputValue(), '3');
  assert.equal(await grid.locator('input:read-write, [type=checkbox]:enabled').count(), 0);
  assert.equal(await grid.getByLabel('new row').count(), 0);
});

test('it is accessible in both themes, and fits a phone', async (t) => {
  const settings = `settings='{"table":{"scaled":true},"descent":{"pinned":{}}}'`;
  for (const [colorScheme, width, rate] of [
    ['light', 1280, 2],
    ['dark', 320, 0.001],
  ]) {
    const attributes = `formula="${SCALED.formula}" panels="table maths" learning-rate="${rate}" ${settings}`;
    const page = await embed(t, attributes, PEOPLE, {
      colorScheme,
      viewport: { width, height: 700 },
    });
    await assertAccessible(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  }
});
