// What the figure shows: the Fit view's chart, with its residuals and its results.
import { paddedRange } from '../../engine/drawing/range.js';
import { inputTexts } from '../ui/axis.js';
import { chartSpec } from '../views/fit/stages/curve-spec.js';
import { pointSeries, timeUnits } from '../views/fit/stages/stage.js';
import { boxLines } from './results.js';
import { limited } from './settings.js';

/** @import { Figure } from '../../charts/figure/figure.js' */
/** @import { Lab } from '../state/lab.js' */
/** @import { Settings } from './settings.js' */

/** @typedef {import('../state/engine-client.js').Result<'plotFigure'>} Drawn */

/**
 * A row that was left out may lie far off, and does not set the scale.
 * @param {Lab} lab
 * @param {Drawn} drawn
 * @returns {Figure['residuals']}
 */
function residualStrip(lab, { plot, misses }) {
  const { errors, errorsX } = plot;
  const series = pointSeries(lab, plot).map(({ members, ...look }) => ({
    ...look,
    x: members.map((i) => plot.x[i]),
    y: members.map((i) => misses[i]),
    errors: errors && members.map((i) => errors[i]),
    errorsX: errorsX && members.map((i) => errorsX[i]),
  }));
  const reaches = misses.map((miss, i) =>
    plot.roles[i] === 'excluded' ? 0 : Math.abs(miss) + (errors?.[i] || 0),
  );
  const [, reach] = paddedRange([reaches, [0]]);
  const unit = lab.table.value?.columns.find(({ name }) => name === plot.yName)?.unit;
  const label = lab.say('figure.residual', { unit, hasUnit: Boolean(unit) });
  return { y: { label, range: [-1.1 * reach, 1.1 * reach] }, series };
}

/**
 * The figure, the words that it has where the user gives none, and whether their limits were refused.
 * @param {Lab} lab
 * @param {Drawn} drawn
 * @param {Settings} settings
 */
export function figureOf(lab, drawn, settings) {
  const { say } = lab;
  const { plot, report } = drawn;
  const { xMin, xMax, yMin, yMax } = settings;
  const isExtended = !Number.isNaN(xMin) || !Number.isNaN(xMax);
  const groups = plot.groups.map(({ beyond, bands, ...group }) => ({
    ...group,
    beyond: isExtended ? beyond : undefined,
    bands: bands?.value && { ...bands, value: { ...bands.value, prediction: null } },
  }));
  const spec = chartSpec({ lab, plot: { ...plot, groups } });
  const usual = {
    title: say('figure.title', { y: plot.yLabel, x: plot.xName ?? spec.x.label }),
    xLabel: spec.x.label,
    yLabel: spec.y.label,
  };
  const x = limited(spec.x.range, xMin, xMax, spec.x.log);
  const y = limited(spec.y.range, yMin, yMax, spec.y.log);
  const remarks = [
    ...(plot.held.length ? [say('figure.held', { inputs: inputTexts(lab, plot.held) })] : []),
    ...(plot.sampled ? [say('figure.sampled', { points: plot.rows.length })] : []),
    ...timeUnits(lab),
  ];
  /** @type {Figure} */
  const figure = {
    title: settings.title || usual.title,
    summary: spec.summary,
    x: { ...spec.x, label: settings.xLabel || usual.xLabel, range: x.range },
    y: { ...spec.y, label: settings.yLabel || usual.yLabel, range: y.range },
    stretchy: Number.isNaN(yMax),
    series: spec.series,
    residuals: settings.residuals ? residualStrip(lab, drawn) : undefined,
    results: settings.box ? [...boxLines(lab, report), ...remarks.map((text) => [{ text }])] : [],
  };
  return { figure, usual, refused: x.refused || y.refused };
}
