// What is painted around Chart.js's own points and lines.
import { hasPlace } from './spec.js';

/** @import { Canvas, ChartSpec, Marker, Series } from './spec.js' */

export const BAND_OPACITY = 0.16;

/**
 * @param {Series} band
 * @param {Canvas} canvas
 */
function fillBand({ x: xs, y: lower, upper = [], colour, opacity }, { context, x, y, theme }) {
  // Each unbroken run is one outline: out along its top, and back along its bottom.
  for (let start = 0, i = 0; i <= xs.length; i++) {
    if (Number.isFinite(lower[i]) && Number.isFinite(upper[i])) {
      context[i === start ? 'moveTo' : 'lineTo'](x(xs[i]), y(upper[i]));
      continue;
    }
    for (let back = i - 1; back >= start; back--) context.lineTo(x(xs[back]), y(lower[back]));
    start = i + 1;
  }
  context.fillStyle = theme.colour(colour, opacity ?? BAND_OPACITY);
  context.fill();
}

/**
 * @param {Series} points
 * @param {Canvas} canvas
 * @param {ChartSpec} spec
 */
function strokeErrors({ x: xs, y: ys, errors, errorsX, colour }, { context, x, y, theme }, spec) {
  const cap = xs.length > 100 ? 0 : 4;
  /** @type {(x1: number, y1: number, x2: number, y2: number) => void} */
  const line = (x1, y1, x2, y2) => {
    context.moveTo(x1, y1);
    context.lineTo(x2, y2);
  };
  for (let i = 0; i < xs.length; i++) {
    if (!hasPlace(xs[i], spec.x) || !hasPlace(ys[i], spec.y)) continue;
    const [left, top] = [x(xs[i]), y(ys[i])];
    for (const end of errors ? [y(ys[i] - errors[i]), y(ys[i] + errors[i])] : []) {
      line(left, top, left, end);
      line(left - cap, end, left + cap, end);
    }
    for (const end of errorsX ? [x(xs[i] - errorsX[i]), x(xs[i] + errorsX[i])] : []) {
      line(left, top, end, top);
      line(end, top - cap, end, top + cap);
    }
  }
  context.strokeStyle = theme.colour(colour, cap ? 0.8 : 0.3);
  context.stroke();
}

/**
 * @param {ChartSpec} spec
 * @param {Canvas} canvas
 */
export function paintBeneath(spec, canvas) {
  for (const series of spec.series) {
    if (series.mark === 'band') fillBand(series, canvas);
    if (series.errors || series.errorsX) strokeErrors(series, canvas, spec);
    canvas.context.beginPath();
  }
}

/**
 * @param {Marker[]} markers
 * @param {Canvas} canvas
 */
export function paintMarkers(markers, { context, x, y, theme, area }) {
  const { left, right, top, bottom } = area;
  const line = 1.3 * theme.font.size;
  context.font = `600 ${theme.font.size}px ${theme.font.family}`;
  context.lineJoin = 'round';
  let upright = 0;
  for (const { x: atX, y: atY, label = '', colour = 'muted' } of markers) {
    const across = atX === undefined;
    const at = across ? y(Number(atY)) : x(atX);
    if (!(across ? at >= top && at <= bottom : at >= left && at <= right)) continue;
    context.beginPath();
    context.moveTo(across ? left : at, across ? at : top);
    context.lineTo(across ? right : at, across ? at : bottom);
    context.setLineDash([4, 4]);
    context.lineWidth = 1.5;
    context.fillStyle = context.strokeStyle = theme.colour(colour);
    context.stroke();

    // The label stays inside the axes, and each upright marker's has a line of its own.
    const flipped = across || at + context.measureText(label).width + 6 > right;
    const textX = (across ? right : at) + (flipped ? -6 : 6);
    const textY = across ? at + (at - line < top ? line : -6) : top + line * ++upright;
    context.textAlign = flipped ? 'right' : 'left';
    context.setLineDash([]);
    context.lineWidth = 4;
    context.strokeStyle = theme.colour('surface');
    context.strokeText(label, textX, textY);
    context.fillText(label, textX, textY);
  }
}
