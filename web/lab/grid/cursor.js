// The table's cursor and the range that is selected, and where each key takes them.
import { HEADER } from '../data/edit.js';

/** @typedef {{ position: number, column: number }} Cell */

/**
 * How far the cursor may go. The last position is the empty row, if there is one.
 * @typedef {{ lastPosition: number, firstColumn: number, lastColumn: number, lastTyped: number,
 *   page: number }} Bounds
 */

/** The column of the rows' numbers. */
export const MARGIN = -1;

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/**
 * The cell in which something happened.
 * @param {Event} event
 * @returns {Cell | undefined}
 */
export function cellOf({ target }) {
  const cell = /** @type {HTMLElement | null} */ (
    target instanceof Element ? target.closest('[data-column]') : null
  );
  if (!cell || target instanceof HTMLSelectElement) return undefined;
  return {
    position: Number(cell.parentElement?.dataset.position),
    column: Number(cell.dataset.column),
  };
}

/**
 * Within a text that is not selected as a whole, keys that go sideways move the caret first.
 * @param {KeyboardEvent} event
 */
export function movesCursor({ key, altKey, shiftKey, target }) {
  if (altKey || !/^(Arrow|Page|Home$|End$|Enter$|Tab$)/.test(key)) return false;
  if (!(target instanceof HTMLInputElement) || target.selectionStart === null) return true;
  const [atStart, atEnd] = [
    target.selectionStart === 0,
    target.selectionEnd === target.value.length,
  ];
  if (target.readOnly || (atStart && atEnd)) return true;
  if (key === 'ArrowLeft') return atStart && !shiftKey;
  if (key === 'ArrowRight') return atEnd && !shiftKey;
  return key !== 'Home' && key !== 'End';
}

export class Cursor {
  position = 0;
  column = 0;
  /** @type {Cell | undefined} The other corner of the range. */
  anchor;
  /** The range is of whole rows. */
  wholeRows = false;
  /** @type {number | undefined} Where a run of Tabs began, to which Enter returns. */
  #home;

  /**
   * @param {Cell} cell
   * @param {boolean} [extend] the range, in place of starting another
   */
  moveTo({ position, column }, extend = false) {
    const from = { position: Math.max(0, this.position), column: this.column };
    this.anchor = extend ? (this.anchor ?? from) : undefined;
    this.wholeRows = extend && (this.wholeRows || column === MARGIN || from.column === MARGIN);
    this.position = extend ? Math.max(0, position) : position;
    this.column = column;
    this.#home = undefined;
  }

  /** @param {number} [last] with it, all the rows up to that position */
  selectRows(last) {
    if (last !== undefined) [this.anchor, this.position] = [{ position: last, column: 0 }, 0];
    this.anchor ??= { position: this.position, column: this.column };
    this.wholeRows = true;
  }

  /**
   * The selected cells, with both ends included; nothing if there is only the cursor.
   * @param {number} rowCount
   * @param {number} columnCount
   */
  range(rowCount, columnCount) {
    const { anchor, position, column, wholeRows } = this;
    if (!anchor || (!wholeRows && anchor.position === position && anchor.column === column))
      return undefined;
    const top = Math.max(0, Math.min(anchor.position, position));
    const bottom = Math.min(Math.max(anchor.position, position), rowCount - 1);
    const left = wholeRows ? 0 : Math.min(anchor.column, column);
    const right = Math.min(wholeRows ? Infinity : Math.max(anchor.column, column), columnCount - 1);
    return top <= bottom && left <= right ? { top, bottom, left, right } : undefined;
  }

  /**
   * @param {Pick<KeyboardEvent, 'key' | 'shiftKey' | 'ctrlKey' | 'metaKey'>} event
   * @param {Bounds} bounds
   * @returns {boolean} whether the key is one that moves the cursor from here
   */
  follow({ key, shiftKey, ctrlKey, metaKey }, bounds) {
    if (key === 'Tab') return this.#tab(shiftKey, bounds);
    const { page, lastPosition, firstColumn, lastColumn } = bounds;
    const far = ctrlKey || metaKey;
    const stride = far ? Infinity : 1;
    const [down, across] =
      /** @type {Record<string, number[] | undefined>} */ ({
        ArrowUp: [-stride, 0],
        ArrowDown: [stride, 0],
        ArrowLeft: [0, -stride],
        ArrowRight: [0, stride],
        PageUp: [-page, 0],
        PageDown: [page, 0],
        Home: [far ? -Infinity : 0, -Infinity],
        End: [far ? Infinity : 0, Infinity],
        Enter: [shiftKey ? -1 : 1, (this.#home ?? this.column) - this.column],
      })[key] ?? [];
    if (down === undefined) return false;
    const column = clamp(this.column + across, across < -1 ? 0 : firstColumn, lastColumn);
    const first = column === MARGIN || down < -1 ? 0 : HEADER;
    const position = clamp(this.position + down, first, lastPosition);
    this.moveTo({ position, column }, shiftKey && key !== 'Enter');
    return true;
  }

  /**
   * Along the columns that can be typed in, and round to the next row. At either end it leaves.
   * @param {boolean} back
   * @param {Bounds} bounds
   */
  #tab(back, { lastPosition, lastTyped }) {
    const home = this.#home ?? Math.max(0, this.column);
    const wraps = back ? this.column <= 0 : this.column >= lastTyped;
    const step = back ? -1 : 1;
    const position = this.position + (wraps ? step : 0);
    if (position < HEADER || position > lastPosition) return false;
    this.moveTo({ position, column: wraps ? (back ? lastTyped : 0) : this.column + step });
    this.#home = wraps ? undefined : home;
    return true;
  }
}
