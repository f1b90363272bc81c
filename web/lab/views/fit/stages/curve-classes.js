// What the curve's chart adds for yes or no, and for counts.
import { THRESHOLDS } from '../../../../engine/model/classes.js';
import { thresholdPlace } from './settings.js';
import { groupLooks } from './stage.js';

/** @import { Series } from '../../../../charts/spec.js' */
/** @import { Plot } from '../../../../engine/fit/curve.js' */
/** @import { Lab } from '../../../state/lab.js' */

/**
 * The threshold, the boundary where each curve crosses it, and the straight line.
 * @param {Lab} lab
 * @param {Plot} plot
 * @returns {Series[]}
 */
export function classSeries(lab, plot) {
  const { outcome, hasFit, groups, range, straight } = plot;
  if (!outcome || !hasFit) return [];
  const place = thresholdPlace(lab);
  const looks = groupLooks(plot);
  /** @type {(label: 'confusion.threshold' | 'plane.boundary' | 'fit.series.straight', path: Pick<Series, 'x' | 'y'> | undefined, look: Partial<Series>) => Series[]} */
  const line = (label, path, look) =>
    path ? [{ ...path, mark: 'line', label: lab.say(label), colour: 'muted', ...look }] : [];
  const level = { x: range, y: range.map(() => THRESHOLDS[place]) };
  return [
    ...line('confusion.threshold', level, { size: 1, dashed: true }),
    ...groups.flatMap(({ cuts }, index) => {
      const colour = groups.length > 1 ? looks[index].colour : 'text';
      return line('plane.boundary', cuts?.[place], { colour, size: 1.5, legend: index === 0 });
    }),
    ...line('fit.series.straight', straight, { colour: 'series-3', size: 2, legend: true }),
  ];
}

/**
 * What the response's cell gets for a point at this height: the nearer class, or the nearest count.
 * @param {Lab} lab
 * @param {Plot} plot
 * @param {number} [y]
 */
export function responseAt({ kind }, { outcome }, y) {
  if (y === undefined) return y;
  if (outcome) return outcome.cells?.[y < 0.5 ? 0 : 1];
  return kind.value?.counts ? Math.max(0, Math.round(y)) : y;
}
