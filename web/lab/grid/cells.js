// Draws the table's header and rows. A cell says where it is, and the grid handles all events.
import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { live } from 'lit/directives/live.js';
import { kindOf } from '../../charts/times.js';
import { HEADER, toggleExcluded } from '../data/edit.js';
import { deleteColumn, ownNames, sortOf } from '../data/rows.js';
import { columnCommands } from '../shaping/commands.js';
import { commandMenu } from '../ui/controls.js';
import { clamp, MARGIN } from './cursor.js';

/** @import { ColumnFacts } from '../../engine/table/facts.js' */
/** @import { Lab } from '../state/lab.js' */

/**
 * What the grid has in sight.
 * @typedef {object} Sight
 * @property {ColumnFacts[]} columns
 * @property {number} left The first of them, in the whole table.
 * @property {import('./cursor.js').Cell} stop The one cell that Tab stops at.
 * @property {ReturnType<import('./cursor.js').Cursor['range']>} range
 * @property {(position: number, column: number) => string | undefined} textAt
 * @property {{ term: string, values: Float64Array }[]} scaled
 */

/**
 * In characters, with room for its menu.
 * @param {ColumnFacts} column
 */
export const widthOf = (column) =>
  clamp(
    column.name.length + 4,
    kindOf(column) === 'date' || column.type === 'category' ? 13 : 9,
    24,
  );

/**
 * @param {Lab} lab
 * @param {number} column
 * @returns {(readonly [string, () => void])[]}
 */
function columnMenu(lab, column) {
  const { say, table } = lab;
  /** @param {{ column?: number, descending?: boolean }} order */
  function sort({ column, descending }) {
    lab.endGesture();
    lab.configure('order', { column, descending });
  }
  const isAdded = column >= Number(table.value?.fileNames.length) && column < ownNames(lab).length;
  /** @type {(readonly [string, () => void] | false)[]} */
  const commands = [
    [say('grid.ascending'), () => sort({ column, descending: false })],
    [say('grid.descending'), () => sort({ column, descending: true })],
    Boolean(sortOf(lab)) && [say('grid.unsorted'), () => sort({})],
    ...columnCommands(lab, table.value?.columns[column]),
    isAdded && lab.shows('edit') && [say('grid.delete-column'), () => deleteColumn(lab, column)],
  ];
  return commands.filter((command) => command !== false);
}

/**
 * @param {{ text?: string, label: string, stop: boolean, locked: boolean, placeholder?: string }} box
 */
const box = ({ text = '', label, stop, locked, placeholder }) =>
  html`<input type="text" .value=${live(text)} aria-label=${label} tabindex=${stop ? 0 : -1} size="1"
    placeholder=${placeholder || nothing} ?readonly=${locked} spellcheck="false" autocomplete="off"
    autocapitalize="off" enterkeyhint="enter">`;

/**
 * @param {Lab} lab
 * @param {Sight} sight
 */
export function headerRow(lab, { columns, left, stop, textAt, scaled }) {
  const { say } = lab;
  const sort = sortOf(lab);
  const typable = lab.shows('edit') ? ownNames(lab).length : 0;
  const heads = columns.map((facts, i) => {
    const { name, type } = facts;
    const column = left + i;
    const direction = sort?.descending ? 'descending' : 'ascending';
    const label = say('grid.name', { column: column + 1 });
    const isStop = stop.position === HEADER && stop.column === column;
    return html`<th class=${type} data-column=${column} aria-label=${name}
      aria-sort=${sort?.column === column ? direction : nothing} .style=${`min-width:${widthOf(facts)}ch`}><div>
      ${commandMenu(say('grid.column-menu', { name }), columnMenu(lab, column), -1)}
      ${box({ text: textAt(HEADER, column), label, stop: isStop, locked: column >= typable })}
    </div></th>`;
  });
  return html`<tr aria-rowindex="1" data-position=${HEADER}>
    <th><span class="unseen">${say('grid.row')}</span></th>
    ${heads} ${scaled.map(({ term }) => html`<th class="scaled">${say('grid.scaled-term', { term })}</th>`)}
  </tr>`;
}

/**
 * A row is drawn again only if it looks different, since a drag changes one row in each frame.
 * @param {Lab} lab
 * @param {Sight} sight
 * @param {{ position: number, row?: number, empty: boolean, kept: boolean, scaled: string[] }} place
 *   The row is unknown until the engine has sent it. The `empty` one is the last, to type in.
 */
export function bodyRow(lab, { columns, left, stop, range, textAt }, place) {
  const { say, edits } = lab;
  const { position, row = -1, empty, kept, scaled } = place;
  const { notes = [], fileRows = 0 } = lab.table.value ?? {};
  const typable = lab.shows('edit') ? ownNames(lab).length : 0;
  const edited = row < fileRows ? edits.cells.filter((cell) => cell.row === row) : [];
  const inRange = range && range.top <= position && position <= range.bottom;
  const cells = columns.map(({ name, type }, i) => {
    const column = left + i;
    const noted = notes.some((note) => note.column === name && note.rows?.includes(row));
    return {
      ...{ name, type, column, text: textAt(position, column), locked: column >= typable },
      remark: edited.some((cell) => cell.column === column) ? 'edited' : noted ? 'noted' : '',
      marked: inRange && range.left <= column && column <= range.right,
      stop: stop.position === position && stop.column === column,
    };
  });
  const excluded = edits.excluded.includes(row);
  const selected = row === lab.document.selection;
  const marginStop = stop.position === position && stop.column === MARGIN;
  const number = row < 0 ? '' : String(row + 1);
  const tick = () =>
    html`<input type="checkbox" aria-label=${say('grid.use-row', { row: number })} .checked=${live(!excluded)}
      ?disabled=${typable === 0} tabindex=${marginStop ? 0 : -1} @change=${() => toggleExcluded(lab, row)}>`;
  /** @param {(typeof cells)[number]} cell */
  function draw({ name, type, column, remark, marked, ...cell }) {
    const label = say(empty ? 'grid.new-cell' : 'grid.cell', { name, row: number, remark });
    const missing = cell.text === '' && row < fileRows && !empty ? say('grid.missing') : '';
    return html`<td class="${type} ${remark} ${marked ? 'marked' : ''}" data-column=${column}>${box({ ...cell, label, placeholder: missing })}</td>`;
  }
  return guard(
    [JSON.stringify([place, cells, excluded, selected, marginStop])],
    () => html`<tr aria-rowindex=${position + 2} data-position=${position}
      class="${selected ? 'selected' : ''} ${excluded ? 'excluded' : ''} ${kept ? '' : 'filtered'}">
      <th scope="row" data-column=${MARGIN}><div>${empty ? html`<span aria-hidden="true">+</span><span class="unseen">${say('grid.new-row')}</span>` : html`${tick()}<span>${number}</span>`}</div></th>
      ${cells.map(draw)} ${scaled.map((text) => html`<td class="scaled">${text}</td>`)}
    </tr>`,
  );
}
