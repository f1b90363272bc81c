// Opens the built page, or a host page with the built script, in real Chromium.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launchChromium } from './chromium.js';

const HOST = 'http://localhost';
export const SCRIPT = '<script src="/leastwise-lab.js"></script>';

let launched;
after(async () => (await launched)?.close());

/** A page that records its fits, and fails the test on any console error or warning but `expected`. */
export async function newPage(t, { expected, ...options } = {}) {
  launched ??= launchChromium();
  const context = await (await launched).newContext({
    viewport: { width: 1280, height: 800 },
    ...options,
  });
  context.setDefaultTimeout(40_000);
  const complaints = [];
  context.on('weberror', (event) => complaints.push(event.error().stack));
  context.on('console', (message) => {
    if (/error|warning/.test(message.type()) && !expected?.test(message.text()))
      complaints.push(message.text());
  });
  await context.addInitScript(() => {
    window.fits = [];
    document.addEventListener('leastwise-fit', ({ detail }) => window.fits.push(detail));
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(complaints, []);
  });
  return context.newPage();
}

/** index.html from disk, once its example is drawn. `options` are Playwright's for a context. */
export async function openPage(t, options) {
  const page = await newPage(t, options);
  await page.goto(pathToFileURL('web/dist/index.html').href);
  await settled(page);
  return page;
}

/** Another tab of the same browser, once its lab has settled. */
export async function visit(page, url) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  await settled(tab);
  return tab;
}

/** A folder that lasts as long as the test. */
export function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), 'leastwise-'));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function scratchFile(t, name, content) {
  const path = join(scratchFolder(t), name);
  writeFileSync(path, content);
  return { path, url: pathToFileURL(path).href };
}

/** A page of someone else's, with `files` beside it. Nothing reaches the network. */
export async function openHost(t, body, { files = {}, headers = {}, ...options } = {}) {
  const page = await newPage(t, options);
  const served = {
    '/': `<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title>${body}`,
    '/leastwise-lab.js': readFileSync('web/dist/leastwise-lab.js'),
    '/leastwise-lab-full.js': readFileSync('web/dist/leastwise-lab-full.js'),
    ...files,
  };
  await page.context().route(`${HOST}/**`, (route) => {
    const path = new URL(route.request().url()).pathname;
    const contentType = path.endsWith('.js') ? 'text/javascript' : 'text/html';
    route.fulfill(path in served ? { body: served[path], contentType, headers } : { status: 404 });
  });
  await page.goto(HOST);
  return page;
}

/** Waits until a lab has data or has refused it, and has stayed idle for two frames. */
export function settled(page, element = page.locator('leastwise-lab').first()) {
  return element.evaluate(async ({ lab }) => {
    const deadline = performance.now() + 120_000;
    for (let idle = 0; idle < 3; ) {
      if (performance.now() > deadline) throw new Error('The lab did not settle.');
      await new Promise(requestAnimationFrame);
      const ready = lab.refusal || (lab.document.data && (lab.fit.value || lab.fit.failure));
      idle = ready && !lab.engine.oldest ? idle + 1 : 0;
    }
  });
}

/** The detail of the latest leastwise-fit event. */
export async function lastFit(page) {
  await settled(page);
  return page.evaluate(() => window.fits.at(-1));
}

export async function upload(page, name, content) {
  await page
    .locator('input[type=file]')
    .first()
    .setInputFiles({ name, mimeType: '', buffer: Buffer.from(content) });
  await settled(page);
}

export async function setFormula(page, formula) {
  await page.getByLabel('Formula').fill(formula);
  return lastFit(page);
}

/** What Chart.js holds for a chart: its datasets by label, and its axes. */
export async function drawn(page, chart = page.locator('leastwise-chart').first()) {
  await settled(page);
  return chart.evaluate(({ chart }) => {
    const axis = ({ min, max, ticks, options }) => ({
      min,
      max,
      label: options.title.text,
      ticks: ticks.map(({ label }) => label),
    });
    const series = Object.fromEntries(chart.data.datasets.map(({ label, data }) => [label, data]));
    return { series, x: axis(chart.scales.x), y: axis(chart.scales.y) };
  });
}

/** Where a point of a chart is in the window, as [left, top]. */
export async function pixelAt(page, x, y, chart = page.locator('leastwise-chart').first()) {
  await settled(page);
  return chart.evaluate(
    ({ chart }, [x, y]) => {
      const { left, top } = chart.canvas.getBoundingClientRect();
      return [left + chart.scales.x.getPixelForValue(x), top + chart.scales.y.getPixelForValue(y)];
    },
    [x, y],
  );
}

export function assertClose(actual, expected, tolerance = 1e-9) {
  const [got, wanted] = [[actual].flat(), [expected].flat()];
  const close =
    got.length === wanted.length &&
    wanted.every(
      (value, i) => Math.abs(got[i] - value) <= tolerance * Math.max(1, Math.abs(value)),
    );
  assert.ok(close, `${got} is not ${wanted}`);
}

/** Fails on any WCAG 2.2 AA violation that axe finds. */
export async function assertAccessible(page) {
  await settled(page);
  await page.evaluate(readFileSync('node_modules/axe-core/axe.min.js', 'utf8'));
  const tags = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
  const { violations } = await page.evaluate((runOnly) => window.axe.run({ runOnly }), tags);
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    [],
  );
}

/** The controls on show, but for Numbers, which a clean figure reveals only on hover or focus. */
export const controlsShown = (page) =>
  page
    .locator('leastwise-lab :is(button, input, select):visible')
    .filter({ hasNotText: 'Numbers' })
    .allTextContents();

/** Chooses from the menu above the table. */
export async function useTool(page, label) {
  await page.getByLabel('Tools').selectOption({ label });
  await settled(page);
}
