// The charts of a view as one picture, each under its title, and all under a heading.
import { wrapped } from '../../charts/wrap.js';

/** @import { ChartElement } from '../../charts/chart.js' */

// A chart's picture is twice its size on the screen, and has a margin.
const SPREAD = 2.2;
const [MARGIN, HEADING_SIZE, HEADING_LINE] = [32, 34, 48];

/**
 * @param {ParentNode} root
 * @returns {ChartElement[]} those that are showing, through all shadow roots
 */
export const chartsIn = (root) =>
  [...root.querySelectorAll('*')].flatMap((element) => {
    if (element.localName === 'leastwise-chart')
      return element.clientWidth ? [/** @type {ChartElement} */ (element)] : [];
    return element.shadowRoot && element.localName !== 'leastwise-saved-model'
      ? chartsIn(element.shadowRoot)
      : [];
  });

/** @param {ChartElement} chart */
const titleOf = (chart) => chart.closest('section[aria-label]')?.getAttribute('aria-label') ?? '';

/**
 * The charts stand as they do on the screen.
 * @param {ChartElement[]} charts
 * @param {string[]} heading a paragraph each
 */
export async function pictureOf(charts, heading) {
  if (charts.length === 0) throw { id: 'export.no-chart' };
  const images = await Promise.all(
    charts.map(async (chart) => createImageBitmap(await chart.toBlob({ title: titleOf(chart) }))),
  );
  const boxes = charts.map((chart) => chart.getBoundingClientRect());
  const [[lefts, width], [tops, height]] = /** @type {const} */ ([
    ['x', 'width'],
    ['y', 'height'],
  ]).map(([side, size]) => {
    const first = Math.min(...boxes.map((box) => box[side]));
    const starts = boxes.map((box) => Math.round(SPREAD * (box[side] - first)));
    return /** @type {const} */ ([
      starts,
      Math.max(...starts.map((start, i) => start + images[i][size])),
    ]);
  });
  const canvas = new OffscreenCanvas(width, height);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext('2d'));
  const { color, fontFamily } = getComputedStyle(charts[0]);
  const lines = heading.flatMap((paragraph, i) => {
    const font = `${i ? 400 : 600} ${HEADING_SIZE}px ${fontFamily}`;
    context.font = font;
    return wrapped(context, paragraph, width - 2 * MARGIN).map((text) => ({ text, font }));
  });
  const below = MARGIN + lines.length * HEADING_LINE;
  canvas.height += below;
  // A corner of a picture is its background.
  context.drawImage(images[0], 0, 0, 1, 1, 0, 0, canvas.width, canvas.height);
  for (const [i, image] of images.entries()) context.drawImage(image, lefts[i], below + tops[i]);
  for (const [i, { text, font }] of lines.entries()) {
    Object.assign(context, { font, fillStyle: color });
    context.fillText(text, MARGIN, MARGIN + HEADING_SIZE + i * HEADING_LINE);
  }
  return canvas.convertToBlob();
}
