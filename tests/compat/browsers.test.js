// The main paths of the built page in Firefox and WebKit, with the bits that Node gives.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { Origin } from 'selenium-webdriver';
import * as leastwise from '../../web/dist/leastwise.js';
import { results } from '../browser/results.js';
import { BROWSERS, launch } from './driver.js';

// In Windows-1252, so that the encoding has to be detected.
const rows = Array.from(
  { length: 24 },
  (_, i) => `${i};${(20 + 3 * i + 9 * Math.sin(i)).toFixed(2)}`,
);
const FILE = Buffer.from(['Höhe;Größe', ...rows].join('\n').replaceAll('.', ','), 'latin1');
const FORMULA = 'Größe ~ Höhe';
const expected = leastwise.fit(leastwise.readCsv(FILE), FORMULA).coefficients;

const folder = mkdtempSync(join(tmpdir(), 'leastwise-'));
writeFileSync(join(folder, 'plants.csv'), FILE);
const served = {
  '/index.html': readFileSync('web/dist/index.html'),
  '/leastwise.js': readFileSync('web/dist/leastwise.js'),
  '/blank.html': '<!doctype html>',
};
const server = createServer(({ url }, response) => {
  response.setHeader('content-type', url.endsWith('.js') ? 'text/javascript' : 'text/html');
  response.end(served[url]);
}).listen(0, '127.0.0.1');
await once(server, 'listening');
const HOME = `http://127.0.0.1:${server.address().port}`;
after(() => {
  server.close();
  rmSync(folder, { recursive: true });
});

/** Runs in the page. WebDriver would round numbers, so they travel as JSON. */
function fitAtRest(formula) {
  const { lab } = document.querySelector('leastwise-lab') ?? {};
  const fit = lab && !lab.engine.oldest && lab.fit.value;
  return fit?.formula === formula && JSON.stringify(fit.coefficients);
}

/** Runs in the page: the shares of the first chart that are painted at all, and painted black. */
function inkOf(view) {
  const [canvas] = findAll(
    'canvas',
    '',
    findAll(`leastwise-${view}-view`)[0]?.shadowRoot ?? new DocumentFragment(),
  );
  if (!canvas?.width) return;
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  const pixels = new Uint32Array(data.buffer);
  const share = (counts) => pixels.filter(counts).length / pixels.length;
  const ink = { painted: share(Boolean), black: share((pixel) => pixel === 0xff000000) };
  return ink.painted > 0.01 && ink;
}

for (const [name, browser] of Object.entries(BROWSERS)) {
  test(name, async (t) => {
    const { driver, run, until, find, click } = await launch(t, browser);
    const coefficients = async () => JSON.parse(await until(fitAtRest, FORMULA));
    /** No driver can answer WebKit's dialog for a download, so the file is taken from its link. */
    async function saved(button) {
      await run(() => {
        window.saved = undefined;
        HTMLAnchorElement.prototype.click = async function () {
          window.saved = [...new Uint8Array(await (await fetch(this.href)).arrayBuffer())]
            .map((byte) => String.fromCharCode(byte))
            .join('');
        };
      });
      await click('button:enabled', button);
      return Buffer.from(await until(() => window.saved && btoa(window.saved)), 'base64');
    }

    await t.test('gives the same bits as Node', async () => {
      await driver.get(`${HOME}/blank.html`);
      const theirs = await run(`(url) => import(url).then(${results})`, `${HOME}/leastwise.js`);
      assert.equal(theirs, results(leastwise));
    });

    await t.test('opens a file', async () => {
      await driver.get(`${HOME}/index.html`);
      await find('canvas');
      await run(() => {
        window.errors = [];
        addEventListener('error', ({ message }) => errors.push(message));
        addEventListener('unhandledrejection', ({ reason }) => errors.push(String(reason)));
      });
      await (await find('input[type=file]')).sendKeys(join(folder, 'plants.csv'));
      assert.deepEqual(await coefficients(), expected);
    });

    await t.test('draws each view, in colour', async () => {
      await run(() => document.querySelector('leastwise-lab').setAttribute('show', 'bands'));
      for (const view of ['Explore', 'Descent', 'Compare', 'Diagnostics', 'Fit']) {
        await click('[role=tab]', view);
        assert.equal((await until(inkOf, view.toLowerCase())).black, 0, view);
      }
    });

    let moved;
    await t.test('drags a point', async () => {
      await coefficients();
      const [x, y] = await run(() => {
        const [{ chart }] = findAll('leastwise-chart');
        const { left, top } = chart.canvas.getBoundingClientRect();
        // The file's first row.
        return [
          left + chart.scales.x.getPixelForValue(0),
          top + chart.scales.y.getPixelForValue(20),
        ];
      });
      const at = (up) => ({ x: Math.round(x), y: Math.round(y) - up, origin: Origin.VIEWPORT });
      // The driver of Firefox 115 takes any two clicks within 640 ms for a double click.
      await driver.sleep(700);
      await driver
        .actions()
        .move(at(0))
        .press()
        .move(at(40))
        .move(at(120))
        .release()
        .pause(700)
        .perform();
      await until(() => document.querySelector('leastwise-lab').lab.edits.cells.length > 0);
      moved = await coefficients();
      assert.equal(await run(() => document.querySelector('leastwise-lab').lab.edits.added), 0);
      assert.ok(moved[0] > expected[0] + 1 && moved[1] < expected[1], String(moved));
    });

    await t.test('saves the model', async () => {
      await click('summary', 'Take it away');
      assert.deepEqual(
        leastwise.loadModel(String(await saved('Model as JSON'))).coefficients,
        moved,
      );
      assert.deepEqual(await run(() => errors), []);
    });

    await t.test('keeps the work through a reload', async () => {
      await until(() => dispatchEvent(new Event('beforeunload', { cancelable: true })));
      await driver.navigate().refresh();
      assert.deepEqual(await coefficients(), moved);
    });

    await t.test('shares it as a link and as a file', async () => {
      await click('button', 'Share');
      await click('[role=tab]', 'File');
      served['/shared.html'] = await saved('Download HTML file');
      await click('[role=tab]', 'Link');
      await click('dialog label', 'Include the data');
      await find('button:enabled', 'Copy link');
      const link = await until(
        () => findAll('textarea, input').find(({ value }) => value.includes('#lab='))?.value,
      );
      for (const address of [`${HOME}/shared.html`, link]) {
        await driver.get(address);
        assert.deepEqual(await coefficients(), moved, address);
      }
    });
  });
}
