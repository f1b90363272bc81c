// The path over the loss's contours, which are exact ellipses.
import { formatCount, formatNumber } from '../../../charts/format.js';
import { paddedRange } from '../../../engine/drawing/range.js';
import { PINNED_RUN, paintWay, WHOLE_RUN } from './plots.js';

/** @import { Canvas, ChartSpec, Series } from '../../../charts/spec.js' */
/** @import { Frame, Trail } from '../../../engine/descent/run.js' */

/**
 * The contours' shape: the direction of their short axis, and the logarithm of long over short.
 * @typedef {{ angle: number, stretch: number }} Oval
 */

// Each contour is this much smaller than the last, so its excess loss is half as large.
const SHRINK = Math.SQRT1_2;
// In half-widths of the chart. Further out, a canvas's coordinates lose their accuracy.
const FAR = 40;

/**
 * @param {Frame['contours']} contours
 * @returns {Oval}
 */
export const ovalOf = ({ angle, along, across }) => ({
  angle,
  stretch: Math.min(Math.log(along / across) / 2, 30) || 0,
});

/**
 * @param {Oval} from
 * @param {Oval} to
 * @param {number} share
 * @returns {Oval}
 */
export function between(from, to, share) {
  // An ellipse is the same after half a turn, so it takes the shorter way.
  const turn = to.angle - from.angle;
  return {
    angle: to.angle - (1 - share) * (turn - Math.PI * Math.round(turn / Math.PI)),
    stretch: from.stretch + share * (to.stretch - from.stretch),
  };
}

/**
 * @param {Canvas} canvas
 * @param {Oval} oval
 * @param {number[]} centre
 * @param {number[]} halves of the axes' ranges
 */
function paintContours({ context, x, y, theme }, { angle, stretch }, [a, b], [wide, tall]) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const across = (x(a + wide / FAR) - x(a)) * (FAR / wide);
  const up = (y(b + tall / FAR) - y(b)) * (FAR / tall);
  const pixels = Math.hypot(across * sin, up * cos);
  const outermost = 1.6 * (wide * Math.abs(cos) + tall * Math.abs(sin));
  const rings = Math.min(10 + stretch / Math.log(1 / SHRINK), 14);
  context.fillStyle = theme.colour('accent', 0.045);
  context.strokeStyle = theme.colour('accent', 0.4);
  for (let ring = 0; ring < rings; ring++) {
    const short = outermost * SHRINK ** ring;
    const long = Math.min(short * Math.exp(stretch), (FAR * 500) / pixels);
    context.save();
    context.transform(
      across * cos * short,
      up * sin * short,
      -across * sin * long,
      up * cos * long,
      x(a),
      y(b),
    );
    context.beginPath();
    context.arc(0, 0, 1, 0, 7);
    context.restore();
    context.fill();
    context.stroke();
  }
}

/**
 * @param {Frame} frame
 * @param {string} term
 * @param {number} middle
 * @param {number} half
 * @returns {ChartSpec['x']}
 */
const weightAxis = ({ recipe }, term, middle, half) => ({
  label:
    term === '(Intercept)'
      ? 'Intercept'
      : `Weight of ${recipe.scaling === 'none' ? '' : 'scaled '}${term}`,
  range: [middle - half, middle + half],
});

/**
 * One weight has no contours: its loss is a parabola.
 * @param {Frame} frame
 * @returns {ChartSpec}
 */
export function bowlSpec(frame) {
  const { trail, terms, minimum, contours, time, gliding, glidingLoss } = frame;
  const [best] = minimum.weights;
  const half = 1.4 * Math.abs(trail.x[0] - best) || 1;
  const x = Array.from({ length: 61 }, (_, i) => best + half * (i / 30 - 1));
  // The section moves the one weight twice over.
  const y = x.map((weight) => minimum.loss + (contours.along / 2) * (weight - best) ** 2);
  const way = trail.x.flatMap((w, i) => (trail.steps[i] <= time ? [[w, trail.losses[i]]] : []));
  return {
    summary: `The loss is a parabola in the one weight, which is at ${formatNumber(frame.weights[0])}; the minimum is at ${formatNumber(best)}.`,
    x: weightAxis(frame, terms[0], best, half),
    y: { label: 'Loss (MSE)', range: paddedRange([y]) },
    series: [
      { label: 'Loss', mark: 'line', x, y, colour: 'accent', legend: true },
      { ...WHOLE_RUN, x: trail.x, y: trail.losses },
    ],
    overlay: (canvas) => paintWay(canvas, [...way, [gliding[0], glidingLoss]]),
  };
}

/**
 * @param {Frame} frame
 * @param {{ pinned?: import('./plots.js').Pinned, equalAxes: boolean, aspects: number[],
 *   oval: () => Oval, measure: (canvas: Canvas) => void }} drawing `aspects` are width over height:
 *   roughly, from the canvas alone, and exactly, between the axes.
 * @returns {ChartSpec}
 */
export function valleySpec(frame, { pinned, equalAxes, aspects, oval, measure }) {
  const { trail, terms, recipe, minimum, time, gliding, iteration, weights } = frame;
  const centre = trail.pair.map((j) => minimum.weights[j]);
  // Weights under another scaling are other quantities.
  const other = pinned?.recipe.scaling === recipe.scaling ? pinned.trail : undefined;
  // The frame holds the paths, and enough beyond the minimum to show it as one.
  const boxes = /** @type {const} */ (['x', 'y']).map((axis, k) => {
    const values = [trail, other ?? trail].flatMap((path) => {
      const beyond = centre[k] - path[axis][0];
      const explodes = Number(path.losses.at(-1)) > 1000 * path.losses[0];
      return explodes
        ? [centre[k] - 2 * beyond, centre[k] + 2 * beyond]
        : [...path[axis], centre[k] + 0.3 * beyond];
    });
    return paddedRange([values]);
  });
  const middle = boxes.map(([low, high]) => (low + high) / 2);
  const [wide, tall] = boxes.map(([low, high]) => (high - low) / 2);
  const half = Math.max(tall, wide / aspects[0]);
  const halves = equalAxes ? [half * aspects[1], half] : [wide, tall];
  /** @type {(a: number, b: number) => boolean} */
  const isFar = (a, b) =>
    Math.hypot((a - centre[0]) / halves[0], (b - centre[1]) / halves[1]) > FAR;
  /** @param {Trail} path */
  const inReach = ({ x, y }) => {
    const end = x.findIndex((a, i) => isFar(a, y[i])) + 1 || x.length;
    return { x: x.slice(0, end), y: y.slice(0, end) };
  };
  const path = inReach(trail);
  const way = path.x.flatMap((a, i) => (trail.steps[i] <= time ? [[a, path.y[i]]] : []));
  if (time <= trail.steps[path.x.length - 1]) way.push(trail.pair.map((j) => gliding[j]));
  /** @type {Series[]} */
  const series = [
    { ...WHOLE_RUN, ...path },
    {
      label: 'Minimum',
      mark: 'points',
      x: [centre[0]],
      y: [centre[1]],
      colour: 'text',
      shape: 4,
      size: 7,
      legend: true,
    },
  ];
  if (other) series.unshift({ ...PINNED_RUN, ...inReach(other), label: 'Pinned', legend: true });
  const names = trail.pair.map((j) => terms[j]);
  const [x, y] = names.map((name, k) => weightAxis(frame, name, middle[k], halves[k]));
  /** @param {number[]} all */
  const place = (all) => trail.pair.map((j) => formatNumber(all[j])).join(', ');
  return {
    summary: `Contours of the loss over the weights of ${names.join(' and ')}. After ${formatCount(iteration, 'step')} they are at (${place(weights)}); the minimum is at (${place(minimum.weights)}).`,
    x,
    y,
    series,
    underlay(canvas) {
      measure(canvas);
      paintContours(canvas, oval(), centre, halves);
    },
    overlay: (canvas) => paintWay(canvas, way),
  };
}
