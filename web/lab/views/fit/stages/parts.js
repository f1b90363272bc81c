// What the stages have in common.
import { html } from 'lit';
import { formatCount } from '../../../../charts/format.js';
import { seriesColour } from '../../../../charts/theme.js';
import { notice } from '../../../ui/controls.js';

/** @import { Lab } from '../../../state/lab.js' */
/** @import { Cloud } from '../../../../engine/fit/several.js' */

/**
 * A series for each group, and a hollow one for the rows that are not fitted.
 * @param {Cloud} cloud
 */
export function groupedPoints({ rows, groups, group, unused }) {
  const all = [...rows.keys()];
  return [
    ...(groups.length ? groups : ['Data']).map((label, shape) => ({
      label,
      shape,
      colour: groups.length ? seriesColour(shape) : 'point',
      hollow: false,
      legend: groups.length > 0,
      members: all.filter((i) => group[i] === shape && !unused[i]),
    })),
    {
      label: 'Not fitted',
      shape: 0,
      colour: 'muted',
      hollow: true,
      legend: unused.includes(true),
      members: all.filter((i) => unused[i]),
    },
  ].map((series) => ({ ...series, mark: /** @type {const} */ ('points') }));
}

/** @param {readonly { type: string }[]} predictors */
export const dateUnits = (predictors = []) =>
  predictors.some(({ type }) => type === 'date')
    ? 'In the equation, a time is in days, and a date in days since 1970-01-01.'
    : '';

/** @param {number} count of points */
export const pointLook = (count) =>
  count > 100 ? { size: 3, opacity: 0.55 } : { size: 5, opacity: 0.85 };

/**
 * @param {Lab} lab
 * @param {Cloud} cloud
 * @param {string} text
 */
export const captionOf = (lab, { sampled, rows }, text) =>
  html`<p class="caption hint">${lab.document.data?.source.credit} ${text} ${dateUnits(lab.fit.value?.predictors)} ${sampled ? `A sample of ${formatCount(rows.length, 'point')} is drawn.` : ''}</p>`;

/**
 * Keeps a chart's place until it has something to draw.
 * @param {{ failure?: { message: string } }} query
 */
export const waiting = ({ failure }) =>
  html`<div class="waiting">${failure && notice('warning', failure.message)}</div>`;
