// The four charts of the Diagnostics view, as R's plot.lm has them.
import { formatCount, formatNumber } from '../../../charts/format.js';
import { paddedRange } from '../../../engine/drawing/range.js';

/** @import { Axis } from '../../../charts/axes.js' */
/** @import { ChartSpec, Series } from '../../../charts/spec.js' */
/** @import { Diagnosis } from '../../../engine/diagnostics/residuals.js' */

const INFLUENTIAL = 0.5;
const CONTOUR_POINTS = 60;

/**
 * @param {string} label
 * @param {{ x: ArrayLike<number>, y: ArrayLike<number> } | undefined} path
 * @param {Partial<Series>} [look]
 * @returns {Series[]}
 */
const guide = (label, path, look) =>
  path ? [{ ...path, mark: 'line', label, colour: 'accent', size: 2, ...look }] : [];

/**
 * @param {Diagnosis} diagnosis
 * @param {[string, Float64Array]} across a label and values
 * @param {[string, Float64Array]} up
 * @param {(x: Axis, y: Axis) => Series[]} guides
 * @param {boolean} [fromZero] along x
 * @returns {ChartSpec}
 */
function scatter({ rows, influence }, [xLabel, x], [yLabel, y], guides, fromZero) {
  const defined = [...rows.keys()].filter((i) => Number.isFinite(x[i] + y[i]));
  /** @param {boolean} influential @returns {Series} */
  function points(influential) {
    const members = defined.filter(
      (i) => Number(influence?.cooks[i]) > INFLUENTIAL === influential,
    );
    const [xs, ys, own] = [x, y, rows].map((values) => members.map((i) => values[i]));
    const look = influential
      ? { label: 'Influential', colour: 'series-1', shape: 1, size: 6 }
      : { label: 'Data', colour: 'point', opacity: 0.6, size: rows.length > 100 ? 2.5 : 4.5 };
    return { mark: 'points', x: xs, y: ys, rows: own, ...look };
  }
  const axis = { label: xLabel, range: paddedRange([x, fromZero ? [0] : []]) };
  const upward = { label: yLabel, range: paddedRange([y, [0]]) };
  const furthest = defined.reduce((a, i) => (Math.abs(y[i]) > Math.abs(y[a]) ? i : a), defined[0]);
  return {
    summary: `${yLabel} against ${xLabel}, ${formatCount(defined.length, 'point')}. Row ${rows[furthest] + 1} is furthest from 0, at ${formatNumber(y[furthest])}.`,
    x: axis,
    y: upward,
    series: [points(false), ...guides(axis, upward), points(true)],
  };
}

/**
 * Where Cook's distance D = r²·h / (p·(1 − h)) has this value, above and below 0.
 * @param {number} distance
 * @param {number} rank p
 * @param {number} reach the largest leverage h
 * @param {number[]} range of r. A curve that stays outside it is left out of the legend.
 */
function cookContour(distance, rank, reach, [low, high]) {
  const half = Array.from(
    { length: CONTOUR_POINTS },
    (_, i) => Math.min(reach, 1) * ((i + 1) / CONTOUR_POINTS) ** 2,
  );
  const y = half.map((h) => Math.sqrt((distance * rank * (1 - h)) / h));
  const path = { x: [...half, 0, ...half], y: [...y, Number.NaN, ...y.map((r) => -r)] };
  const legend = Math.min(...y) < Math.max(high, -low);
  const look = { colour: 'series-1', size: 1.5, dashed: distance < 1, legend };
  return guide(`Cook’s distance ${distance}`, path, look);
}

/** @param {Diagnosis} diagnosis */
export function diagnosticFigures(diagnosis) {
  const { fitted, residuals, scaled, scores, influence, trends, rank, metrics } = diagnosis;
  /** @type {[string, Float64Array]} */
  const alongFit = [`Fitted ${diagnosis.response}`, fitted];
  const name = influence ? 'Standardised residual' : 'Residual';
  /** @type {(label: string, slope: number, x: Axis) => Series[]} */
  const straight = (label, slope, { range }) =>
    guide(
      label,
      { x: range, y: range.map((x) => slope * x) },
      { colour: 'muted', size: 1.5, dashed: true },
    );
  const swayed = influence?.cooks.some((distance) => distance > INFLUENTIAL);
  return [
    {
      title: 'Residuals against fitted',
      hint: 'Look for an even band around 0. A bend means that the model misses a curve.',
      spec: scatter(diagnosis, alongFit, ['Residual', residuals], (x) => [
        ...straight('Zero', 0, x),
        ...guide('Trend', trends[0]),
      ]),
    },
    {
      title: 'Normal Q-Q',
      hint: 'Look for points along the line. Ends that stray mean outliers or skew.',
      spec: scatter(diagnosis, ['Normal quantile', scores], [name, scaled], (x) =>
        straight('Normal', influence ? 1 : metrics.rmse, x),
      ),
    },
    {
      title: 'Scale-location',
      hint: 'Look for a level trend. A slope means that the misses grow or shrink with the fit.',
      spec: scatter(
        diagnosis,
        alongFit,
        [`√|${name}|`, scaled.map((value) => Math.sqrt(Math.abs(value)))],
        () => guide('Trend', trends[1]),
      ),
    },
    influence && {
      title: 'Leverage',
      hint: swayed
        ? 'Look for triangles beyond the curves. Each of those rows moves the fit by itself.'
        : `Look for rows far right and far from 0. None has a Cook’s distance over ${INFLUENTIAL}.`,
      spec: scatter(
        diagnosis,
        ['Leverage', influence.leverage],
        [name, scaled],
        ({ range }, y) =>
          [INFLUENTIAL, 1].flatMap((level) => cookContour(level, rank, range[1], y.range)),
        true,
      ),
    },
  ].filter((figure) => figure !== undefined);
}
