// A category along x: box plots beneath the points, which are spread sideways so that all show.
import { jitter } from '../../shared/jitter.js';

/** @import { Canvas, ChartSpec } from '../../../../charts/spec.js' */
/** @import { Plot } from '../../../../engine/fit/curve.js' */
/** @import { Lab } from '../../../state/lab.js' */

const HALF_BOX = 0.24;
const HALF_CAP = 0.1;
const FIGURES = /** @type {const} */ (['mean', 'min', 'q1', 'median', 'q3', 'max']);

/**
 * Where each point is drawn along x.
 * @param {Plot} plot
 */
export const placesAlong = ({ x, levels, rows }) =>
  levels ? x.map((level, i) => level + jitter(rows[i])) : x;

/**
 * @param {Plot} plot
 * @param {Canvas} canvas
 */
export function drawBoxes({ boxes = [] }, { context, x, y, theme }) {
  context.fillStyle = theme.colour('muted', 0.1);
  context.strokeStyle = theme.colour('muted');
  for (const { place, ...box } of boxes) {
    const [lower, q1, median, q3, upper] = [box.lower, box.q1, box.median, box.q3, box.upper].map(
      (value) => y(Number(value)),
    );
    /** @type {(height: number, reach: number) => void} */
    const across = (height, reach) => {
      context.moveTo(x(place - reach), height);
      context.lineTo(x(place + reach), height);
    };
    context.beginPath();
    context.rect(x(place - HALF_BOX), q3, x(place + HALF_BOX) - x(place - HALF_BOX), q1 - q3);
    context.fill();
    for (const [edge, end] of [
      [q1, lower],
      [q3, upper],
    ]) {
      context.moveTo(x(place), edge);
      context.lineTo(x(place), end);
      across(end, HALF_CAP);
    }
    context.lineWidth = 1.2;
    context.stroke();
    context.beginPath();
    across(median, HALF_BOX);
    context.lineWidth = 2.5;
    context.stroke();
  }
  context.beginPath();
}

/**
 * The boxes' numbers, for those who cannot see them.
 * @param {Lab} lab
 * @param {Plot} plot
 * @param {ChartSpec['y']} axis
 * @returns {ChartSpec['table']}
 */
export const boxTable = ({ say, format }, { boxes, levels = [], xName = '' }, { kind }) =>
  boxes &&
  (() => [
    [xName, say('bars.rows'), ...FIGURES.map((key) => say(`explore.figure.${key}`))],
    ...boxes.map((box) => [
      levels[box.place],
      say('bars.count', { count: box.n }),
      ...FIGURES.map((key) => format.value(box[key], kind)),
    ]),
  ]);
