// A scene as a PNG that a word processor places at its true size.
import { fontOf, INK, outline, PAPER, scriptOf, textMeasure } from './scene.js';

/** @import { Measure, Scene, Shape, Text } from './scene.js' */

const DOTS_PER_INCH = 300;
const POINTS_PER_INCH = 72;

/** The signature and the IHDR chunk, which every PNG starts with. */
const HEADER_BYTES = 33;
/** The pHYs chunk for 300 dpi: its length, its name, 11,811 dots a metre each way, and its CRC. */
const RESOLUTION = Uint8Array.of(
  ...[0, 0, 0, 9, 0x70, 0x48, 0x59, 0x73],
  ...[0, 0, 0x2e, 0x23, 0, 0, 0x2e, 0x23, 1],
  ...[0x78, 0xa5, 0x3f, 0x76],
);

/**
 * A PNG may have only one such chunk, so any that the browser wrote is dropped.
 * @param {ArrayBuffer} png
 */
function withResolution(png) {
  const view = new DataView(png);
  const name = new DataView(RESOLUTION.buffer).getUint32(4);
  const chunks = [];
  for (let start = HEADER_BYTES; start < png.byteLength; ) {
    const end = start + 12 + view.getUint32(start);
    if (view.getUint32(start + 4) !== name) chunks.push(png.slice(start, end));
    start = end;
  }
  return new Blob([png.slice(0, HEADER_BYTES), RESOLUTION, ...chunks], { type: 'image/png' });
}

/**
 * @param {OffscreenCanvasRenderingContext2D} context
 * @param {Shape} shape
 */
function paintShape(context, { path, stroke, fill, width = 1, dash = [], opacity = 1, clip }) {
  if (clip) context.clip(new Path2D(outline(clip)));
  Object.assign(context, { globalAlpha: opacity, lineWidth: width, lineJoin: 'round' });
  context.setLineDash(dash);
  if (fill) Object.assign(context, { fillStyle: fill }).fill(new Path2D(path));
  if (stroke) Object.assign(context, { strokeStyle: stroke }).stroke(new Path2D(path));
}

/**
 * @param {OffscreenCanvasRenderingContext2D} context
 * @param {Text} text
 * @param {Measure} measure
 */
function paintText(context, { runs, x, y, size, anchor = 'start', bold, upright }, measure) {
  context.translate(x, y);
  if (upright) context.rotate(-Math.PI / 2);
  Object.assign(context, { fillStyle: INK, textRendering: 'geometricPrecision' });
  let left = -{ start: 0, middle: 0.5, end: 1 }[anchor] * measure(runs, size, bold);
  for (const run of runs) {
    context.font = fontOf(run, size, bold);
    context.fillText(run.text, left, scriptOf(run, size).drop);
    left += measure([run], size, bold);
  }
}

/** @param {Scene} scene */
export async function pngOf({ width, height, marks }) {
  const scale = DOTS_PER_INCH / POINTS_PER_INCH;
  const canvas = new OffscreenCanvas(Math.round(scale * width), Math.round(scale * height));
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext('2d'));
  const measure = textMeasure();
  context.fillStyle = PAPER;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(scale, scale);
  for (const mark of marks) {
    context.save();
    if ('path' in mark) paintShape(context, mark);
    else paintText(context, mark, measure);
    context.restore();
  }
  return withResolution(await (await canvas.convertToBlob()).arrayBuffer());
}
