// The curve over the data, and the loss by step.
import { formatCount, formatNumber } from '../../../charts/format.js';
import { seriesColour } from '../../../charts/theme.js';
import { paddedRange } from '../../../engine/drawing/range.js';

/** @import { Canvas, ChartSpec, Series } from '../../../charts/spec.js' */
/** @import { Frame } from '../../../engine/descent/run.js' */

/** @typedef {import('../../state/engine-client.js').Result<'pinnedDescent'>} Pinned */

// A logarithmic axis has no step 0, so the start stands here.
const START = 0.5;

/**
 * The way so far, with a dot for each step that stands apart and a ball at its end.
 * @param {Canvas} canvas
 * @param {number[][]} points
 */
export function paintWay({ context, x, y, theme }, points) {
  const pixels = points.map((point) => [x(point[0]), y(point[1])]);
  context.strokeStyle = context.fillStyle = theme.colour('series-1');
  context.lineJoin = 'round';
  context.lineWidth = 2;
  for (const [left, top] of pixels) context.lineTo(left, top);
  context.stroke();
  for (const [i, [left, top]] of pixels.entries()) {
    const next = pixels[i + 1];
    if (next && i > 0 && Math.hypot(next[0] - left, next[1] - top) < 6) continue;
    context.beginPath();
    context.arc(left, top, next ? 2.8 : 7, 0, 7);
    context.fill();
  }
  context.strokeStyle = theme.colour('surface');
  context.stroke();
}

/** @param {Pick<Frame, 'recipe' | 'learningRate'>} run */
const runLabel = ({ recipe: { scaling, method, batchSize }, learningRate }) =>
  [
    method !== 'plain' && method,
    `rate ${formatNumber(learningRate, 3)}`,
    scaling === 'none' ? 'unscaled' : `${scaling} scaling`,
    batchSize && `batch ${batchSize}`,
  ]
    .filter(Boolean)
    .join(', ');

/** @type {Pick<Series, 'mark' | 'colour' | 'size' | 'opacity' | 'label'>} */
export const WHOLE_RUN = {
  label: 'Whole run',
  mark: 'line',
  colour: 'series-1',
  size: 1.5,
  opacity: 0.45,
};
/** @type {Pick<Series, 'mark' | 'colour' | 'size' | 'dashed'>} */
export const PINNED_RUN = { mark: 'line', colour: 'series-2', size: 2, dashed: true };

/**
 * @param {Frame} frame
 * @param {ChartSpec} fitted the Fit view's chart
 * @returns {ChartSpec}
 */
export function curveSpec({ curves, firstCurves, iteration }, fitted) {
  /** @param {number} group */
  const colour = (group) => (curves.length > 1 ? seriesColour(group) : 'series-1');
  let gap = 0;
  for (const { y, exact } of curves)
    for (const [i, value] of y.entries()) gap = Math.max(gap, Math.abs(value - exact.y[i]) || 0);
  // The axis takes in the start, and closes in on the data as the curve does.
  const [low, high] = fitted.y.range;
  const [lowest, highest] = paddedRange([
    fitted.y.range,
    ...firstCurves,
    ...curves.map(({ y }) => y),
  ]);
  const reach = Math.min(Math.max(0, 4 * gap - (high - low)), 3 * (Math.abs(low) + Math.abs(high)));
  /** @type {Series[]} */
  const lines = curves.flatMap(({ y, exact, group }, i) => [
    {
      ...exact,
      mark: 'line',
      label: 'Exact fit',
      colour: 'muted',
      size: 1.5,
      dashed: true,
      legend: !i,
    },
    {
      x: exact.x,
      y,
      mark: 'line',
      label: 'Descent',
      colour: colour(group),
      legend: curves.length === 1,
    },
  ]);
  return {
    summary: `${fitted.y.label} against ${fitted.x.label}. After ${formatCount(iteration, 'step')} the curve is at most ${formatNumber(gap, 3)} from the exact fit.`,
    x: fitted.x,
    y: { ...fitted.y, range: [Math.max(lowest, low - reach), Math.min(highest, high + reach)] },
    series: [...fitted.series.filter(({ mark }) => mark === 'points'), ...lines],
  };
}

/**
 * @param {Frame} frame
 * @param {Pinned | undefined} pinned
 * @returns {ChartSpec}
 */
export function lossSpec(frame, pinned) {
  const { trail, minimum, time, glidingLoss, iteration, loss, last } = frame;
  const { steps, losses } = trail;

  // A perfect fit's floor is 0, or only rounding above it.
  const floor = Math.max(minimum.loss, 1e-20 * losses[0]) || 1;
  const above = losses.map((value) => Math.max(value, floor));
  const way = steps.flatMap((step, i) => (step <= time ? [[step || START, above[i]]] : []));
  const highest = Math.min(
    Math.max(2 * floor, ...losses, pinned?.trail.losses[0] ?? 0),
    1e40 * floor,
    1e280,
  );
  /** @type {Series[]} */
  const series = [{ ...WHOLE_RUN, label: runLabel(frame), legend: true, x: steps, y: above }];
  if (pinned) {
    const { steps, losses } = pinned.trail;
    series.push({
      ...PINNED_RUN,
      label: `pinned: ${runLabel(pinned)}`,
      legend: true,
      x: steps,
      y: losses,
    });
  }
  const longest = Math.max(10, last, iteration, pinned?.trail.steps.at(-1) ?? 0);
  return {
    summary: `The loss by step, on logarithmic axes. It starts at ${formatNumber(losses[0])} and is ${formatNumber(loss)} after ${formatCount(iteration, 'step')}; its minimum is ${formatNumber(minimum.loss)}.`,
    x: { label: 'Step', log: true, range: paddedRange([[START, longest]], true) },
    y: {
      label: 'Loss (MSE)',
      log: true,
      range: paddedRange([[floor * (floor / highest) ** 0.13, highest]], true),
    },
    series,
    markers: [{ y: floor }],
    underlay({ context, x, y, theme, area }) {
      context.moveTo(x(START), y(above[0]));
      context.lineTo(x(1), y(above[1]));
      context.strokeStyle = theme.colour(WHOLE_RUN.colour, WHOLE_RUN.opacity);
      context.lineWidth = 1.5;
      context.stroke();
      // The label stands beneath the floor, where no run can cross it.
      context.font = `${theme.font.size}px ${theme.font.family}`;
      context.fillStyle = theme.colour('muted');
      context.textAlign = 'left';
      context.textBaseline = 'top';
      context.fillText(
        `minimum ${formatNumber(minimum.loss)}`,
        area.left + 4,
        Math.min(y(floor) + 8, area.bottom - theme.font.size),
      );
    },
    overlay: (canvas) =>
      paintWay(canvas, [
        ...way,
        [Math.max(time, (time + 1) * START), Math.max(glidingLoss, floor)],
      ]),
  };
}
