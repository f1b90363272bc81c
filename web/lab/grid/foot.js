// The line under the table: its size, or what can be done with the rows that are selected.
import { html, nothing } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { HEADER } from '../data/edit.js';
import { notice } from '../ui/controls.js';
import { numberBox } from '../ui/number-box.js';
import { COLUMNS } from './window.js';

/** @import { DataGrid } from './grid.js' */

/** @param {Element | undefined} label */
const focusItsBox = (label) => queueMicrotask(() => label?.querySelector('input')?.focus());

/** @param {DataGrid} grid */
function rowQuestion(grid) {
  const { lab, cursor } = grid;
  /** @param {number} number */
  async function enter(number) {
    if (Number.isNaN(number)) return;
    if (await grid.goToRow(number - 1, Math.max(0, cursor.column), true)) grid.asksRow = false;
    else grid.report(notice('info', lab.say('grid.no-such-row', { row: String(number) })));
  }
  /** @param {KeyboardEvent} event */
  function leave({ key }) {
    if (key !== 'Escape') return;
    grid.asksRow = false;
    grid.moveTo(cursor);
  }
  const label = lab.say('grid.go-to');
  const box = numberBox(lab, {
    label,
    value: undefined,
    enter,
    whole: true,
    min: 1,
    optional: true,
  });
  return html`<label class="row" @keydown=${leave} ${ref(focusItsBox)}>${label} ${box}</label>`;
}

/**
 * @param {DataGrid} grid
 * @param {NonNullable<DataGrid['range']>} range
 */
function rangeActions(grid, { top, bottom }) {
  const { say } = grid.lab;
  const count = bottom - top + 1;
  return grid.lab.shows('edit')
    ? html`<button @click=${grid.actions.deleteRows}>${say('grid.delete-rows', { count })}</button>
      <button @click=${grid.actions.toggleRows}>${say(grid.lab.edits.excluded.includes(grid.window.rowAt(grid.cursor.position) ?? -1) ? 'fit.include' : 'fit.exclude')}</button>`
    : html`<p>${say('grid.selected', { count })}</p>`;
}

/** @param {DataGrid} grid */
function pager(grid) {
  const { say, table } = grid.lab;
  const count = table.value?.columns.length ?? 0;
  if (count <= COLUMNS) return nothing;
  const { left } = grid.window;
  const last = Math.min(count, left + COLUMNS);
  /** @type {(id: 'grid.earlier' | 'grid.later', sign: string, column: number) => unknown} */
  const button = (id, sign, column) =>
    html`<button class="quiet" aria-label=${say(id)} title=${say(id)} ?disabled=${column < 0 || column >= count}
      @click=${() => grid.moveTo({ position: HEADER, column })}>${sign}</button>`;
  return html`<span class="pager">${button('grid.earlier', '‹', left - COLUMNS)}
    ${say('grid.columns', { first: left + 1, last, count })} ${button('grid.later', '›', last)}</span>`;
}

/** @param {DataGrid} grid */
function size({ lab, rowCount: count, window: { scaling } }) {
  const { say } = lab;
  const rule =
    scaling && say('grid.scaled-is', { rule: { id: `descent.scaling-rule.${scaling}` } });
  return html`<p>${say('grid.count', { count })} ${rule || (lab.shows('edit') ? say('grid.hint') : '')}</p>`;
}

/** @param {DataGrid} grid */
export function gridFoot(grid) {
  const { range } = grid;
  const main = grid.asksRow ? rowQuestion(grid) : range ? rangeActions(grid, range) : size(grid);
  return html`<div class="foot row small">${main}${pager(grid)}</div>`;
}
