import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import {
  assertAccessible,
  assertClose,
  drawn,
  lastFit,
  newPage,
  openHost,
  SCRIPT,
  scratchFile,
  settled,
  upload,
} from './page.js';

const CSV = 'x,y\n1,2\n2,5\n3,10\n4,17\n';
const INLINE = `<leastwise-lab formula="y ~ poly(x, 2)"><script type="text/csv">
    ${CSV.replaceAll('\n', '\n    ')}</script></leastwise-lab>`;

test('src and formula are read and live, and each fit is announced', async (t) => {
  const files = { '/a.csv': CSV };
  const page = await openHost(
    t,
    `${SCRIPT}<leastwise-lab src="a.csv" formula="y ~ x"></leastwise-lab>`,
    { files, expected: /404/ },
  );
  const fit = await lastFit(page);
  assert.deepEqual(Object.keys(fit), ['formula', 'terms', 'coefficients', 'metrics']);
  assertClose(fit.coefficients, [-4, 5]);
  const set = (name, value) =>
    page.locator('leastwise-lab').evaluate((lab, pair) => lab.setAttribute(...pair), [name, value]);
  await set('formula', 'y ~ x^2');
  assertClose((await lastFit(page)).coefficients, [1, 1]);
  await set('src', 'gone.csv');
  assert.match(await page.getByRole('alert').innerText(), /gone.csv.*404/);
});

test('labs share one worker, start when seen, and free it when removed', async (t) => {
  const page = await openHost(t, SCRIPT + SCRIPT + INLINE.repeat(20));
  assertClose((await lastFit(page)).coefficients, [1, 0, 1]);
  assert.ok((await page.locator('canvas').count()) < 5);
  await page.locator('leastwise-lab').last().scrollIntoViewIfNeeded();
  await page.locator('leastwise-lab').last().locator('canvas').waitFor();
  assert.equal(page.workers().length, 1);

  const closed = page.workers()[0].waitForEvent('close');
  const first = await page.locator('leastwise-lab').first().elementHandle();
  await page.evaluate(() => document.body.replaceChildren());
  await closed;
  await first.evaluate((lab) => document.body.append(lab));
  await page.getByRole('slider').fill('1');
  assertClose((await drawn(page)).series.Fit[0].y, 1);
});

test('it works under a policy that refuses workers and styles', async (t) => {
  const headers = {
    'content-security-policy': "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'",
  };
  const page = await openHost(t, SCRIPT + INLINE, { headers, expected: /worker/ });
  assertClose((await lastFit(page)).coefficients, [1, 0, 1]);
  await page.getByText('Data table').click();
  await upload(page, 'line.csv', 'x,y\n1,3\n2,5\n3,7\n');
  assert.equal((await drawn(page)).series.Data.length, 3);
  assert.equal(page.workers().length, 0);
});

test('it says so where WebAssembly is blocked', async (t) => {
  const headers = { 'content-security-policy': "script-src 'self'" };
  const page = await openHost(t, SCRIPT + INLINE, { headers, expected: /worker|WebAssembly/ });
  assert.match(await page.getByRole('alert').innerText(), /needs WebAssembly/);
});

test('it shows its whole chart in a sandboxed frame of 750 × 450', async (t) => {
  const files = { '/frame': `<!doctype html><meta charset="utf-8">${SCRIPT}${INLINE}` };
  const page = await openHost(
    t,
    '<iframe sandbox="allow-scripts" src="frame" width="750" height="450"></iframe>',
    { files },
  );
  const frame = page.frames()[1];
  await settled(frame);
  assertClose((await lastFit(frame)).coefficients, [1, 0, 1]);
  const bottom = await frame
    .locator('canvas')
    .evaluate((canvas) => canvas.getBoundingClientRect().bottom);
  assert.ok(bottom <= 450, `${bottom}`);
});

test('a paste elsewhere on the host page is left alone', async (t) => {
  const page = await openHost(t, SCRIPT + INLINE);
  await settled(page);
  const untouched = await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', 'a,b\n1,2');
    return document.body.dispatchEvent(
      new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
    );
  });
  assert.ok(untouched);
});

const VIEWS = ['fit', 'explore', 'descent', 'compare', 'diagnostics'];
const RUNNERS = `<script type="text/csv" id="runners">${readFileSync('web/site/examples/heart-rate.csv')}</script>`;
const runners = (attributes) =>
  `${SCRIPT}${RUNNERS}<leastwise-lab src="#runners" formula="heartrate ~ speed" ${attributes}></leastwise-lab>`;

async function eachView(page, look) {
  for (const view of VIEWS) {
    await page
      .locator('leastwise-lab')
      .evaluate((lab, view) => lab.setAttribute('view', view), view);
    await page.locator(`leastwise-${view}-view canvas`).first().waitFor();
    await settled(page);
    await look(view);
  }
}

test('from disk, no view makes a request or touches the address or storage', async (t) => {
  const script = pathToFileURL(resolve('web/dist/leastwise-lab.js')).href;
  const body = runners('panels="table maths export"').replace('/leastwise-lab.js', script);
  const { url } = scratchFile(t, 'host.html', `<!doctype html><meta charset="utf-8">${body}`);
  const page = await newPage(t);
  const requests = [];
  page.context().on('request', (request) => requests.push(request.url()));
  await page.goto(url);
  await eachView(page, () => assert.equal(page.url(), url));
  assert.deepEqual(
    requests.filter((address) => !address.startsWith('blob:')),
    [url, script],
  );
  const stored = await page.evaluate(async () => [
    localStorage.length + sessionStorage.length,
    await indexedDB.databases(),
    history.state,
  ]);
  assert.deepEqual(stored, [0, [], null]);
});

test('every view works under the strictest policy', async (t) => {
  const headers = {
    'content-security-policy':
      "sandbox allow-scripts; default-src 'none'; script-src http://localhost 'wasm-unsafe-eval'",
  };
  const page = await openHost(t, runners('panels="table maths export"'), {
    headers,
    expected: /worker/,
  });
  await eachView(page, async () => assert.equal(await page.getByRole('alert').count(), 0));
});

test('styles pass neither in nor out, but for the documented properties', async (t) => {
  const page = await openHost(t, runners(''));
  const looks = () =>
    page.getByRole('button', { name: 'Open file' }).evaluate((button) => {
      const { font, letterSpacing, textTransform, backgroundColor, direction } =
        getComputedStyle(button);
      const { width, height } = button.getBoundingClientRect();
      return { font, letterSpacing, textTransform, backgroundColor, direction, width, height };
    });
  await settled(page);
  const before = await looks();
  assert.equal(
    await page.evaluate(() => document.styleSheets.length + document.adoptedStyleSheets.length),
    0,
  );
  await page.addStyleTag({
    content: `html { font-size: 40px; direction: rtl; --accent: red; --gap: 9em }
      * { font: italic 30px/3 serif; letter-spacing: 4px; text-transform: uppercase }`,
  });
  assert.deepEqual(await looks(), before);
  await page.addStyleTag({ content: 'body { --leastwise-accent: rgb(0, 90, 0) }' });
  assert.equal((await looks()).backgroundColor, 'rgb(0, 90, 0)');
});

test('the wheel over a chart scrolls the host page', async (t) => {
  const page = await openHost(t, runners('') + '<br>'.repeat(200));
  const before = await drawn(page);
  await page.locator('canvas').hover();
  await page.mouse.wheel(0, 200);
  await page.waitForFunction(() => scrollY > 0);
  assert.deepEqual((await drawn(page)).x, before.x);
});

test('with no controls, every view is a figure that fits 750 × 450', async (t) => {
  const page = await openHost(t, runners('controls="none"'), {
    viewport: { width: 750, height: 450 },
  });
  // Explore is as long as the table is wide.
  for (const view of VIEWS.filter((name) => name !== 'explore')) {
    await page
      .locator('leastwise-lab')
      .evaluate((lab, view) => lab.setAttribute('views', view), view);
    const chart = page.locator(`leastwise-${view}-view canvas`).first();
    await chart.waitFor();
    await settled(page);
    const { y, height } = await chart.boundingBox();
    assert.ok(y + height <= 450, `${view} ends at ${y + height}`);
    assert.equal(await page.locator(':is(input, select, textarea):visible').count(), 0, view);
  }
});

for (const theme of ['light', 'dark']) {
  test(`every view fits 320 px and passes axe, in the ${theme} theme`, async (t) => {
    const viewport = { width: 320, height: 640 };
    const page = await openHost(t, runners(`theme="${theme}" panels="table maths"`), { viewport });
    await eachView(page, async (view) => {
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, view);
      await assertAccessible(page);
    });
  });
}

test('the anywidget entry follows its traits, reports its fit and cleans up', async (t) => {
  const files = { '/widget.js': readFileSync('web/dist/leastwise-widget.js') };
  const page = await openHost(t, '<div></div>', { files });
  await page.evaluate(async (data) => {
    const { default: widget } = await import('/widget.js');
    const [traits, listeners] = [
      { data, formula: 'y ~ x', learning_rate: 0.5, fit: {} },
      new Map(),
    ];
    const model = {
      get: (name) => traits[name],
      set(name, value) {
        traits[name] = value;
        listeners.get(`change:${name}`)?.();
      },
      save_changes: () => Object.assign(window, { saved: traits.fit }),
      on: (name, listener) => listeners.set(name, listener),
      off: (name, listener) => listeners.get(name) === listener && listeners.delete(name),
    };
    const remove = widget.render({ model, el: document.querySelector('div') });
    Object.assign(window, { model, listeners, remove });
  }, CSV);
  await settled(page);
  assert.equal(await page.locator('leastwise-lab').getAttribute('learning-rate'), '0.5');
  await page.evaluate(() => window.model.set('formula', 'y ~ x^2'));
  await settled(page);
  assertClose(await page.evaluate(() => window.saved.coefficients), [1, 1]);
  const closed = page.workers()[0].waitForEvent('close');
  await page.evaluate(() => window.remove());
  await closed;
  assert.equal(await page.evaluate(() => window.listeners.size), 0);
});

test('a removed lab can be collected while another lives on', async (t) => {
  const page = await openHost(t, runners('panels="table maths"') + INLINE);
  await settled(page);
  // Playwright's own handles would keep it alive, so the one that is watched is made here.
  await page.evaluate(async (views) => {
    const element = document.querySelector('leastwise-lab').cloneNode();
    document.body.prepend(element);
    for (const view of views) {
      element.view = view;
      const drawn = () =>
        element.shadowRoot.querySelector(`leastwise-${view}-view`) && !element.lab.engine.oldest;
      for (let frames = 0; frames < 3; frames = drawn() ? frames + 1 : 0)
        await new Promise(requestAnimationFrame);
    }
    element.remove();
    window.removed = [new WeakRef(element), new WeakRef(element.lab)];
  }, VIEWS);
  let alive = true;
  for (let tries = 0; alive && tries < 50; tries++) {
    await settled(page);
    await page.requestGC();
    alive = await page.evaluate(() => window.removed.some((held) => held.deref()));
  }
  assert.ok(!alive);
});

test('data that was on its way when the lab was moved still arrives', async (t) => {
  const page = await openHost(t, SCRIPT + INLINE, {
    files: { '/line.csv': 'x,y\n0,1\n1,3\n2,5\n' },
  });
  await settled(page);
  await page.locator('leastwise-lab').evaluate(async (lab) => {
    lab.src = 'line.csv';
    await lab.updateComplete;
    document.body.append(lab);
  });
  await page.getByText('line.csv').waitFor();
  assertClose((await lastFit(page)).coefficients, [1, 2, 0]);
});

test('the constant pi is typeset as π', async (t) => {
  const tag = `<leastwise-lab curve formula="y ~ a * pi * x" data="x,y\n1,3\n2,6\n3,10"></leastwise-lab>`;
  const page = await openHost(t, SCRIPT + tag);
  await settled(page);
  assert.match(await page.locator('.equation').first().textContent(), /·π·x/);
});
