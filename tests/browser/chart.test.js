import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openHost, SCRIPT } from './page.js';

/** A chart on its own, which records what is picked. */
async function openChart(t) {
  const colours = '--surface:#fff;--text:#000;--muted:#555;--grid:#fff;--line:#ccc;--accent:#00f';
  const page = await openHost(
    t,
    `${SCRIPT}<leastwise-chart style="${colours};width:400px"></leastwise-chart><leastwise-lab hidden></leastwise-lab>`,
  );
  const chart = page.locator('leastwise-chart');
  await chart.evaluate((element) => {
    window.picks = [];
    element.words = document.querySelector('leastwise-lab').lab;
    element.actions = { pick: ({ x }) => window.picks.push(x) };
    element.spec = {
      summary: 'A band.',
      x: { label: 'degree', range: [0.5, 5.5], step: 1 },
      y: { label: 'error', range: [0, 10] },
      series: [
        {
          mark: 'band',
          label: 'Band',
          x: [0, 6],
          y: [0, 0],
          upper: [10, 10],
          colour: 'accent',
          opacity: 1,
          legend: true,
        },
      ],
    };
    return element.updateComplete;
  });
  return { page, chart };
}

test('a click or the keys pick a whole step, inside the axis', async (t) => {
  const { page, chart } = await openChart(t);
  const left = await chart.evaluate(({ chart }) => chart.scales.x.getPixelForValue(1.8));
  await chart.locator('canvas').click({ position: { x: left, y: 50 } });
  for (const key of ['ArrowRight', 'Enter', 'ArrowRight', 'ArrowRight', 'Enter'])
    await page.getByRole('application').press(key);
  assert.deepEqual(await page.evaluate(() => window.picks), [2, 4, 5]);
});

test('its picture has a background, the chart, and room for a title', async (t) => {
  const { chart } = await openChart(t);
  const look = (title) =>
    chart.evaluate(async (element, title) => {
      const image = await createImageBitmap(await element.toBlob({ title }));
      const { width, height } = image;
      const context = new OffscreenCanvas(width, height).getContext('2d', {
        willReadFrequently: true,
      });
      context.drawImage(image, 0, 0);
      const pixel = (x, y) => [...context.getImageData(x, y, 1, 1).data];
      return { height, corner: pixel(0, 0), middle: pixel(width / 2, height / 2) };
    }, title);
  const [plain, titled] = [await look(), await look('A title')];
  assert.deepEqual(
    [titled.corner, titled.middle],
    [
      [255, 255, 255, 255],
      [0, 0, 255, 255],
    ],
  );
  assert.ok(titled.height > plain.height);
});
