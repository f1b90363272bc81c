// A pair of axes on paper: where values lie, the frame, and the ticks with their numbers.
import { multiples, namedTicks, roundStep } from '../axes.js';
import { timesTenTo } from '../formats.js';
import { INK, outline, short } from './scene.js';

/** @import { Axis } from '../axes.js' */
/** @import { Formats } from '../formats.js' */
/** @import { Box, Shape, Text } from './scene.js' */

/** @typedef {ReturnType<typeof panelOf>} Panel */
/** @typedef {{ value: number, text: string }} Tick */

export const TICK_SIZE = 9;
export const TICK_GAP = 4;
const TICK_LENGTH = 3.5;

/**
 * @param {Axis} axis
 * @param {number} from the place of its low end
 * @param {number} to
 * @returns {(value: number) => number}
 */
function placer({ range, log }, from, to) {
  // On a logarithmic axis, 0 and below lie beyond the low end.
  const along = (/** @type {number} */ value) => (log ? Math.log(Math.max(value, 0)) : value);
  const [low, high] = range.map(along);
  return (value) => from + ((to - from) * (along(value) - low)) / (high - low);
}

/**
 * @param {Box} box
 * @param {{ x: Axis, y: Axis }} axes
 */
export const panelOf = (box, axes) => ({
  box,
  axes,
  x: placer(axes.x, box.left, box.right),
  y: placer(axes.y, box.bottom, box.top),
});

/**
 * Round numbers, all with the same decimals, unless the axis names its own.
 * @param {Axis} axis
 * @param {number} most
 * @param {Formats} format
 * @returns {Tick[]}
 */
export function ticksOf(axis, most, format) {
  const [min, max] = axis.range;
  const named = namedTicks(axis, min, max, axis.log ? most : most / 2, format);
  if (named) return named;
  const step = roundStep((max - min) / most);
  const leading = Math.floor(Math.log10(Math.max(-min, max)));
  const power = leading < -4 || leading > 6 ? leading : 0;
  const decimals = Math.min(Math.max(power - Math.floor(Math.log10(step) + 1e-9), 0), 20);
  return multiples(min - 1e-9 * step, max + 1e-9 * step, step).map((value) => ({
    value,
    text: power && !value ? '0' : format.fixed(value / 10 ** power, decimals) + timesTenTo(power),
  }));
}

/**
 * The frame, with ticks inside all four sides, and numbers to its left and perhaps beneath it.
 * @param {Panel} panel
 * @param {{ x: Tick[], y: Tick[] }} ticks
 * @param {boolean} numbersX
 * @returns {(Shape | Text)[]}
 */
export function drawFrame({ box, x, y }, ticks, numbersX) {
  const [left, right, top, bottom] = [box.left, box.right, box.top, box.bottom].map(short);
  const strokes = [
    ...ticks.x
      .map(({ value }) => short(x(value)))
      .map((at) => `M${at} ${top}v${TICK_LENGTH}M${at} ${bottom}v${-TICK_LENGTH}`),
    ...ticks.y
      .map(({ value }) => short(y(value)))
      .map((at) => `M${left} ${at}h${TICK_LENGTH}M${right} ${at}h${-TICK_LENGTH}`),
  ];
  /** @type {(text: string, x: number, y: number, anchor: Text['anchor']) => Text} */
  const number = (text, x, y, anchor) => ({ runs: [{ text }], x, y, anchor, size: TICK_SIZE });
  const beneath = bottom + TICK_GAP + 0.85 * TICK_SIZE;
  return [
    { path: outline(box) + strokes.join(''), stroke: INK, width: 0.7 },
    ...ticks.y.map(({ value, text }) =>
      number(text, left - TICK_GAP, y(value) + 0.35 * TICK_SIZE, 'end'),
    ),
    ...(numbersX ? ticks.x : []).map(({ value, text }) =>
      number(text, x(value), beneath, 'middle'),
    ),
  ];
}
