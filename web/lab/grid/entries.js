// What is typed or pasted into the table, on its way to the document. The engine checks each entry,
// and typing never waits for that, so the table's changes take turns here.

import { enterBlock } from '../data/edit.js';
import { CANCELLED } from '../state/engine-client.js';

/** @import { Sort } from '../../engine/table/order.js' */
/** @import { Message } from '../../messages/language.js' */
/** @import { Lab } from '../state/lab.js' */
/** @import { Cell } from './cursor.js' */

export class Entries {
  /** @type {(Cell & { text: string }) | undefined} What is being typed. */
  draft;
  /** @type {(Cell & { block: string[][], done?: boolean })[]} */
  #waiting = [];
  #turn = Promise.resolve();
  /** @type {{ reason: Message, revision: number } | undefined} */
  #refusal;
  #lab;
  #onChange;

  /**
   * @param {Lab} lab
   * @param {() => void} onChange
   */
  constructor(lab, onChange) {
    this.#lab = lab;
    this.#onChange = onChange;
  }

  /** Why the last change was not made, until another is. */
  get refusal() {
    return this.#refusal?.revision === this.#lab.revision ? this.#refusal.reason : undefined;
  }

  /** How many rows the table has at least, once all is entered. */
  get reach() {
    return Math.max(0, ...this.#waiting.map(({ position, done }) => (done ? 0 : position + 1)));
  }

  /**
   * Makes a change after those before it, unless other data has been opened by then.
   * @param {() => Promise<Message | undefined | void> | Message | undefined | void} change gives why not, if so
   */
  inTurn(change) {
    const lab = this.#lab;
    const { id } = lab.document;
    this.#turn = this.#turn
      .then(() => (lab.document.id === id ? change() : undefined))
      .catch((failure) => (failure === CANCELLED ? undefined : failure))
      .then((reason) => {
        this.#refusal = reason ? { reason, revision: lab.revision } : undefined;
        this.#onChange();
      });
    return this.#turn;
  }

  /**
   * @param {Cell} corner
   * @param {string[][]} block
   * @param {Sort | undefined} sort
   */
  async enter({ position, column }, block, sort) {
    const entry = { position, column, block, done: false };
    this.#waiting.push(entry);
    await this.inTurn(() => enterBlock(this.#lab, { position, column, block, sort }));
    entry.done = true;
    this.#onChange();
  }

  /** Call it when the cells that are shown are up to date. */
  forgetDone() {
    this.#waiting = this.#waiting.filter(({ done }) => !done);
  }

  /**
   * @param {number} position
   * @param {number} column
   * @returns {string | undefined} nothing, unless the cell has text that the document may lack
   */
  textAt(position, column) {
    const { draft } = this;
    if (draft?.position === position && draft.column === column) return draft.text;
    return this.#waiting
      .map((entry) => entry.block[position - entry.position]?.[column - entry.column])
      .findLast((text) => text !== undefined);
  }
}
