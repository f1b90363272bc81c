// The data table. It holds only the cells near those in sight, and asks the engine for others as it
// scrolls. Typing never waits for them.
import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { kindOf } from '../../charts/times.js';
import { Part } from '../state/part.js';
import { inputOf, notice, toggle } from '../ui/controls.js';
import shared from '../ui/shared.css';
import { addRow, enterText, HEADER, toggleExcluded } from './edit.js';
import styles from './grid.css';

/** @import { Lab } from '../state/lab.js' */
/** @import { TableFacts } from '../../engine/table/facts.js' */
/** @typedef {{ row: number, column: number, text: string }} Typed */

const ROWS = 10;
const COLUMNS = 30;
const ROW_PIXELS = 32;
// Browsers limit an element's height, so beyond this a pixel scrolls by more than a pixel.
const MOST_PIXELS = 4_000_000;
/** The column that excludes rows. */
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
  #scrolledTo = 0;
  /** The one cell that Tab stops at. */
  #cursor = { row: 0, column: 0 };
  #wantsFocus = false;
  /** @type {number | null} */
  #selection = null;
  /** @type {Typed | undefined} What is being typed. */
  #draft;
  /** @type {Typed[]} Entered, and waiting for the engine to take or refuse it. */
  #entering = [];
  /** @type {{ reason: string, revision: number } | undefined} */
  #refusal;
  /** The text that the box with the focus was last given. */
  #focusedText = '';

  /** The edits know of an added row before the engine has answered. */
  get #rowCount() {
    return (this.lab.table.value?.fileRows ?? 0) + this.lab.edits.added;
  }

  get #lastTop() {
    return Math.max(0, this.#rowCount - ROWS);
  }

  get #travel() {
    return Math.min(this.#lastTop * ROW_PIXELS, MOST_PIXELS);
  }

  get #canScale() {
    return this.lab.kind.value?.can.descent ?? false;
  }

  /** That of the scaled columns, if they are shown: the Descent view's, or else the default. */
  get #scaling() {
    const { lab } = this;
    if (!lab.settings('table', { scaled: false }).scaled || !this.#canScale) return undefined;
    const { scaling } = lab.settings('descent', { scaling: 'range' });
    return scaling === 'standard' ? 'standard' : 'range';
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
    if (!input.matches('input') || event.isComposing) return;
    if (event.key === 'Escape') {
      this.#draft = undefined;
      this.requestUpdate();
    }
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
  #focused(row, column) {
    this.#cursor = { row, column };
    if (row !== HEADER) this.#selection = row;
    this.lab.change({ selection: this.#selection });
  }

  async #commit() {
    const typed = this.#draft;
    this.#draft = undefined;
    if (!typed || typed.text === this.#textOf(typed.row, typed.column)) return;
    this.#entering.push(typed);
    const reason = await enterText(this.lab, typed);
    this.#entering = this.#entering.filter((other) => other !== typed);
    this.#refusal = reason ? { reason, revision: this.lab.revision } : undefined;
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
      const column = columns.findIndex(({ name }) => name === cell.column);
      this.#moveTo(cell.row, Math.max(0, column));
    } else if (selection !== null && selection !== this.#selection) {
      this.#moveTo(selection, this.#cursor.column);
    }
    this.#selection = selection;
    this.#top = Math.min(this.#top, this.#lastTop);
    if (this.#left >= columns.length) this.#left = 0;
  }

  updated() {
    const scroller = this.renderRoot.querySelector('.scroll');
    if (scroller && this.#topAt(scroller.scrollTop) !== this.#top) {
      scroller.scrollTop = (this.#top / (this.#lastTop || 1)) * this.#travel;
      this.#scrolledTo = scroller.scrollTop;
    }
    const input = /** @type {HTMLInputElement | null} */ (
      this.renderRoot.querySelector('input[tabindex="0"]')
    );
    if (!input) return;
    // Text that arrives after the focus is selected too, so that typing replaces it.
    const arrived = input.matches(':focus') && !this.#draft && input.value !== this.#focusedText;
    const moved = this.#wantsFocus;
    [this.#wantsFocus, this.#focusedText] = [false, input.value];
    if (moved) input.focus();
    if (moved || arrived) input.select();
  }

  /**
   * @param {number} row
   * @param {number} column
   * @returns {string | undefined} nothing while the engine has yet to send it
   */
  #textOf(row, column) {
    const { lab } = this;
    /** @param {{ row: number, column: number } | undefined} cell */
    const isHere = (cell) => cell?.row === row && cell.column === column;
    const typed = [...this.#entering, this.#draft].findLast(isHere);
    if (typed) return typed.text;
    const facts = lab.table.value?.columns[column];
    if (row === HEADER) return lab.edits.names[column] ?? facts?.name;
    const window = this.#cells.value;
    const edit = this.#cells.pending ? lab.edits.cells.find(isHere) : undefined;
    const value = edit ? edit.value : window?.cells[column - window.column]?.[row - window.row];
    if (value === undefined) return undefined;
    return value === null ? '' : lab.format.value(value, kindOf(facts), 15);
  }

  /** @param {TableFacts} table */
  #table(table) {
    const { lab } = this;
    const { say, edits } = lab;
    const [top, left] = [this.#top, this.#left];
    const first = Math.max(0, top - ROWS);
    this.#cells.ask(lab, { row: first, rows: 3 * ROWS, column: left, columns: COLUMNS });
    // The first cells come at once, and the table should not open blank.
    if (!this.#cells.value) return nothing;
    const scaling = this.#scaling;
    const scaled = scaling && this.#scaledCells.ask(lab, { row: top, rows: ROWS, scaling });
    const derived = (!this.#scaledCells.failure && scaled?.columns) || [];
    const locked = !lab.shows('edit');
    const columns = table.columns.slice(left, left + COLUMNS);
    const rows = Array.from({ length: Math.min(ROWS, this.#rowCount - top) }, (_, i) => top + i);
    const inSight =
      (this.#cursor.row === HEADER || rows.includes(this.#cursor.row)) &&
      (this.#cursor.column === CHECKBOXES || columns[this.#cursor.column - left]);
    const cursor = inSight ? this.#cursor : { row: top, column: left };
    /** @type {(row: number, column: number) => number} */
    const tabIndex = (row, column) => (row === cursor.row && column === cursor.column ? 0 : -1);
    /** @type {(row: number, column: number, label: string) => unknown} */
    const box = (row, column, label) => {
      const facts = table.columns[column];
      const text = this.#textOf(row, column);
      const size = Math.max(8, facts.name.length + 1, kindOf(facts) === 'date' ? 16 : 0);
      /** @param {Event} event */
      const typed = (event) => {
        this.#draft = { row, column, text: inputOf(event).value };
      };
      return html`<input type="text" .value=${live(text ?? '')} aria-label=${label} tabindex=${tabIndex(row, column)}
        size=${Math.min(24, size)} placeholder=${row !== HEADER && text === '' ? say('grid.missing') : nothing}
        ?readonly=${locked} spellcheck="false" autocomplete="off" @focus=${() => this.#focused(row, column)}
        @input=${typed} @change=${this.#commit} @blur=${this.#commit}>`;
    };
    /** @type {(row: number, column: number) => unknown} */
    const cell = (row, column) => {
      const { name, type } = table.columns[column];
      const edited = edits.cells.some((edit) => edit.row === row && edit.column === column);
      const noted = table.notes.some((note) => note.column === name && note.rows?.includes(row));
      const remark = edited ? 'edited' : noted ? 'noted' : '';
      const label = say('grid.cell', { name, row: String(row + 1), remark });
      return html`<td class="${type} ${remark}">${box(row, column, label)}</td>`;
    };
    return html`<table aria-label=${say('grid.title')} aria-rowcount=${this.#rowCount + 1} @keydown=${this.#key}>
      <thead><tr aria-rowindex="1">
        <th class="hint">${say('grid.row')}</th>
        ${columns.map(({ name, type }, i) => html`<th class=${type} aria-label=${name}>${box(HEADER, left + i, say('grid.name', { column: left + i + 1 }))}</th>`)}
        ${derived.map(({ term }) => html`<th class="scaled">${say('grid.scaled-term', { term })}</th>`)}
      </tr></thead>
      <tbody>${rows.map((row) => {
        const excluded = edits.excluded.includes(row);
        return html`<tr aria-rowindex=${row + 2} class="${row === lab.document.selection ? 'selected' : ''} ${excluded ? 'excluded' : ''}">
          <th scope="row"><label class="check hint">
            <input type="checkbox" aria-label=${say('grid.use-row', { row: String(row + 1) })} ?disabled=${locked} .checked=${live(!excluded)} tabindex=${tabIndex(row, CHECKBOXES)}
              @focus=${() => this.#focused(row, CHECKBOXES)} @change=${() => toggleExcluded(lab, row)}>${row + 1}
          </label></th>
          ${columns.map((_, i) => cell(row, left + i))}
          ${derived.map(({ values }) => html`<td class="scaled">${lab.format.number(values[row - Number(scaled?.row)])}</td>`)}
        </tr>`;
      })}</tbody>
    </table>`;
  }

  /** @param {number} count of columns */
  #pager(count) {
    if (count <= COLUMNS) return nothing;
    const { say } = this.lab;
    const last = Math.min(count, this.#left + COLUMNS);
    return html`
      <button ?disabled=${this.#left === 0} @click=${() => this.#moveTo(HEADER, this.#left - COLUMNS)}>${say('grid.earlier')}</button>
      <span>${say('grid.columns', { first: this.#left + 1, last, count })}</span>
      <button ?disabled=${last === count} @click=${() => this.#moveTo(HEADER, last)}>${say('grid.later')}</button>`;
  }

  render() {
    const { lab } = this;
    const { say } = lab;
    const table = lab.table.value;
    if (!table) return nothing;
    const count = this.#rowCount;
    const height = (Math.min(ROWS, count) + 1) * ROW_PIXELS;
    const add = () => {
      addRow(lab, []);
      showInTable(lab, count);
    };
    const scaling = this.#scaling;
    const failure = scaling && this.#scaledCells.failure;
    const editable = lab.shows('edit');
    return html`<div class="stack">
      <div class="scroll" role="group" aria-label=${say('grid.rows')} tabindex=${scaling ? 0 : nothing} .style=${`--row:${ROW_PIXELS}px;height:${height}px`} @scroll=${this.#scrolled}>
        <div .style=${`height:${height + this.#travel}px`}>${this.#table(table)}</div>
      </div>
      ${this.#refusal?.revision === lab.revision ? notice('error', this.#refusal.reason) : nothing}
      ${failure ? notice('info', say('grid.not-scaled', { reason: failure })) : nothing}
      <div class="row small">
        ${editable ? html`<button @click=${add}>${say('grid.add-row')}</button>` : nothing}
        ${this.#canScale ? toggle(say('grid.scaled'), Boolean(scaling), (scaled) => lab.configure('table', { scaled })) : nothing}
        ${this.#pager(table.columns.length)}
        <p>${say('grid.count', { count })} ${editable ? say('grid.hint') : ''}
          ${scaling ? say('grid.scaled-is', { rule: { id: `descent.scaling-rule.${scaling}` } }) : ''}</p>
      </div>
    </div>`;
  }
}
