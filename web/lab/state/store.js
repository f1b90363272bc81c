// Everything that a lab shows follows from one State, which is replaced and never changed.

import { NO_EDITS } from '../../engine/document/edits.js';

/** @typedef {import('../../engine/document/document.js').Source} Source */
/** @typedef {import('../../engine/document/document.js').FitOptions} FitOptions */
/** @typedef {import('../../engine/document/edits.js').RowEdits} Edits */

/**
 * JSON, but for a source's content, which may be a Blob.
 * @typedef {object} State
 * @property {{ source: Source, sheet?: number, options: import('../../core/types.js').ReadOptions } | null} data
 * @property {Edits} edits
 * @property {string} formula
 * @property {FitOptions} fitOptions
 * @property {string} view
 * @property {number | null} selection A row, marked in every chart and in the table.
 * @property {Record<string, object>} settings Each view's or panel's own, under its name.
 */

export { NO_EDITS };

const UNDO_DEPTH = 200;

/** @param {unknown} value */
const typeOf = (value) => Object.prototype.toString.call(value);

/**
 * The part of the state that results depend on, and that undo restores.
 * @param {State} state
 */
export const inputsOf = ({ data, edits, formula, fitOptions }) => ({
  data,
  edits,
  formula,
  fitOptions,
});

export class Store {
  /** @type {State} */
  document = {
    data: null,
    edits: NO_EDITS,
    formula: '',
    fitOptions: {},
    view: '',
    selection: null,
    settings: {},
  };
  /** @type {ReturnType<typeof inputsOf>[]} */
  past = [];
  /** @type {ReturnType<typeof inputsOf>[]} */
  future = [];
  /** Counts the changes to the inputs. */
  revision = 0;
  /** @type {string | undefined} */
  #gesture;
  /** @type {Set<() => void>} */
  #listeners = new Set();

  /**
   * @param {() => void} listener
   * @returns {() => void} stops it
   */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  notify() {
    for (const listener of this.#listeners) listener();
  }

  /**
   * @param {Partial<State>} patch
   * @param {string} [gesture] Changes that name the same one are undone together, up to `endGesture`.
   */
  change(patch, gesture) {
    const before = inputsOf(this.document);
    if (Object.keys(patch).some((key) => key in before)) {
      if (before.data && (!gesture || gesture !== this.#gesture)) {
        this.past = [...this.past.slice(1 - UNDO_DEPTH), before];
      }
      this.future = [];
      this.#gesture = gesture;
      this.revision++;
    }
    this.document = { ...this.document, ...patch };
    this.notify();
  }

  /**
   * Changes some of the fit's options; `undefined` removes one.
   * @param {FitOptions} patch
   * @param {Partial<State>} [more] to change in the same step
   * @param {string} [gesture]
   */
  setFitOptions(patch, more, gesture) {
    const entries = Object.entries({ ...this.document.fitOptions, ...patch });
    const fitOptions = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    this.change({ ...more, fitOptions }, gesture);
  }

  endGesture() {
    this.#gesture = undefined;
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /**
   * @param {Store['past']} from
   * @param {Store['past']} to
   */
  #travel(from, to) {
    const inputs = from.pop();
    if (!inputs) return;
    to.push(inputsOf(this.document));
    const { data, edits, selection } = this.document;
    const sameRows = inputs.data === data && inputs.edits.added === edits.added;
    this.document = { ...this.document, ...inputs, selection: sameRows ? selection : null };
    this.revision++;
    this.endGesture();
    this.notify();
  }

  /**
   * Settings may come from a link, so one that is not of its default's type gives way to it.
   * @template {object} Settings
   * @param {string} name
   * @param {Settings} defaults
   * @returns {Settings}
   */
  settings(name, defaults) {
    /** @type {any} */
    const settings = { ...defaults, ...this.document.settings[name] };
    for (const [key, usual] of Object.entries(defaults)) {
      if (typeOf(settings[key]) !== typeOf(usual)) settings[key] = usual;
    }
    return settings;
  }

  /**
   * @param {string} name
   * @param {object} patch
   */
  configure(name, patch) {
    const { settings } = this.document;
    this.change({ settings: { ...settings, [name]: { ...settings[name], ...patch } } });
  }
}
