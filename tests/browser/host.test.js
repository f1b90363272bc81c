// The lab in other people's pages: their encodings, frames and layouts.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertClose, lastFit, newPage, openHost, SCRIPT, settled } from './page.js';

const blockOf = (page, label) =>
  readFileSync(page, 'utf8').match(RegExp(`^\`\`\`${label}\n(.*?)^\`\`\``, 'ms'))[1];
const built = (name) => readFileSync(`web/dist/${name}`);
const RUNNERS = readFileSync('web/site/examples/heart-rate.csv', 'utf8');
const lab = (attributes = '') =>
  `<leastwise-lab formula="heartrate ~ speed" data="${RUNNERS}" ${attributes}></leastwise-lab>`;

/** `files` holds a body and a type for each name. */
async function serve(t, files) {
  const page = await newPage(t);
  await page.context().route('http://localhost/**', (route) => {
    const [body, contentType] = files[new URL(route.request().url()).pathname.slice(1)] ?? [];
    route.fulfill(body ? { body, contentType } : { status: 204 });
  });
  await page.goto('http://localhost/page');
  return page;
}

const TAG = blockOf('README.md', 'html');
const HOSTS = {
  'windows-1252': [TAG, 'text/html'],
  'ISO-8859-2': [TAG, 'text/html; charset=iso-8859-2'],
  Shift_JIS: [`<meta charset="shift_jis">${TAG}`, 'text/html'],
  'UTF-16LE': [Buffer.from(`\ufeff${TAG}`, 'utf16le'), 'text/html'],
};

for (const [encoding, host] of Object.entries(HOSTS)) {
  test(`the README’s tag works in a page that is read as ${encoding}`, async (t) => {
    const page = await serve(t, {
      page: host,
      'leastwise-lab.js': [built('leastwise-lab.js'), 'text/javascript'],
      'heart-rate.csv': [RUNNERS, 'text/csv'],
    });
    assert.equal(await page.evaluate(() => document.characterSet), encoding);
    assertClose((await lastFit(page)).metrics.mse, 74.978, 1e-4);
    await page.getByText('R²').first().waitFor();
    assert.equal(page.workers().length, 1);
  });
}

test('the scripts are ASCII, so they survive being joined or put into a page', async (t) => {
  for (const name of ['leastwise-lab.js', 'leastwise-lab-full.js', 'leastwise-widget.js']) {
    assert.equal(
      String(built(name))
        .slice(1)
        .match(/.{0,20}[\u0080-\uffff]/)?.[0],
      undefined,
      name,
    );
  }
  const page = await serve(t, {
    page: [TAG, 'text/html; charset=iso-8859-1'],
    'leastwise-lab.js': [
      `joined = 1;\n${built('leastwise-lab.js').subarray(3)}`,
      'text/javascript',
    ],
    'heart-rate.csv': [RUNNERS, 'text/csv'],
  });
  await page.getByText('R²').first().waitFor();
});

test('our pages, and what Share saves, outrank a server that names another encoding', async (t) => {
  const wrong = 'text/html; charset=shift_jis';
  const lessons = readdirSync('web/dist/lessons').map((name) => `lessons/${name}`);
  const files = {
    page: [built('index.html'), wrong],
    'leastwise-lab.js': [built('leastwise-lab.js'), 'text/javascript; charset=shift_jis'],
    ...Object.fromEntries(lessons.map((name) => [name, [built(name), wrong]])),
  };
  const page = await serve(t, files);
  await page.locator('footer').getByText('How fast does a runner’s heart beat?').waitFor();
  await settled(page);

  await page.getByRole('button', { name: 'Share' }).click();
  async function saved(tab, button) {
    await page.getByRole('tab', { name: tab, exact: true }).click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: button }).click(),
    ]);
    return readFileSync(await download.path());
  }
  assert.ok((await saved('Tag', 'Download the script')).equals(built('leastwise-lab.js')));
  files.exported = [await saved('File', /^Download/), wrong];

  for (const name of ['exported', ...lessons]) {
    await page.goto(`http://localhost/${name}`);
    assert.equal(await page.evaluate(() => document.characterSet), 'UTF-8', name);
    await page.locator('leastwise-lab').first().scrollIntoViewIfNeeded();
    await page.locator('canvas').first().waitFor();
  }
});

/** A host that obeys with the manual's lines, and keeps the messages. */
async function openFramed(t, content, width) {
  const host = `<iframe src="frame" width="${width}" height="150"></iframe>
    ${blockOf('web/docs/embedding.md', 'html frame')}
    <script>messages = []; addEventListener('message', ({ data }) => messages.push(data));</script>`;
  const files = { '/frame': `<!doctype html>${SCRIPT}${content}` };
  const page = await openHost(t, host, { files, viewport: { width: 1400, height: 1600 } });
  return { page, frame: page.frames()[1] };
}

/** The frame's height, once no message has come for some frames. */
async function restingHeight({ page, frame }) {
  await frame.locator('canvas').first().waitFor();
  await settled(frame);
  const { count, height } = await page.evaluate(async () => {
    for (let quiet = 0; quiet < 8 && messages.length < 20; ) {
      const before = messages.length;
      await new Promise(requestAnimationFrame);
      quiet = messages.length === before ? quiet + 1 : 0;
    }
    return { count: messages.splice(0).length, height: document.querySelector('iframe').height };
  });
  assert.ok(count < 20, 'The height does not settle.');
  return Number(height);
}

test('a frame comes to rest at the height of its page, at every width and set of controls', async (t) => {
  const framed = await openFramed(t, lab('view="descent" controls="playback tools"'), 750);
  const { page, frame } = framed;
  const cases = [
    ...[340, 600, 750, 1200].map((width) => ['descent', 'playback tools', width]),
    ...['fit', 'explore', 'descent', 'compare', 'diagnostics'].flatMap((view) => [
      [view, 'all', 1000],
      [view, 'none', 700],
    ]),
  ];
  for (const [view, controls, width] of cases) {
    await page
      .locator('iframe')
      .evaluate((frame, width) => frame.setAttribute('width', width), width);
    await frame.locator('leastwise-lab').evaluate(
      (lab, [view, controls]) => {
        lab.setAttribute('view', view);
        lab.setAttribute('controls', controls);
      },
      [view, controls],
    );
    const chart = frame.locator(`leastwise-${view}-view canvas`).first();
    await chart.waitFor();
    const height = await restingHeight(framed);
    const name = `${view}, ${controls}, ${width}`;
    const needed = await frame.evaluate(() => document.documentElement.offsetHeight);
    assert.ok(Math.abs(height - needed) <= 1, `${name}: ${height} for ${needed}`);
    // Explore draws a small chart for each column.
    const least = view === 'explore' ? 100 : 150;
    assert.ok((await chart.boundingBox()).height > least, `${name}: the chart is a sliver`);
  }
});

for (const style of [
  'body { min-height: 100vh }',
  'html, body { height: 100% }',
  'main { min-height: 100vh; padding: 1em; display: flex; flex-direction: column } p { margin-top: auto }',
]) {
  test(`a frame grows and shrinks with the lab under ${style}`, async (t) => {
    const content = `<style>${style}</style><main>${lab('controls="none"')}<p>Footer</p></main>`;
    const framed = await openFramed(t, content, 750);
    const heights = [];
    for (const controls of ['none', 'all', 'none']) {
      await framed.frame
        .locator('leastwise-lab')
        .evaluate((lab, controls) => lab.setAttribute('controls', controls), controls);
      heights.push(await restingHeight(framed));
    }
    assert.ok(heights[0] > 300 && heights[1] > heights[0] + 100, String(heights));
    assert.equal(heights[2], heights[0]);
  });
}

test('a frame comes to rest beside other content that follows its height, and says nothing else', async (t) => {
  const framed = await openFramed(t, `${lab()}<div style="height: 100vh"></div>`, 750);
  await framed.page.waitForFunction(() => messages.length > 0);
  for (const { height, ...rest } of await framed.page.evaluate(() => messages))
    assert.deepEqual([Number.isInteger(height), rest], [true, { subject: 'lti.frameResize' }]);
  await restingHeight(framed);
});

test('labs share a flex row, a table row or a grid, and fill a float', async (t) => {
  const two = (wrap = (tag) => tag) => wrap(lab('controls="none"')).repeat(2);
  const page = await openHost(
    t,
    `${SCRIPT}<div style="display: flex">${two()}</div>
    <table><tr>${two((tag) => `<td>${tag}</td>`)}</tr></table>
    <div style="display: grid; grid-auto-flow: column; justify-content: start">${two()}</div>
    <div style="float: left; max-width: 50%">${lab('controls="none"')}</div>`,
    { viewport: { width: 1000, height: 2400 } },
  );
  await page.locator('leastwise-lab').last().locator('canvas').waitFor();
  for (const element of await page.locator('leastwise-lab').all()) {
    const { width } = await element.boundingBox();
    assert.ok(width > 470 && width < 500, `${width} px`);
  }
});

test('a browser below the floor gets one sentence, in the page and in a tag', async (t) => {
  const page = await newPage(t);
  await page.addInitScript(() => delete window.CompressionStream);
  await page.context().route('http://localhost/**', (route) => {
    const name = new URL(route.request().url()).pathname.slice(1);
    const body = name === 'host' ? TAG : built(name);
    route.fulfill({ body, contentType: name.endsWith('.js') ? 'text/javascript' : 'text/html' });
  });
  for (const name of ['host', 'index.html']) {
    await page.goto(`http://localhost/${name}`);
    await page.getByRole('alert').filter({ hasText: 'too old for Leastwise' }).waitFor();
  }
});
