// The parts of the filter's editor that need no typing: levels to tick, and the ends of a range.
import { html } from 'lit';
import { checkbox, field, inputOf } from '../ui/controls.js';
import { numberBox } from '../ui/number-box.js';
import { narrow } from './commands.js';

/** @import { Bounds } from '../../engine/shaping/clauses.js' */
/** @import { Result } from '../state/engine-client.js' */
/** @import { Lab } from '../state/lab.js' */

const MILLISECONDS_IN_A_DAY = 86_400_000;

/** @type {(lab: Lab, name: string, levels: { level: string, kept: boolean }[]) => unknown} */
function levelBoxes(lab, name, levels) {
  const boxes = levels.map(({ level, kept }) =>
    checkbox(level, kept, (keep) => narrow(lab, { name, level, keep })),
  );
  return html`<div class="levels scroll" role="group" aria-label=${name}>${boxes}</div>`;
}

/** @type {(lab: Lab, name: string, bounds: Bounds) => unknown} */
function boundBoxes(lab, name, bounds) {
  const column = lab.table.value?.columns.find((other) => other.name === name);
  const boxes = /** @type {const} */ (['from', 'to']).map((end) => {
    const label = lab.say(`reshape.bound.${end}`);
    const value = bounds[end];
    /** @param {number} entered NaN takes the bound away */
    const enter = (entered) =>
      narrow(lab, { name, bounds: { [end]: Number.isNaN(entered) ? null : entered } });
    if (column?.type !== 'date' || column.clock) {
      const placeholder = lab.format.value(
        column?.summary[end === 'from' ? 'min' : 'max'],
        'number',
        4,
      );
      return field(label, numberBox(lab, { label, value, enter, placeholder, optional: true }));
    }
    const day =
      value === undefined ? '' : new Date(value * MILLISECONDS_IN_A_DAY).toISOString().slice(0, 10);
    /** @param {Event} event */
    const picked = (event) => enter(inputOf(event).valueAsNumber / MILLISECONDS_IN_A_DAY);
    return field(label, html`<input type="date" max="9999-12-31" .value=${day} @change=${picked}>`);
  });
  return html`<div class="fields">${boxes}</div>`;
}

/**
 * @param {Lab} lab
 * @param {Result<'describeClauses'>} clauses
 */
export function picking(lab, { name, levels, bounds }) {
  if (levels) return levelBoxes(lab, name, levels);
  if (bounds) return boundBoxes(lab, name, bounds);
  return html`<p class="hint">${lab.say('reshape.too-many-levels', { name })}</p>`;
}
