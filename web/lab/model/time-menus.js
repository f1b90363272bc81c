// A menu for the unit of each date or time in the formula.
import { html, nothing } from 'lit';
import { TIME_UNITS } from '../../engine/document/time-units.js';
import { menuField } from '../ui/controls.js';

const MOST_MENUS = 4;

/**
 * @param {import('../state/lab.js').Lab} lab
 * @param {import('../../engine/model/shape.js').Shape} shape
 * @param {import('./writer.js').FormulaWriter} writer
 */
export function timeMenus({ say }, { times }, writer) {
  if (times.length === 0) return nothing;
  const units = TIME_UNITS.map((unit) => /** @type {const} */ ([unit, say(`time.unit.${unit}`)]));
  const { time } = writer.chosen;
  return html`<div class="fields long">${times
    .slice(0, MOST_MENUS)
    .map(({ column, unit }) =>
      menuField(
        say('time.count-in', { column }),
        units,
        time?.column === column ? time.unit : unit,
        (unit) => writer.choose({ time: { column, unit } }),
      ),
    )}</div>`;
}
