// The Compare view's charts.
import { formatNumber } from '../../../charts/format.js';
import { seriesColour } from '../../../charts/theme.js';
import { paddedRange } from '../../../engine/drawing/range.js';

/** @import { ChartSpec, Series } from '../../../charts/spec.js' */
/** @import { Comparison } from '../../../engine/compare/scores.js' */

// Cross-validated errors that are nearer than this to the least are as good as it.
export const NOTABLY_WORSE = 1.02;
const NAMED_TERMS = 8;
const DRAWN_TERMS = 60;

/**
 * A line that its shape tells apart, as well as its colour.
 * @param {string} label
 * @param {number} shape
 * @param {ArrayLike<number>} x
 * @param {ArrayLike<number>} y
 * @param {number} every so many points has a mark
 * @returns {Series}
 */
const markedLine = (label, shape, x, y, every) => ({
  ...{ label, shape, x, y },
  mark: 'points',
  colour: seriesColour(shape),
  legend: true,
  dataset: {
    showLine: true,
    borderWidth: 2.5,
    pointRadius: Array.from(x, (_, i) => ((i + 4 * shape) % every ? 0 : 3.5)),
  },
});

/** @param {Comparison} comparison */
export const isPenalty = ({ by }) => by === 'ridge' || by === 'lasso';

/** @param {Comparison} comparison */
export const placed = ({ scored }) => scored.filter(({ at }) => at !== undefined);

/**
 * The axis along which the candidates lie, with the lab's own model marked on it.
 * @param {Comparison} comparison
 */
function candidateAxis(comparison) {
  const { by, scored, current } = comparison;
  const x = placed(comparison).map(({ at }) => Number(at));
  const log = isPenalty(comparison);
  const at = log ? scored[current].candidate[/** @type {'ridge'} */ (by)] : scored[current].at;
  /** @type {import('../../../charts/axes.js').Axis} */
  const axis = log
    ? { label: `${by === 'ridge' ? 'Ridge' : 'Lasso'} λ`, log, range: paddedRange([x], log) }
    : { label: 'Degree', step: 1, range: [Math.min(...x) - 0.5, Math.max(...x) + 0.5] };
  return { x, axis, markers: at ? [{ x: at, label: 'Yours' }] : [] };
}

/**
 * Training and cross-validated error of each candidate.
 * @param {Comparison} comparison
 * @param {string} summary
 * @returns {ChartSpec}
 */
export function errorSpec(comparison, summary) {
  const { by, scored, best, current, response } = comparison;
  const rivals = placed(comparison);
  const { x, axis, markers } = candidateAxis(comparison);
  const training = rivals.map(({ trainingMse }) => trainingMse);
  const unseen = rivals.map(({ mse }) => mse);
  const least = Math.min(...unseen);
  // The best of all may have no place on the axis; and of a tie, it need not be the least.
  const winner = rivals.includes(scored[best])
    ? rivals.indexOf(scored[best])
    : unseen.indexOf(least);
  const apart = scored.filter(
    ({ at, mse }, i) => at === undefined && mse >= 0 && (i === best || i === current),
  );
  // An overfit's error has no bound. It is left to run off the chart, so that the rest can be read.
  const top = Math.max(3 * least, 1.5 * Math.max(...training));
  const values = [
    ...training,
    ...[...unseen, ...apart.map(({ mse }) => mse)].map((mse) => Math.min(mse, top)),
  ];
  const log = least > 0 && Math.max(...values) > 30 * least;
  const errors = {
    label: `MSE of ${response}`,
    log,
    range: paddedRange([log ? values.map((mse) => Math.max(mse, least / 30)) : values], log),
  };
  const every = isPenalty(comparison) ? 5 : 1;
  const series = [
    markedLine('Training', 0, x, training, every),
    markedLine('Cross-validated', 1, x, unseen, every),
  ];
  if (scored[best].at !== undefined) {
    const look = { colour: 'text', shape: 3, size: 10, hollow: true, legend: true };
    series.push({ mark: 'points', label: 'Best', x: [x[winner]], y: [least], ...look });
  }
  if (by === 'predictors') {
    const levels = rivals.map(({ label }) => label).reverse();
    return {
      summary,
      x: { ...errors, log: false, range: paddedRange([training, unseen]) },
      y: { ...axis, label: '', levels },
      markers: [{ x: unseen[0] }],
      series: series.map((one) => ({ ...one, x: one.y, y: one.x, dataset: undefined })),
    };
  }
  // Overfitting: more freedom than the best has, and a worse score for it.
  const freer = isPenalty(comparison) ? -1 : 1;
  let edge = winner;
  while (unseen[edge] <= NOTABLY_WORSE * least) edge += freer;
  if (edge in x && least > 0) {
    const end = freer > 0 ? axis.range[1] : axis.range[0];
    const [low, high] = errors.range;
    series.unshift({
      mark: 'band',
      label: 'Overfitting',
      x: [(x[edge] + x[edge - freer]) / 2, end],
      y: [low, low],
      upper: [high, high],
      colour: 'error',
      opacity: 0.1,
      legend: true,
    });
  }
  const lines = apart.map(({ label, mse }) => ({
    y: mse,
    label: `${label}: ${formatNumber(mse)}`,
  }));
  return { summary, x: axis, y: errors, series, markers: [...markers, ...lines] };
}

/**
 * @param {Comparison} comparison
 * @param {NonNullable<Comparison['overlay']>} overlay
 * @param {import('../../../charts/format.js').Kind[]} kinds of x and y
 * @returns {ChartSpec}
 */
export function overlaySpec({ shown, scored, response }, overlay, kinds) {
  const { name, x, y, grid, curves, truth } = overlay;
  const labels = shown.map(({ index }) => scored[index].label);
  /** @type {Series[]} */
  const series = [
    {
      mark: 'points',
      label: 'Data',
      x,
      y,
      colour: 'point',
      opacity: 0.4,
      size: x.length > 100 ? 2 : 4,
    },
    ...shown.map(({ slot }, k) =>
      markedLine(labels[k], slot, grid, curves[k], overlay.group ? 61 : 24),
    ),
  ];
  if (truth) {
    const look = { colour: 'text', size: 1.5, dashed: true, legend: true };
    series.push({ ...truth, mark: 'line', label: 'True curve', ...look });
  }
  return {
    summary: `${response} against ${name}, with these fits: ${labels.join(', ')}.`,
    x: { label: name, kind: kinds[0], range: paddedRange([x]) },
    y: { label: response, kind: kinds[1], range: paddedRange([paddedRange([y])]) },
    series,
  };
}

/**
 * Each standardised weight against λ.
 * @param {Comparison} comparison
 * @returns {ChartSpec}
 */
export function pathSpec(comparison) {
  const { x, axis, markers } = candidateAxis(comparison);
  const rivals = placed(comparison);
  const paths = comparison.terms
    .map((term, j) => ({
      term,
      y: rivals.map(({ standardized }) => standardized?.[j] ?? Number.NaN),
    }))
    .filter(({ y }) => !Number.isNaN(y[0]));
  if (paths.length > NAMED_TERMS)
    paths.sort((a, b) => Math.abs(b.y[0]) - Math.abs(a.y[0])).splice(DRAWN_TERMS);
  // Powers nearly cancel, so without a penalty their weights dwarf those at any useful λ.
  const size = Math.max(...paths.map(({ y }) => Math.abs(y[x.length >> 1])));
  const reach = 4 * size || Infinity;
  const values = paths.flatMap(({ y }) =>
    y.map((value) => Math.max(-reach, Math.min(value, reach))),
  );
  return {
    summary: `The ${paths.length} largest standardised weights, which shrink towards 0 as λ grows.`,
    x: axis,
    y: { label: 'Standardised weight', range: paddedRange([values, [0]]) },
    series: paths.map(({ term, y }, k) =>
      k < NAMED_TERMS
        ? markedLine(term, k, x, y, 10)
        : { mark: 'line', label: term, x, y, colour: 'muted', size: 1 },
    ),
    markers,
  };
}
