// The data table. It holds only the cells in sight, and asks the engine for others as it scrolls.
import { html, nothing } from 'lit';
import { EXPECTED, formatCount, formatValue, kindOf, parseValue } from '../../charts/format.js';
import { Part } from '../state/part.js';
import { inputOf, notice, toggle } from '../ui/controls.js';
import shared from '../ui/shared.css';
import { addRow, renameColumn, setCells, toggleExcluded } from './edit.js';
import styles from './grid.css';

/** @import { Lab } from '../state/lab.js' */
/** @import { TableFacts } from '../../engine/table/facts.js' */

const ROWS = 10;
const COLUMNS = 30;
const ROW_PIXELS = 32;
// Browsers limit an element's height, so beyond this a pixel scrolls by more than a pixel.
const MOST_PIXELS = 4_000_000;
/** The row of names, and the column that excludes rows. */
const HEADER = -1;
const CHECKBOXES = -1;

/** @type {WeakMap<Lab, { row: number, column?: string }>} */
const wanted = new WeakMap();

/**
 * Opens the table with the focus in a cell.
 * @param {Lab} lab
 * @param {number} row
 * @param {string} [column] the first by default
 */
export function showInTable(lab, row, column) {
  wanted.set(lab, { row, column });
  lab.configure('panels', { table: true });
}

export class DataGrid extends Part {
  static styles = [shared, styles];
  #cells = this.query('readCells');
  #scaledCells = this.query('readScaledCells');
  #top = 0;
  #left = 0;
  /** The one cell that Tab stops at. */
  #cursor = { row: 0, column: 0 };
  #wantsFocus = false;
  /** @type {number | null} */
  #selection = null;

  #scrolledTo = 0;
  #complaint = '';

  get #rowCount() {
    return this.lab.table.value?.rowCount ?? 0;
  }

  get #lastTop() {
    return Math.max(0, this.#rowCount - ROWS);
  }

  get #travel() {
    return Math.min(this.#lastTop * ROW_PIXELS, MOST_PIXELS);
  }

  /** That of the scaled columns, if they are shown: the Descent view's, or else the default. */
  get #scaling() {
    const { lab } = this;
    if (!lab.settings('table', { scaled: false }).scaled || lab.document.fitOptions.curve)
      return undefined;
    return lab.settings('descent', { scaling: 'range' }).scaling === 'standard'
      ? 'standard'
      : 'range';
  }

  get #scroller() {
    return this.renderRoot.querySelector('.scroll');
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  #moveTo(row, column) {
    this.#cursor = { row, column };
    if (row !== HEADER) this.#top = Math.min(row, Math.max(this.#top, row - ROWS + 1));
    if (column !== CHECKBOXES) this.#left = column - (column % COLUMNS);
    this.requestUpdate();
  }

  /** @param {Event} event */
  #scrolled(event) {
    const { scrollTop } = inputOf(event);
    if (scrollTop === this.#scrolledTo) return;
    // The inputs are about to stand for other rows, so what has been typed is taken first.
    /** @type {HTMLElement | null} */ (this.renderRoot.querySelector('td :focus'))?.blur();
    this.#scrolledTo = scrollTop;
    this.#top = this.#topAt(scrollTop);
    this.requestUpdate();
  }

  /** @param {number} scrollTop */
  #topAt(scrollTop) {
    return Math.round((scrollTop / (this.#travel || 1)) * this.#lastTop);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const input = inputOf(event);
    if (!input.matches('input')) return;
    if (event.key === 'Escape') input.value = input.defaultValue;
    // A box that cannot be edited has no caret to move first.
    const [from, to] = input.readOnly ? [null, null] : [input.selectionStart, input.selectionEnd];
    const down =
      { ArrowUp: -1, ArrowDown: 1, Enter: 1, PageUp: -ROWS, PageDown: ROWS }[event.key] ?? 0;
    const across =
      { ArrowLeft: from ? 0 : -1, ArrowRight: to === null || to === input.value.length ? 1 : 0 }[
        event.key
      ] ?? 0;
    if (!down && (!across || event.shiftKey)) return;
    event.preventDefault();
    const columns = this.lab.table.value?.columns.length ?? 0;
    const leftmost = this.lab.shows('edit') ? CHECKBOXES : 0;
    const column = Math.max(leftmost, Math.min(this.#cursor.column + across, columns - 1));
    const row = Math.max(
      column === CHECKBOXES ? 0 : HEADER,
      Math.min(this.#cursor.row + down, this.#rowCount - 1),
    );
    input.blur();
    this.#wantsFocus = true;
    this.#moveTo(row, column);
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  #entered(row, column) {
    this.#cursor = { row, column };
    if (row !== HEADER) this.#selection = row;
    this.lab.change({ selection: this.#selection });
  }

  /**
   * @param {TableFacts} table
   * @param {number} row
   * @param {number} column
   * @param {HTMLInputElement} input
   */
  #commit({ columns }, row, column, input) {
    const text = input.value.trim();
    const kind = kindOf(columns[column]);
    const value = columns[column].type === 'category' ? text : parseValue(text, kind);
    this.#complaint = '';
    if (row === HEADER) this.#complaint = renameColumn(this.lab, column, text);
    else if (text && Number.isNaN(value))
      this.#complaint = `“${text}” was not entered: ${columns[column].name} needs ${EXPECTED[kind]}.`;
    else setCells(this.lab, row, [{ column, value: text ? value : null }]);
    if (this.#complaint) input.value = input.defaultValue;
    this.requestUpdate();
  }

  willUpdate() {
    const { selection } = this.lab.document;
    const columns = this.lab.table.value?.columns;
    if (!columns) return;
    const cell = wanted.get(this.lab);
    if (cell && cell.row < this.#rowCount) {
      wanted.delete(this.lab);
      this.#wantsFocus = true;
      this.#moveTo(
        cell.row,
        Math.max(
          0,
          columns.findIndex(({ name }) => name === cell.column),
        ),
      );
    } else if (selection !== null && selection !== this.#selection) {
      this.#moveTo(selection, this.#cursor.column);
    }
    this.#selection = selection;
    if (this.lab.table.pending) return;
    this.#top = Math.min(this.#top, this.#lastTop);
    if (this.#left >= columns.length) this.#left = 0;
  }

  updated() {
    const scroller = this.#scroller;
    if (scroller && this.#topAt(scroller.scrollTop) !== this.#top) {
      scroller.scrollTop = (this.#top / (this.#lastTop || 1)) * this.#travel;
      this.#scrolledTo = scroller.scrollTop;
    }
    if (this.#cells.pending) return;
    // An input that has been typed in no longer follows its attribute.
    for (const input of this.renderRoot.querySelectorAll('input')) {
      if (input.type === 'text' && !input.matches(':focus')) input.value = input.defaultValue;
    }
    const input = /** @type {HTMLInputElement | null} */ (
      this.renderRoot.querySelector('input[tabindex="0"]')
    );
    if (!this.#wantsFocus || !input) return;
    this.#wantsFocus = false;
    input.focus();
    input.select();
  }

  /** @param {TableFacts} table */
  #table(table) {
    const { lab } = this;
    const window = this.#cells.ask(lab, {
      row: this.#top,
      rows: ROWS,
      column: this.#left,
      columns: COLUMNS,
    });
    if (!window?.cells.length) return nothing;
    const { edits } = lab;
    const { selection } = lab.document;
    const scaling = this.#scaling;
    const scaled = scaling && this.#scaledCells.ask(lab, { row: this.#top, rows: ROWS, scaling });
    const derived = (!this.#scaledCells.failure && scaled?.columns) || [];
    const locked = !lab.shows('edit');
    const columns = table.columns.slice(window.column, window.column + window.cells.length);
    const rows = window.cells[0].map((_, i) => window.row + i);
    const inSight =
      (this.#cursor.row === HEADER || rows.includes(this.#cursor.row)) &&
      (this.#cursor.column === CHECKBOXES || columns[this.#cursor.column - window.column]);
    const cursor = inSight ? this.#cursor : { row: window.row, column: window.column };
    /** @type {(row: number, column: number) => number} */
    const tabIndex = (row, column) => (row === cursor.row && column === cursor.column ? 0 : -1);
    /** @type {(row: number, column: number, text: string, label: string) => unknown} */
    const box = (row, column, text, label) =>
      html`<input type="text" value=${text} aria-label=${label} tabindex=${tabIndex(row, column)}
        size=${Math.min(24, Math.max(8, table.columns[column].name.length + 1, kindOf(table.columns[column]) === 'date' ? 16 : 0))}
        placeholder=${row === HEADER ? nothing : 'missing'} ?readonly=${locked} spellcheck="false" @focus=${() => this.#entered(row, column)}
        @change=${(/** @type {Event} */ event) => this.#commit(table, row, column, inputOf(event))}>`;
    /** @type {(row: number, index: number) => unknown} */
    const cell = (row, index) => {
      const [facts, column] = [columns[index], window.column + index];
      const value = window.cells[index][row - window.row];
      const edited = edits.cells.some((edit) => edit.row === row && edit.column === column);
      const noted = table.notes.some(
        (note) => note.column === facts.name && note.rows?.includes(row),
      );
      const remark = edited ? 'edited' : noted ? 'noted' : '';
      const text = value === null ? '' : formatValue(value, kindOf(facts), 15);
      return html`<td class="${facts.type} ${remark}">${box(row, column, text, `${facts.name}, row ${row + 1} ${remark}`.trim())}</td>`;
    };
    return html`<table aria-label="Data" aria-rowcount=${table.rowCount + 1} @keydown=${this.#key}>
      <thead><tr aria-rowindex="1">
        <th class="hint">Row</th>
        ${columns.map(({ name, type }, i) => html`<th class=${type} aria-label=${name}>${box(HEADER, window.column + i, name, `Name of column ${window.column + i + 1}`)}</th>`)}
        ${derived.map(({ term }) => html`<th class="scaled">scaled ${term}</th>`)}
      </tr></thead>
      <tbody>${rows.map((row) => {
        const excluded = edits.excluded.includes(row);
        return html`<tr aria-rowindex=${row + 2} class="${row === selection ? 'selected' : ''} ${excluded ? 'excluded' : ''}">
          <th scope="row"><label class="check hint">
            <input type="checkbox" aria-label="Use row ${row + 1}" ?disabled=${locked} .checked=${!excluded} tabindex=${tabIndex(row, CHECKBOXES)}
              @focus=${() => this.#entered(row, CHECKBOXES)} @change=${() => toggleExcluded(lab, row)}>${row + 1}
          </label></th>
          ${columns.map((_, index) => cell(row, index))}
          ${derived.map(({ values }) => html`<td class="scaled">${lab.format.number(values[row - Number(scaled?.row)])}</td>`)}
        </tr>`;
      })}</tbody>
    </table>`;
  }

  /** @param {number} count of columns */
  #pager(count) {
    if (count <= COLUMNS) return nothing;
    const end = Math.min(count, this.#left + COLUMNS);
    return html`
      <button ?disabled=${this.#left === 0} @click=${() => this.#moveTo(HEADER, this.#left - COLUMNS)}>Earlier columns</button>
      <span>${this.#left + 1}–${end} of ${count}</span>
      <button ?disabled=${end === count} @click=${() => this.#moveTo(HEADER, end)}>Later columns</button>`;
  }

  render() {
    const { lab } = this;
    const table = lab.table.value;
    if (!table) return nothing;
    const height = (Math.min(ROWS, table.rowCount) + 1) * ROW_PIXELS;
    const add = () => {
      addRow(lab, []);
      showInTable(lab, table.rowCount);
    };
    const scaling = this.#scaling;
    const failure = scaling && this.#scaledCells.failure;
    const editable = lab.shows('edit');
    return html`<div class="stack">
      <div class="scroll" role="group" aria-label="Rows" tabindex=${scaling ? 0 : nothing} .style=${`--row:${ROW_PIXELS}px;height:${height}px`} @scroll=${this.#scrolled}>
        <div .style=${`height:${height + this.#travel}px`}>${this.#table(table)}</div>
      </div>
      ${this.#complaint ? notice('error', this.#complaint) : nothing}
      ${failure ? notice('info', `There are no scaled columns. ${failure.message}`) : nothing}
      <div class="row small">
        ${editable ? html`<button @click=${add}>Add row</button>` : nothing}
        ${lab.document.fitOptions.curve ? nothing : toggle('Scaled columns', Boolean(scaling), (scaled) => lab.configure('table', { scaled }))}
        ${this.#pager(table.columns.length)}
        <p>${formatCount(table.rowCount, 'row')}. ${editable ? 'Type over a name or a cell; untick a row to leave it out.' : ''}
          ${scaling ? `Scaled is ${lab.say(`descent.scaling-rule.${scaling}`)}.` : ''}</p>
      </div>
    </div>`;
  }
}
