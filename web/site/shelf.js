// Work that the page keeps in this browser, in IndexedDB. A file is stored once, apart from the
// states that use it, so that an edit writes little however large the file is.

/** @import { Source, State } from '../lab/state/store.js' */

/**
 * The last state of one tab with one file.
 * @typedef {object} Entry
 * @property {string} tab
 * @property {string} source The file's id.
 * @property {string} link The fragment that the tab was opened with, if it was a link.
 * @property {number} time
 * @property {State} state Its source lacks the content.
 */

const VERSION = 1;
const ALWAYS_KEPT = 20;
const TAB_LIFE_MILLISECONDS = 7 * 24 * 3600 * 1000;

/**
 * @template Value
 * @param {IDBRequest<Value>} request
 * @returns {Promise<Value>}
 */
const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {Entry[]} entries */
const newestFirst = (entries) => entries.sort((a, b) => b.time - a.time);

export class Shelf {
  #database;

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.#database = database;
    database.onversionchange = () => database.close();
  }

  static async open() {
    const request = indexedDB.open('leastwise', VERSION);
    request.onupgradeneeded = () => {
      request.result.createObjectStore('entries', { keyPath: ['tab', 'source'] });
      request.result.createObjectStore('files');
    };
    return new Shelf(await answer(request));
  }

  /** @param {'entries' | 'files'} name */
  #reader(name) {
    return this.#database.transaction(name).objectStore(name);
  }

  /** @param {(entries: IDBObjectStore, files: IDBObjectStore) => unknown} change */
  #write(change) {
    const transaction = this.#database.transaction(['entries', 'files'], 'readwrite');
    change(transaction.objectStore('entries'), transaction.objectStore('files'));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }

  /** @returns {Promise<Entry[]>} */
  async entries() {
    return newestFirst(await answer(this.#reader('entries').getAll()));
  }

  /**
   * @param {Entry} entry
   * @returns {Promise<State | undefined>}
   */
  async stateOf({ state, source: id }) {
    const content = await answer(this.#reader('files').get(id));
    if (!state.data || content === undefined) return;
    return { ...state, data: { ...state.data, source: { ...state.data.source, content } } };
  }

  /** @param {Source} source */
  async holds({ id }) {
    return (await answer(this.#reader('files').count(id))) > 0;
  }

  /**
   * @param {Pick<Entry, 'tab' | 'link'>} owner
   * @param {State & { data: {} }} state
   * @param {boolean} withFile
   */
  put(owner, state, withFile) {
    const { content, ...source } = state.data.source;
    const light = { ...state, data: { ...state.data, source } };
    return this.#write((entries, files) => {
      if (withFile) files.put(content, source.id);
      entries.put({ ...owner, source: source.id, time: Date.now(), state: light });
      // Committed now, it is written even if the page is being left.
      entries.transaction.commit();
    });
  }

  /** Keeps the newest entries, and the last of every tab that may still be open. */
  prune() {
    return this.#write(async (entries, files) => {
      const [tabs, used] = [new Set(), new Set()];
      for (const [rank, entry] of newestFirst(await answer(entries.getAll())).entries()) {
        const current = !tabs.has(entry.tab) && Date.now() - entry.time < TAB_LIFE_MILLISECONDS;
        tabs.add(entry.tab);
        if (rank < ALWAYS_KEPT || current) used.add(entry.source);
        else entries.delete([entry.tab, entry.source]);
      }
      for (const id of await answer(files.getAllKeys())) if (!used.has(id)) files.delete(id);
    });
  }

  clear() {
    return this.#write((entries, files) => [entries.clear(), files.clear()]);
  }
}
