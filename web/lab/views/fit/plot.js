// The Fit view's chart.
import { formatCount, formatValue } from '../../../charts/format.js';
import { seriesColour } from '../../../charts/theme.js';
import { paddedRange } from '../../../engine/drawing/range.js';
import { axisOf } from './axis.js';

/** @import { Canvas, ChartSpec, Series } from '../../../charts/spec.js' */
/** @import { TableFacts } from '../../../engine/table/facts.js' */
/** @import { Plot } from '../../../engine/fit/scatter.js' */

/**
 * @param {Plot} plot
 * @param {number[]} members
 */
const pointsAt = ({ x, y, rows, errors }, members) => ({
  mark: /** @type {const} */ ('points'),
  x: members.map((i) => x[i]),
  y: members.map((i) => y[i]),
  rows: members.map((i) => rows[i]),
  errors: errors && members.map((i) => errors[i]),
});

/**
 * Points first, then curves: solid over the data, and dashed beyond it.
 * @param {Plot} plot
 * @returns {Series[]}
 */
function dataSeries(plot) {
  const { rows, groups, groupName, heldOut } = plot;
  const excluded = new Set(plot.excluded);
  const look =
    rows.length > 600
      ? { size: 2.5, opacity: 0.5 }
      : rows.length > 100
        ? { size: 3.5, opacity: 0.65 }
        : { size: 5.5, opacity: 0.85 };
  /** @type {Series[]} */
  const points = [];
  /** @type {Series[]} */
  const curves = [];
  for (const [shape, { level, members, curve, beyond, tried, bands }] of groups.entries()) {
    const name = typeof level === 'number' ? `${groupName} = ${level}` : level;
    const colour = name === null ? 'accent' : seriesColour(shape);
    const label = name === null ? 'Fit' : `Fit for ${name}`;
    const included = members.filter((i) => !excluded.has(rows[i]));
    points.push({
      ...pointsAt(
        plot,
        included.filter((i) => !heldOut?.[i]),
      ),
      ...look,
      label: name ?? 'Data',
      colour: name === null ? 'point' : colour,
      shape,
      legend: name === null ? Boolean(heldOut) : !plot.levels,
    });
    if (heldOut)
      points.push({
        ...pointsAt(
          plot,
          included.filter((i) => heldOut[i]),
        ),
        ...look,
        label: name === null ? 'Held out' : `${name}, held out`,
        colour: name === null ? 'warning' : colour,
        shape: name === null ? 2 : shape,
        hollow: true,
        legend: shape === 0,
      });
    for (const [kind, opacity] of /** @type {const} */ ([
      ['prediction', 0.09],
      ['confidence', 0.2],
    ])) {
      const band = bands?.value?.[kind];
      if (!band) continue;
      curves.push({
        mark: 'band',
        label: `95% ${kind}${name === null || shape === 0 ? '' : ` for ${name}`}`,
        ...{ x: bands.x, y: band.lower, upper: band.upper, colour, opacity },
        legend: shape === 0,
      });
    }
    if (beyond)
      curves.push({
        ...beyond,
        mark: 'line',
        label: `${label}, extended`,
        colour,
        size: 1.5,
        dashed: true,
      });
    if (curve) curves.push({ ...curve, mark: 'line', label, colour, legend: Boolean(tried) });
    if (tried)
      curves.push({
        ...tried,
        mark: 'line',
        label: 'Your curve',
        colour: 'warning',
        dashed: true,
        legend: true,
      });
  }
  const left = [...rows.keys()].filter((i) => excluded.has(rows[i]));
  if (left.length)
    points.push({
      ...pointsAt(plot, left),
      label: 'Excluded',
      colour: 'muted',
      hollow: true,
      legend: true,
    });
  return [...points, ...curves];
}

/**
 * @param {Plot} plot
 * @param {Canvas} canvas
 */
function drawResiduals(plot, { context, x, y, theme }) {
  for (const [i, row] of plot.rows.entries()) {
    if (plot.excluded.includes(row) || (plot.logX && plot.x[i] <= 0)) continue;
    context.moveTo(x(plot.x[i]), y(plot.y[i]));
    context.lineTo(x(plot.x[i]), y(plot.fitted[i]));
  }
  const many = plot.rows.length > 100;
  context.strokeStyle = theme.colour('series-1', many ? 0.35 : 0.9);
  context.lineWidth = many ? 1 : 1.5;
  context.stroke();
}

/**
 * @param {{ plot: Plot, table: TableFacts, residuals: boolean, prediction?: import('./predict.js').Prediction }} shown
 * @returns {ChartSpec}
 */
export function chartSpec({ plot, table, residuals, prediction }) {
  const series = dataSeries(plot);
  const at = prediction?.settings.findLast(({ name }) => name === plot.xName)?.value;
  const predicted = prediction && at !== undefined ? [prediction.onDataScale] : [];
  if (predicted.length) {
    const x = [typeof at === 'string' ? Number(plot.levels?.indexOf(at)) : Number(at)];
    series.push({
      mark: 'points',
      label: 'Prediction',
      x,
      y: predicted,
      colour: 'series-2',
      shape: 3,
      size: 8,
      legend: true,
    });
  }
  const x = {
    ...axisOf(table, plot.xName ?? 'Row', plot.range, plot.xName ?? null),
    levels: plot.levels,
    log: plot.logX,
  };
  // Bands have room only over the data: beyond it those of a high degree would flatten all else.
  const [from, to] = [Math.min(...plot.x), Math.max(...plot.x)];
  const reached = series.flatMap(({ x, y, upper, errors }) => {
    if (errors) return [-1, 1].map((side) => Array.from(y, (value, i) => value + side * errors[i]));
    const ends = upper ? [y, upper].map((end) => Array.from(end)) : [];
    return ends.map((end) => end.filter((_, i) => x[i] >= from && x[i] <= to));
  });
  // A curve that dives towards 0 would take a logarithmic axis with it.
  const lists = plot.logY ? [plot.y, predicted] : [plot.y, plot.fitted, predicted, ...reached];
  const y = {
    ...axisOf(table, plot.yLabel, paddedRange(lists, plot.logY), plot.yName ?? null),
    log: plot.logY,
  };
  const curve = plot.groups.length === 1 && plot.movable ? plot.groups[0].curve?.y : undefined;
  const course = curve
    ? `The fit runs from ${formatValue(curve[0], y.kind, 4)} on the left to ${formatValue(curve[curve.length - 1], y.kind, 4)} on the right.`
    : plot.fitted.length
      ? `The fit is drawn${plot.groupName ? ` for each ${plot.groupName}` : ''}.`
      : 'There is no fit.';
  return {
    summary: `${y.label} against ${x.label}, ${formatCount(plot.rows.length, 'point')}. ${course}`,
    x,
    y,
    series,
    underlay: residuals ? (canvas) => drawResiduals(plot, canvas) : undefined,
  };
}
