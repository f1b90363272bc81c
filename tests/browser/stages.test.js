// The Fit view's other charts: 3-D, effects, predicted against actual, and “Guess first”.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  assertAccessible,
  assertClose,
  drawn,
  openPage,
  pixelAt,
  setFormula,
  settled,
  upload,
} from './page.js';

const LIFE_SPAN = readFileSync('tests/node/fixtures/life-span.csv');
// y is 1 + 2a − 3b, and 10 more in group q.
const PLANES = 'a,b,g,y\n0,0,p,1\n4,0,p,9\n0,2,p,-5\n3,1,p,4\n1,0,q,13\n4,2,q,13\n2,1,q,12\n';
// Least squares gives y = 1.2 + 0.95x, with an MSE of 0.18.
const LINE = 'x,y\n0,1\n2,3.5\n4,4.5\n6,7.5\n8,8.5\n';

async function openChart(t, chart, content, formula, options) {
  const page = await openPage(t, options);
  await upload(page, 'data.csv', content);
  await setFormula(page, formula);
  await page.getByLabel('Chart', { exact: true }).selectOption({ label: chart });
  await settled(page);
  return page;
}

const settings = (page, name) =>
  page.locator('leastwise-lab').evaluate(({ lab }, name) => lab.document.settings[name], name);
const picture = async (page) => {
  await settled(page);
  return page.locator('leastwise-chart canvas').evaluate((canvas) => canvas.toDataURL());
};

test('the life-span data opens in 3-D, which turns by mouse, keys and buttons', async (t) => {
  const page = await openPage(t);
  await upload(page, 'life-span.csv', LIFE_SPAN);
  await setFormula(page, 'age ~ cigarettes + bmi + is_male');
  const scene = page.getByRole('application', {
    name: /age against cigarettes and bmi in 3-D, 30 points/,
  });
  assert.match(
    await page.getByRole('list', { name: 'Legend' }).innerText(),
    /is_male = 0.*is_male = 1/s,
  );
  const home = await picture(page);

  const { x, y } = await scene.boundingBox();
  await page.mouse.move(x + 200, y + 100);
  await page.mouse.down();
  await page.mouse.move(x + 300, y + 120, { steps: 3 });
  assert.notEqual(await picture(page), home);
  await page.mouse.up();
  assert.deepEqual(await settings(page, 'space'), { turn: 45, tilt: 29 });
  await scene.press('ArrowLeft');
  await page.getByRole('button', { name: 'Tilt down' }).click();
  assert.deepEqual(await settings(page, 'space'), { turn: 35, tilt: 34 });
  await page.getByRole('button', { name: 'Reset view' }).click();
  assert.equal(await picture(page), home);

  await scene.press('Shift+ArrowRight');
  await page
    .getByText(/Row \d+, is_male = \d: cigarettes \d+, bmi [\d.]+, age [\d.]+, fitted [\d.]+/)
    .waitFor();
  await page.getByRole('button', { name: 'Numbers' }).click();
  assert.match(
    await page.getByRole('row', { name: /^Row 1,/ }).innerText(),
    /is_male = 1\s+24\s+44.4\s+43.4/,
  );
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    await assertAccessible(page);
  }
});

async function swipe(page, [left, top], [dx, dy]) {
  const session = await page.context().newCDPSession(page);
  for (const [type, share] of [
    ['touchStart', 0],
    ['touchMove', 0.5],
    ['touchMove', 1],
    ['touchEnd'],
  ]) {
    const touchPoints = share === undefined ? [] : [{ x: left + share * dx, y: top + share * dy }];
    await session.send('Input.dispatchTouchEvent', { type, touchPoints });
    await settled(page);
  }
}

test('a finger turns the 3-D chart, and moves a handle of a guess', async (t) => {
  const page = await openChart(t, '3-D', PLANES, 'y ~ a + b + g', { hasTouch: true });
  const { x, y } = await page.getByRole('application').boundingBox();
  await swipe(page, [x + 100, y + 100], [100, 0]);
  assertClose((await settings(page, 'space')).turn, 45, 0.02);

  await setFormula(page, 'y ~ a');
  await page.getByLabel('Chart', { exact: true }).selectOption({ label: 'Guess first' });
  const [, handle] = (await drawn(page)).series.Handle;
  const [from, to] = [await pixelAt(page, handle.x, handle.y), await pixelAt(page, handle.x, 12)];
  await swipe(page, from, [0, to[1] - from[1]]);
  assertClose((await drawn(page)).series.Handle[1].y, 12, 0.02);
});

test('an effect is drawn with the other predictors where the user holds them', async (t) => {
  const page = await openChart(t, 'Effects', PLANES, 'y ~ a + b + g');
  await page.getByLabel('Value of b').fill('2');
  await page.getByLabel('Hold g at').focus();
  await page.getByLabel('Hold g at').selectOption({ label: 'q' });
  await page.getByLabel('Hold a at').fill('1');
  const { series } = await drawn(page);
  assertClose(
    series.Fit.map(({ y }) => y),
    series.Fit.map(({ x }) => 5 + 2 * x),
  );
  assertClose(
    series['Partial residual'].map(({ y }) => y),
    [5, 13, 5, 11, 7, 13, 9],
  );
  await page.getByText('At these values, y ≈ 7.').waitFor();
  await page.getByLabel('Value of a').fill('50');
  await page.keyboard.press('Enter');
  await page.getByText('y ≈ 105. This is extrapolation.').waitFor();
  await assertAccessible(page);
});

test('many effects come six at a time', async (t) => {
  const rows = Array.from({ length: 20 }, (_, i) =>
    Array.from({ length: 9 }, (_, j) => Math.sin((i + 1) * (j + 1) ** 2)),
  );
  const page = await openChart(t, 'Effects', `y,a,b,c,d,f,g,h,k\n${rows.join('\n')}`, 'y ~ .');
  assert.equal(await page.locator('leastwise-chart').count(), 6);
  await page.getByLabel('Predictors shown').selectOption({ label: 'h … k' });
  assert.equal((await drawn(page)).x.label, 'h');
});

test('predicted against actual works for a response that is no column', async (t) => {
  const page = await openChart(t, 'Predicted', LINE, 'y ~ x');
  assertClose(
    (await drawn(page)).series.Data.flatMap(({ x, y }) => [x, y]),
    [1, 1.2, 3.5, 3.1, 4.5, 5, 7.5, 6.9, 8.5, 8.8],
  );
  await assertAccessible(page);
  await setFormula(page, 'x * y ~ 1');
  assertClose(
    (await drawn(page)).series.Data.flatMap(({ x, y }) => [x, y]),
    [0, 27.6, 7, 27.6, 18, 27.6, 45, 27.6, 68, 27.6],
  );
});

test('a guess is scored, and nothing tells the answer until it is revealed', async (t) => {
  const page = await openChart(t, 'Guess first', LINE, 'y ~ x');
  await page.getByText('Take it away').click();
  const told = async () => {
    await settled(page);
    return page.getByText(/0\.95|0\.18|0\.4243/).count();
  };
  assert.equal(await told(), 0);
  assert.equal((await drawn(page)).series['Best line'], undefined);

  // The handles stand at x = 1 and 7, so this is y = 1 + x: it misses four rows by a half.
  await page.getByLabel('Left handle').fill('2');
  await page.getByLabel('Right handle').fill('8');
  await page.getByText('Your MSE 0.2', { exact: true }).waitFor();
  await assertAccessible(page);

  await page.getByRole('application').scrollIntoViewIfNeeded();
  await page.mouse.move(...(await pixelAt(page, 7, 8)));
  await page.mouse.down();
  await page.mouse.move(...(await pixelAt(page, 6, 4)), { steps: 3 });
  await page.mouse.up();
  const [, dragged] = (await drawn(page)).series.Handle;
  assertClose([dragged.x, dragged.y], [7, 4], 0.02);
  await page.getByRole('application').press('Shift+ArrowUp');
  assert.ok((await drawn(page)).series.Handle[1].y > dragged.y);

  await page.getByLabel('Right handle').fill('8');
  await page.getByRole('button', { name: 'Reveal the best line' }).click();
  await page.getByText('Best 0.18 Yours is 11% more.').waitFor();
  const best = (await drawn(page)).series['Best line'];
  assertClose(
    best.map(({ y }) => y),
    best.map(({ x }) => 1.2 + 0.95 * x),
  );
  assert.ok((await told()) > 0);
  await assertAccessible(page);

  await setFormula(page, 'x ~ y');
  await page.getByRole('button', { name: 'Reveal the best line' }).waitFor();
});

test('damaged settings are ignored', async (t) => {
  const page = await openChart(t, '3-D', PLANES, 'y ~ a + b + g');
  const home = await picture(page);
  await page.locator('leastwise-lab').evaluate(({ lab }) => {
    lab.configure('space', { turn: 'left', tilt: null });
    lab.configure('effects', { held: [null, ['a', 'text'], ['g', 'nowhere']], page: -3 });
  });
  assert.equal(await picture(page), home);
  await page.getByLabel('Chart', { exact: true }).selectOption({ label: 'Effects' });
  await page.getByText('At these values, y ≈ 2.4286.').waitFor();
});
