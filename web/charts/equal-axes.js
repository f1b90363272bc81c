// Gives both axes the same units per pixel, by widening the range of the one that needs it.

// What ticks and titles take of a chart, roughly. The exact figure follows from the ticks.
const AXES_PIXELS = { width: 70, height: 55 };

/** @typedef {{ min: number, max: number }} Limits */

/**
 * @param {Limits} limits
 * @param {number} length
 */
function widen(limits, length) {
  const margin = (length - (limits.max - limits.min)) / 2;
  limits.min -= margin;
  limits.max += margin;
}

/**
 * @param {Limits} x
 * @param {Limits} y
 * @param {{ width: number, height: number }} area
 */
function equalLengths(x, y, { width, height }) {
  if (!(width > 0 && height > 0)) return { x: x.max - x.min, y: y.max - y.min };
  const unit = Math.max((x.max - x.min) / width, (y.max - y.min) / height);
  return { x: unit * width, y: unit * height };
}

/**
 * @param {() => boolean | undefined} isWanted
 * @returns {import('chart.js').Plugin}
 */
export const equalAxes = (isWanted) => ({
  id: 'equal-axes',
  afterDataLimits({ scales, width, height }, { scale }) {
    if (!isWanted()) return;
    const [x, y] = [scales.x, scales.y].map(({ options }) => /** @type {any} */ (options));
    const area = { width: width - AXES_PIXELS.width, height: height - AXES_PIXELS.height };
    widen(scale, equalLengths(x, y, area)[scale === scales.x ? 'x' : 'y']);
  },
  afterBuildTicks(_chart, { scale }) {
    // Chart.js's ticks cover only the range that was asked for. Without any, axes.js makes them.
    if (isWanted()) scale.ticks = [];
  },
  afterLayout({ scales: { x, y }, chartArea }) {
    if (!isWanted()) return;
    const lengths = equalLengths(x, y, chartArea);
    widen(x, lengths.x);
    widen(y, lengths.y);
    x.configure();
    y.configure();
  },
});
