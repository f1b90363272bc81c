// The words under the chart.
import { html, nothing } from 'lit';
import { formatCount, formatNumber, formatValue, kindOf } from '../../../charts/format.js';
import { listed } from '../../../core/model/notes.js';
import { uncertaintyOf } from '../../../engine/table/suggest.js';
import { toggleExcluded } from '../../data/edit.js';
import { activeOptions } from '../../model/options.js';
import { fitSettings } from './options.js';

/** @import { Lab } from '../../state/lab.js' */
/** @import { Plot } from '../../../engine/fit/scatter.js' */

/**
 * @param {Lab} lab
 * @param {string | null | undefined} name
 */
export const kindNamed = (lab, name) =>
  kindOf(lab.table.value?.columns.find((column) => column.name === name));

/**
 * @param {Lab} lab
 * @param {Plot} plot
 */
export function selectedPoint(lab, { rows, x, y, fitted, xName, yName, levels, heldOut }) {
  const { edits } = lab;
  const { selection } = lab.document;
  const i = rows.indexOf(selection ?? -1);
  const across = levels?.[x[i]] ?? formatValue(x[i], kindNamed(lab, xName));
  return html`<span class="selected" aria-live="polite">${
    selection === null || i < 0
      ? nothing
      : html`<span><b>Row ${selection + 1}</b> (${across}, ${formatValue(y[i], kindNamed(lab, yName))})${heldOut?.[i] ? ', held out' : ''}${Number.isFinite(fitted[i]) ? `, residual ${formatNumber(y[i] - fitted[i])}` : ''}</span>
        ${lab.shows('edit') ? html`<button @click=${() => toggleExcluded(lab, selection)}>${edits.excluded.includes(selection) ? 'Include' : 'Exclude'}</button>` : nothing}`
  }</span>`;
}

/**
 * What the chart does not say for itself.
 * @param {Lab} lab
 * @param {Plot} plot
 * @param {import('../../../engine/model/facts.js').FitFacts} fit
 */
export function caption(
  lab,
  { rows, x, y, sampled, typical, xName, groupName, groups, logX, logY, sigma, errors },
  { metrics, response, predictors },
) {
  const { edits } = lab;
  const { data, fitOptions } = lab.document;
  const wanted = fitSettings(lab);
  const hidden = rows.filter((_, i) => (logX && x[i] <= 0) || (logY && y[i] <= 0)).length;
  const bands = groups[0]?.bands;
  const held = typical
    .filter(({ name }) => name !== xName && name !== groupName)
    .map(({ name, value }) => `${name} = ${formatValue(value, kindNamed(lab, name), 4)}`);
  const sentences = [
    data?.source.credit,
    sampled &&
      `All ${formatCount(metrics.n, fitOptions.test ? 'training row' : 'row')} are fitted; a sample of ${formatCount(rows.length, 'point')} that keeps the extremes is drawn.`,
    held.length > 0 && `Drawn at ${listed(held)}; each residual uses its own row’s values.`,
    response.transformed &&
      response.column &&
      `Fitted as ${response.text}, and drawn back on the scale of ${response.column}.`,
    ...predictors.map(({ name }) => {
      const kind = kindNamed(lab, name);
      return (
        kind !== 'number' &&
        `In the equation, ${name} is in days${kind === 'date' ? ' since 1970-01-01' : ''}.`
      );
    }),
    bands?.reason && `No bands. ${bands.reason}`,
    bands?.value &&
      `The ${sigma ? '' : 'inner '}band is where the true curve may lie${sigma ? '' : ', the outer one where a new point may fall'}.`,
    sigma &&
      !errors &&
      `${sigma.name} is taken as the uncertainty of ${response.text}, so it has no bars on this scale.`,
    hidden > 0 &&
      `A logarithmic axis has no place for ${formatCount(hidden, 'point')} at or below 0.`,
    ((wanted.logX && !logX) || (wanted.logY && !logY)) &&
      'A logarithmic axis needs numbers above 0.',
    ...(lab.shows('model') ? [] : activeOptions(lab).map(([, text]) => `${text}.`)),
    edits.excluded.length > 0 && `${formatCount(edits.excluded.length, 'row')} excluded.`,
  ].filter(Boolean);
  const restore = () => lab.edit({ ...edits, excluded: [] });
  const offered =
    lab.shows('settings') &&
    !fitOptions.sigma &&
    !response.transformed &&
    uncertaintyOf(response.column, lab.table.value?.columns ?? []);
  const spare = !predictors.some(({ name }) => name === offered) && offered;
  if (spare) sentences.push(`${spare} looks like an uncertainty.`);
  if (sentences.length === 0) return nothing;
  return html`<p class="caption hint">${sentences.join(' ')}
    ${edits.excluded.length && lab.shows('edit') ? html`<button @click=${restore}>Include all</button>` : nothing}
    ${spare ? html`<button @click=${() => lab.setFitOptions({ sigma: spare })}>Use as error bars</button>` : nothing}</p>`;
}
