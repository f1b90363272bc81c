// The curve over the data, and the loss by step.
import { seriesColour } from '../../../charts/theme.js';
import { paddedRange } from '../../../engine/drawing/range.js';
import { planeSpec } from '../shared/plane.js';
import { lossLabel, missText } from '../shared/response.js';

/** @import { Canvas, ChartSpec, Series } from '../../../charts/spec.js' */
/** @import { Frame, Pinned } from '../../../engine/descent/frame.js' */
/** @import { Lab } from '../../state/lab.js' */

// A logarithmic axis has no step 0, so the start stands here.
const START = 0.5;
const LISTED_STEPS = 12;

/** @type {Pick<Series, 'mark' | 'colour' | 'size' | 'opacity'>} */
export const WHOLE_RUN = { mark: 'line', colour: 'series-1', size: 1.5, opacity: 0.45 };
/** @type {Pick<Series, 'mark' | 'colour' | 'size' | 'dashed'>} */
export const PINNED_RUN = { mark: 'line', colour: 'series-2', size: 2, dashed: true };

/** @type {Pick<Series, 'mark' | 'colour' | 'size' | 'dashed'>} */
const EXACT = { mark: 'line', colour: 'muted', size: 1.5, dashed: true };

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
    context.arc(left, top, next ? 2.8 : 7, 0, 2 * Math.PI);
    context.fill();
  }
  context.strokeStyle = theme.colour('surface');
  context.stroke();
}

/**
 * The setting outlasts a change of model, but only a squared error is halved.
 * @type {(kind: Frame['kind'], options: Frame['options']) => boolean}
 */
export const isHalved = ({ can }, { halfLoss = false }) => can.normalEquations && halfLoss;

/**
 * What is descended, such as “Log-loss + ridge”.
 * @param {Lab} lab
 * @param {Frame} frame
 */
export const objectiveLabel = (lab, { kind, options, ridge }) =>
  lab.say('descent.objective', {
    kind: kind.name,
    loss: lossLabel(lab, kind.loss),
    half: isHalved(kind, options),
    penalised: ridge > 0,
  });

/**
 * @param {Lab} lab
 * @param {Frame} frame
 * @param {Pinned} run
 */
const runLabel = ({ say, format }, { kind }, { options, firstRate, decays, batchSize }) =>
  say('descent.run', {
    method: options.method,
    scaling: options.scaling,
    rate: format.number(firstRate, 3),
    decays,
    half: isHalved(kind, options),
    batchSize: batchSize ?? 0,
  });

/**
 * @param {Lab} lab
 * @param {Frame} frame
 * @param {ChartSpec} fitted the Fit view's chart
 * @returns {ChartSpec}
 */
export function curveSpec(lab, { curves, outset, iteration, minimum, kind }, fitted) {
  const gap = Math.max(0, ...curves.map((curve) => curve.gap));
  // The axis takes in the start, and closes in on the data as the curve does.
  const [low, high] = fitted.y.range;
  const heights = [...outset.curves, ...curves].map(({ y }) => y);
  const [lowest, highest] = paddedRange([fitted.y.range, ...heights]);
  const reach = Math.min(Math.max(0, 4 * gap - (high - low)), 3 * (Math.abs(low) + Math.abs(high)));
  /** @type {Series[]} */
  const lines = curves.flatMap(({ y, exact, group }, i) => [
    ...(minimum
      ? [{ ...exact, ...EXACT, label: lab.say('descent.column.exact'), legend: !i }]
      : []),
    {
      x: exact.x,
      y,
      mark: 'line',
      label: lab.say('descent.curve'),
      colour: curves.length > 1 ? seriesColour(group) : 'series-1',
      legend: curves.length === 1,
    },
  ]);
  return {
    summary: lab.say('descent.curve.summary', {
      x: fitted.x.label,
      y: fitted.y.label,
      steps: iteration,
      exact: minimum !== null,
      gap: missText(lab, gap, fitted.y.kind, 3),
    }),
    x: fitted.x,
    y: kind.can.classify
      ? fitted.y
      : { ...fitted.y, range: [Math.max(lowest, low - reach), Math.min(highest, high + reach)] },
    series: [...fitted.series.filter(({ mark }) => mark === 'points'), ...lines],
  };
}

/**
 * The boundary of the present weights between the classes, beside that of the exact fit.
 * @param {Lab} lab
 * @param {Frame} frame
 * @param {NonNullable<import('../../../engine/descent/backdrop.js').Backdrop['plane']>} plane
 */
export function boundarySpec(lab, { surface, gliding }, { points, exact }) {
  const label = lab.say('descent.column.exact');
  const more = exact ? [{ ...exact, ...EXACT, label, legend: true }] : [];
  // Weights that are all 0 favour neither class anywhere.
  return planeSpec(lab, points, gliding.some(Boolean) ? surface : undefined, { more });
}

/**
 * @param {Lab} lab
 * @param {Frame} frame
 * @param {Pinned | undefined} pinned
 * @returns {ChartSpec}
 */
export function lossSpec(lab, frame, pinned) {
  const { say, format } = lab;
  const { trail, minimum, time, glidingLoss, iteration, loss, end, horizon } = frame;
  // A perfect fit's floor is 0, or only rounding above it.
  const least = minimum?.loss ?? Math.min(...trail.losses, ...(pinned?.trail.losses ?? []));
  const floor = Math.max(least, 1e-20 * trail.losses[0]) || 1;
  /** @type {(typeof WHOLE_RUN & { label: string, trail: Frame['trail'] })[]} */
  const runs = [{ ...WHOLE_RUN, label: runLabel(lab, frame, frame), trail }];
  if (pinned) {
    const label = say('descent.run.pinned', { run: runLabel(lab, frame, pinned) });
    runs.push({ ...PINNED_RUN, label, trail: pinned.trail });
  }
  const series = runs.map(({ trail: { steps, losses }, ...look }) => ({
    ...look,
    legend: true,
    x: steps.map((step) => step || START),
    y: losses.map((value) => Math.max(value, floor)),
  }));
  const [{ x: steps, y: losses }] = series;
  const way = steps.flatMap((step, i) => (trail.steps[i] <= time ? [[step, losses[i]]] : []));
  way.push([Math.max(time, (time + 1) * START), Math.max(glidingLoss, floor)]);
  // A pinned run that explodes is followed only so far that the other can still be read.
  const beside = pinned?.trail.losses.map((value, _, [first]) => Math.min(value, 1000 * first));
  const highest = Math.max(2 * floor, ...losses, ...(beside ?? []));
  const top = Math.min(highest, 1e40 * floor, 1e280);
  const longest = Math.max(10, horizon, Math.min(end ?? 0, 1e8), pinned?.trail.steps.at(-1) ?? 0);
  const [stepLabel, label] = [say('descent.step'), objectiveLabel(lab, frame)];
  return {
    summary: say('descent.loss.summary', {
      first: format.number(trail.losses[0]),
      loss: format.number(loss),
      steps: iteration,
      bounded: minimum !== null,
      minimum: format.number(least),
    }),
    x: { label: stepLabel, log: true, range: paddedRange([[START, longest]], true) },
    y: { label, log: true, range: paddedRange([[floor * (floor / top) ** 0.13, top]], true) },
    series,
    markers: minimum ? [{ y: floor }] : [],
    table: () => [
      [say('chart.series'), stepLabel, label],
      ...runs.flatMap(({ label, trail: { steps, losses } }) => {
        const last = steps.length - 1;
        const listed = Array.from(
          { length: LISTED_STEPS },
          (_, k) => Math.round((last + 1) ** (k / (LISTED_STEPS - 1))) - 1,
        );
        return [...new Set(listed)].map((i) => [
          label,
          format.number(steps[i], 9),
          format.value(losses[i]),
        ]);
      }),
    ],
    underlay({ context, y, theme, area }) {
      // The label stands beneath the floor, where no run can cross it.
      context.font = `${theme.font.size}px ${theme.font.family}`;
      context.fillStyle = theme.colour('muted');
      context.textAlign = 'left';
      context.textBaseline = 'top';
      context.fillText(
        say('descent.loss.minimum', { bounded: minimum !== null, loss: format.number(least) }),
        area.left + 4,
        Math.min(y(floor) + 8, area.bottom - theme.font.size),
        area.width - 8,
      );
    },
    overlay: (canvas) => paintWay(canvas, way),
  };
}
