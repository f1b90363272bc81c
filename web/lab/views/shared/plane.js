// The chart of two classes in a plane, with the probability shaded and the boundary between them.
import { seriesColour } from '../../../charts/theme.js';
import { axisOf } from '../../ui/axis.js';
import { pointLook } from './points.js';

/** @import { Canvas, ChartSpec, Series } from '../../../charts/spec.js' */
/** @import { Plane, Surface } from '../../../engine/fit/plane.js' */
/** @import { Lab } from '../../state/lab.js' */

const SHADE_OPACITY = 0.05;

/**
 * @param {Canvas} canvas
 * @param {Surface['whole']} contour
 */
function trace({ context, x, y }, contour) {
  for (const [i, across] of contour.x.entries()) {
    if (Number.isNaN(across)) continue;
    const begins = i === 0 || Number.isNaN(contour.x[i - 1]);
    context[begins ? 'moveTo' : 'lineTo'](x(across), y(contour.y[i]));
  }
}

/**
 * Each class's colour is laid on once more for each tenth by which it is the likelier.
 * @param {Canvas} canvas
 * @param {Surface} surface
 */
function paintShades(canvas, { whole, shades }) {
  const { context, theme } = canvas;
  /** @type {(index: number, ...outlines: Surface['whole'][]) => void} */
  function fill(index, ...outlines) {
    context.beginPath();
    for (const outline of outlines) trace(canvas, outline);
    context.fillStyle = theme.colour(seriesColour(index), SHADE_OPACITY);
    context.fill('evenodd');
  }
  for (const shade of shades) {
    if (shade.probability <= 0.5) fill(0, whole, shade);
    if (shade.probability >= 0.5) fill(1, shade);
  }
}

/**
 * @param {Lab} lab
 * @param {Plane['points']} points
 * @returns {Series[]}
 */
function classSeries({ say }, { x, y, classes, outcome, rows, roles }) {
  /** @type {(holds: (i: number) => boolean, look: Pick<Series, 'label' | 'colour'> & Partial<Series>) => Series[]} */
  function series(holds, look) {
    const members = [...rows.keys()].filter(holds);
    const [xs, ys, own] = [x, y, rows].map((values) => members.map((i) => values[i]));
    const common = { ...pointLook(rows.length), legend: true, x: xs, y: ys, rows: own };
    return members.length > 0 ? [{ ...common, mark: 'points', ...look }] : [];
  }
  const ofClasses = ['fitted', 'held-out'].flatMap((role) =>
    outcome.names.flatMap((message, index) => {
      const [name, hollow] = [say(message), role === 'held-out'];
      const label = hollow ? say('fit.series.held-out-of', { name }) : name;
      const look = { label, hollow, colour: seriesColour(index), shape: index };
      return series((i) => roles[i] === role && Math.round(classes[i]) === index, look);
    }),
  );
  const leftOut = /** @type {const} */ (['excluded', 'unused']).flatMap((role) => {
    const look = { label: say(`fit.series.${role}`), colour: 'muted', hollow: true };
    return series((i) => roles[i] === role, look);
  });
  const faint = { label: say('fit.series.filtered'), colour: 'faint' };
  return [...series((i) => roles[i] === 'filtered', faint), ...ofClasses, ...leftOut];
}

/** @type {WeakMap<Plane['points'], Series[]>} The chart converts a series only when it is new. */
const seriesOfPoints = new WeakMap();

/**
 * @param {Lab} lab
 * @param {Plane['points']} points
 * @param {Surface} [surface]
 * @param {{ boundary?: number, more?: Series[] }} [options] Which of the surface's boundaries to draw.
 * @returns {ChartSpec}
 */
export function planeSpec(lab, points, surface, { boundary = 0, more = [] } = {}) {
  const { say } = lab;
  const [x, y] = points.names.map((name, k) => axisOf(lab, name, points.ranges[k]));
  const classes = seriesOfPoints.get(points) ?? classSeries(lab, points);
  seriesOfPoints.set(points, classes);
  const line = surface?.boundaries[boundary];
  const look = { label: say('plane.boundary'), colour: 'text', size: 2.5, legend: true };
  const [no, yes] = points.outcome.names;
  const course = line ? (line.x.length > 0 ? 'drawn' : 'beyond') : 'none';
  const about = { x: x.label, y: y.label, no, yes, count: points.rows.length, course };
  return {
    summary: say('plane.summary', about),
    ...{ x, y },
    series: [
      ...classes,
      ...(line ? [{ ...line, ...look, mark: /** @type {const} */ ('line') }] : []),
      ...more,
    ],
    underlay: surface && ((canvas) => paintShades(canvas, surface)),
  };
}
