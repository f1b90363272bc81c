// The four charts of the Diagnostics view, as R's plot.lm has them.
import { paddedRange } from '../../../engine/drawing/range.js';
import { probabilityLabel } from '../../ui/outcome.js';
import { missText, responseKind } from '../shared/response.js';
import { calibrationFigure } from './calibration.js';

/** @import { Axis } from '../../../charts/axes.js' */
/** @import { ChartSpec, Series } from '../../../charts/spec.js' */
/** @import { Diagnosis } from '../../../engine/diagnostics/residuals.js' */
/** @import { Lab } from '../../state/lab.js' */

/** @typedef {Omit<Axis, 'range'> & { values: Float64Array, fromZero?: boolean }} Quantity */

/**
 * @param {string} label
 * @param {{ x: ArrayLike<number>, y: ArrayLike<number> } | undefined} path
 * @param {Partial<Series>} [look]
 * @returns {Series[]}
 */
export const guide = (label, path, look) =>
  path ? [{ ...path, mark: 'line', label, colour: 'accent', size: 2, ...look }] : [];

/** @type {(label: string, slope: number, x: Axis) => Series[]} */
export const straight = (label, slope, { range }) =>
  guide(
    label,
    { x: range, y: range.map((x) => slope * x) },
    { colour: 'muted', size: 1.5, dashed: true },
  );

/**
 * @param {Lab} lab
 * @param {Diagnosis} diagnosis
 * @param {Quantity} across
 * @param {Quantity} up
 * @param {(x: Axis, y: Axis) => Series[]} guides
 * @returns {ChartSpec}
 */
export function scatter(
  lab,
  { rows, influence },
  { values: x, ...across },
  { values: y, ...up },
  guides,
) {
  const defined = [...rows.keys()].filter((i) => Number.isFinite(x[i] + y[i]));
  const marked = new Set(influence?.influential);
  /** @param {boolean} influential @returns {Series} */
  function points(influential) {
    const members = defined.filter((i) => marked.has(i) === influential);
    const [xs, ys, own] = [x, y, rows].map((values) => members.map((i) => values[i]));
    const look = influential
      ? { label: lab.say('diagnostics.influential'), colour: 'series-1', shape: 1, size: 6 }
      : {
          label: lab.say('figures.data'),
          colour: 'point',
          opacity: 0.6,
          size: rows.length > 100 ? 2.5 : 4.5,
        };
    return { mark: 'points', x: xs, y: ys, rows: own, ...look };
  }
  const xAxis = { ...across, range: paddedRange([x, across.fromZero ? [0] : []]) };
  const yAxis = { ...up, range: paddedRange([y, [0]]) };
  const furthest = defined.reduce((a, i) => (Math.abs(y[i]) > Math.abs(y[a]) ? i : a), defined[0]);
  return {
    summary: lab.say('diagnostics.summary', {
      x: across.label,
      y: up.label,
      count: defined.length,
      row: rows[furthest] + 1,
      value: missText(lab, y[furthest], up.kind),
    }),
    x: xAxis,
    y: yAxis,
    series: [points(false), ...guides(xAxis, yAxis), points(true)],
  };
}

/**
 * A curve of Cook's distance, above and below 0. If it stays off the chart, it is not in the legend.
 * @param {Lab} lab
 * @param {{ distance: number, h: Float64Array, r: Float64Array }} contour
 * @param {Axis} y
 */
function cookContour({ say }, { distance, h, r }, { range: [low, high] }) {
  const path = { x: [...h, 0, ...h], y: [...r, Number.NaN, ...r.map((value) => -value)] };
  const legend = Math.min(...r) < Math.max(high, -low);
  const look = { colour: 'series-1', size: 1.5, dashed: distance < 1, legend };
  return guide(say('diagnostics.contour', { distance }), path, look);
}

/** @type {(lab: Lab, diagnosis: Diagnosis) => Quantity} */
export function residualOf(lab, { residuals, kind: { link } }) {
  if (link !== 'identity')
    return { label: lab.say('diagnostics.deviance-residual'), values: residuals };
  const kind = responseKind(lab);
  const label = lab.say('diagnostics.residual', { days: kind === 'date' });
  return { label, values: residuals, kind: kind === 'date' ? 'number' : kind };
}

/**
 * @param {Lab} lab
 * @param {Diagnosis} diagnosis
 */
export function diagnosticFigures(lab, diagnosis) {
  const { say } = lab;
  const { scaled, spread, scores, deviation, influence, trends, classes, calibration } = diagnosis;
  const response = classes ? probabilityLabel(lab, classes) : diagnosis.response;
  const kind = responseKind(lab);
  /** @type {Quantity} */
  const fitted = { label: say('diagnostics.fitted', { response }), values: diagnosis.fitted, kind };
  const residual = residualOf(lab, diagnosis);
  const standardised = influence
    ? { label: say('diagnostics.standardised'), values: scaled }
    : residual;
  /** @type {(name: 'residuals' | 'normal' | 'spread' | 'leverage', x: Quantity, y: Quantity, guides: (x: Axis, y: Axis) => Series[]) => { title: string, hint: string, spec: ChartSpec }} */
  const figure = (name, x, y, guides) => ({
    title: say(`diagnostics.chart.${name}`),
    hint: say(`diagnostics.hint.${name}`, {
      count: influence?.influential.length,
      threshold: influence?.threshold,
    }),
    spec: scatter(lab, diagnosis, x, y, guides),
  });
  const trend = say('diagnostics.trend');
  const figures = [
    figure('residuals', fitted, residual, (x) => [
      ...straight(say('diagnostics.zero'), 0, x),
      ...guide(trend, trends[0]),
    ]),
    figure('normal', { label: say('diagnostics.quantile'), values: scores }, standardised, (x) =>
      straight(say('diagnostics.normal'), deviation, x),
    ),
    figure('spread', fitted, { label: `√|${standardised.label}|`, values: spread }, () =>
      guide(trend, trends[1]),
    ),
  ];
  if (diagnosis.kind.counts) figures[0].hint = say('diagnostics.hint.counts');
  if (classes) {
    // No model of yes or no has normal residuals, or an even spread.
    figures[0].hint = say('diagnostics.hint.classes');
    figures.splice(1, 2, ...(calibration ? [calibrationFigure(lab, calibration, response)] : []));
  }
  if (!influence) return figures;
  const leverage = {
    label: say('diagnostics.chart.leverage'),
    values: influence.leverage,
    fromZero: true,
  };
  /** @type {(x: Axis, y: Axis) => Series[]} */
  const contours = (_, y) => influence.contours.flatMap((contour) => cookContour(lab, contour, y));
  return [...figures, figure('leverage', leverage, standardised, contours)];
}
