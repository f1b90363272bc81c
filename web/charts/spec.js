// What a chart shows, as plain data, and its translation for Chart.js.
import { SHAPES } from './theme.js';

/** @import { Axis } from './axes.js' */
/** @import { Theme } from './theme.js' */

/**
 * @typedef {object} Series
 * @property {string} label
 * @property {'points' | 'line' | 'band'} mark A band is filled from `y` to `upper`.
 * @property {ArrayLike<number>} x
 * @property {ArrayLike<number>} y NaN breaks a line.
 * @property {ArrayLike<number>} [upper]
 * @property {ArrayLike<number>} [errors] Each point gets a bar that reaches this far up and down.
 * @property {ArrayLike<number>} [errorsX] The same, to the left and right.
 * @property {string} colour A name for `Theme.colour`.
 * @property {ArrayLike<number>} [rows] The table's row for each point, which can then be selected.
 * @property {number} [shape] Which of SHAPES.
 * @property {number} [size] A point's radius, or a line's width.
 * @property {number} [opacity]
 * @property {boolean} [hollow]
 * @property {boolean} [dashed]
 * @property {boolean} [legend] It is named above the chart.
 * @property {object} [dataset] More options for its Chart.js dataset.
 */

/**
 * @typedef {object} Canvas
 * @property {CanvasRenderingContext2D} context Clipped to the axes.
 * @property {(value: number) => number} x To pixels.
 * @property {(value: number) => number} y
 * @property {Theme} theme
 * @property {import('./formats.js').Formats} format
 * @property {import('chart.js').ChartArea} area The axes' box, in pixels.
 */

/**
 * A labelled line across the chart, at an x or at a y.
 * @typedef {{ x?: number, y?: number, label?: string, colour?: string }} Marker
 */

/**
 * @typedef {object} ChartSpec
 * @property {string} summary The chart in a sentence or two, for those who cannot see it.
 * @property {Axis} x
 * @property {Axis} y
 * @property {Series[]} series Later ones are drawn on top. One that is the same object as in the
 *   last spec is not converted again.
 * @property {Marker[]} [markers]
 * @property {boolean} [equal] A unit is as long on one axis as on the other, so a range may be widened.
 * @property {() => string[][]} [table] Its numbers, head first, where they are not those of the series.
 * @property {(canvas: Canvas) => void} [underlay] Draws beneath the series.
 * @property {(canvas: Canvas) => void} [overlay] Draws above them.
 */

/**
 * @param {number} value
 * @param {Axis} axis
 */
export const hasPlace = (value, { log }) => Number.isFinite(value) && (value > 0 || !log);

/**
 * @param {Series} series
 * @param {number} index
 * @param {Theme} theme
 * @param {ChartSpec} spec
 * @returns {import('chart.js').ChartDataset<'scatter'>}
 */
export function datasetOf(series, index, theme, spec) {
  const { label, mark, x, y, colour, shape = 0, size, opacity = 1, hollow, dashed } = series;
  const data = Array.from(x, (value, i) => ({
    x: value,
    y: hasPlace(value, spec.x) && hasPlace(y[i], spec.y) ? y[i] : Number.NaN,
  }));
  // A band is painted by layers.js.
  if (mark === 'band') return { label, data, hidden: true };
  const ink = theme.colour(colour, opacity);
  const pointStyle = SHAPES[shape % SHAPES.length];
  const look =
    mark === 'line'
      ? { showLine: true, pointRadius: 0, borderWidth: size ?? 3, borderDash: dashed ? [5, 6] : [] }
      : {
          pointStyle,
          pointRadius: (size ?? 5) * (pointStyle === 'circle' ? 1 : 1.2),
          backgroundColor: hollow ? 'transparent' : ink,
          borderWidth: hollow || pointStyle === 'star' ? 1.5 : 0,
        };
  return { label, data, order: -index, clip: 0, borderColor: ink, ...look, ...series.dataset };
}
