// What can be done with the table's selected cells: deleting, excluding, copying and pasting.
import { countIn } from '../../engine/document/runs.js';
import { deleteRows, MOST_CELLS_AT_ONCE, toggleRows } from '../data/rows.js';
import { copyText } from '../export/save.js';
import { stemOf } from '../export/saving.js';
import { notice } from '../ui/controls.js';
import { readPaste } from './paste.js';

const MOST_COPIED_CELLS = 5_000_000;

/** @param {{ top: number, bottom: number, left: number, right: number }} range */
const cellsIn = ({ top, bottom, left, right }) => (bottom - top + 1) * (right - left + 1);

export class RangeActions {
  #grid;
  #copied;

  /** @param {import('./grid.js').DataGrid} grid */
  constructor(grid) {
    this.#grid = grid;
    this.#copied = grid.query('copyCells');
  }

  /** A browser lets any page copy, but only at once, so a range's text is made beforehand. */
  prepareCopy() {
    const { lab, range, window } = this.#grid;
    if (range && cellsIn(range) <= MOST_CELLS_AT_ONCE)
      this.#copied.ask(lab, { ...range, names: false, sort: window.sort });
  }

  /** The range, or else the cursor's cell. */
  get #target() {
    const [top, left] = [this.#grid.cursor.position, Math.max(0, this.#grid.cursor.column)];
    return this.#grid.range ?? { top, bottom: top, left, right: left };
  }

  /** @param {typeof deleteRows} change is given the selected rows */
  #changeRows(change) {
    const { lab, window } = this.#grid;
    const { top, bottom } = this.#target;
    this.#grid.commit();
    this.#grid.entries.inTurn(async () => {
      const runs = await lab.run('rowsBetween', { top, bottom, sort: window.sort }).result;
      const refusal = countIn(runs) > 0 ? change(lab, runs) : undefined;
      if (refusal || change !== deleteRows) return refusal;
      window.sortAgain();
      return this.#grid.moveTo({ position: top, column: Math.max(0, this.#grid.cursor.column) });
    });
  }

  deleteRows = () => this.#changeRows(deleteRows);
  toggleRows = () => this.#changeRows(toggleRows);

  clear() {
    const { top, bottom, left, right } = this.#target;
    const [height, width] = [
      bottom - top + 1,
      Math.min(right, this.#grid.bounds.lastTyped) - left + 1,
    ];
    if (width > 0)
      this.#grid.enter({ position: top, column: left }, Array(height).fill(Array(width).fill('')));
  }

  /** @param {boolean} [whole] the table with its names, in place of the range */
  async copy(whole = false) {
    const { lab, window } = this.#grid;
    const all = {
      top: 0,
      bottom: this.#grid.rowCount - 1,
      left: 0,
      right: this.#grid.columnCount - 1,
    };
    const part = whole ? all : this.#target;
    if (cellsIn(part) > MOST_COPIED_CELLS)
      return this.#grid.report(notice('info', lab.say('grid.too-much-to-copy')));
    const { result } = lab.run('copyCells', { ...part, names: whole, sort: window.sort });
    const done = await result.then(copyText, () => false);
    this.#grid.report(notice('info', lab.say(done ? 'grid.copied' : 'grid.not-copied')));
  }

  saveTable() {
    const { lab, window } = this.#grid;
    const name = `${stemOf(lab.document.data?.source.name ?? '')}-table.csv`;
    this.#grid.save(name, () => lab.run('exportTable', { sort: window.sort }).result);
  }

  /** @param {ClipboardEvent} event */
  copyOrCut = (event) => {
    const { range } = this.#grid;
    if (!range) return;
    event.preventDefault();
    const { value, pending, failure } = this.#copied;
    if (cellsIn(range) > MOST_CELLS_AT_ONCE || value === undefined || pending || failure)
      return void this.copy();
    event.clipboardData?.setData('text/plain', value);
    if (event.type === 'cut' && this.#grid.lab.shows('edit')) this.clear();
  };

  /** @param {ClipboardEvent} event */
  paste = (event) => {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    if (
      !this.#grid.lab.shows('edit') ||
      !text ||
      (!/[\t\r\n]/.test(text) && this.#grid.entries.draft)
    )
      return;
    event.preventDefault();
    this.#grid.entries.draft = undefined;
    const { top, left: column } = this.#target;
    if (column > this.#grid.bounds.lastTyped) return;
    const paste = readPaste(this.#grid.lab, text, { position: top, column });
    if (paste === 'file') this.#grid.openText?.(text);
    else this.#grid.enter({ position: paste.position, column }, paste.block);
    this.#grid.moved();
  };
}
