// Carries the page's work over a reload. Each tab writes under a name of its own, which it keeps in
// its session storage, so neither another tab nor a link that is opened writes over it.

/** @import { LeastwiseLab } from '../lab/element.js' */
/** @import { State } from '../lab/state/store.js' */
/** @import { Entry, Shelf } from './shelf.js' */

const NAMES_KEY = 'leastwise-tabs';

export class Keeper {
  #shelf;
  #element;
  #owner;
  /** @type {string[]} This tab's name, and those that it had before. */
  #names;
  /** @type {State | undefined} */
  #written;
  /** @type {string | undefined} */
  #storedFile;
  #writes = 0;
  #copying = false;
  #report;

  /**
   * @param {Shelf} shelf
   * @param {LeastwiseLab} element
   * @param {string} link
   * @param {(kept: boolean) => void} report after each write
   */
  constructor(shelf, element, link, report) {
    this.#shelf = shelf;
    this.#element = element;
    this.#report = report;
    const before = sessionStorage.getItem(NAMES_KEY)?.split(' ') ?? [];
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType('navigation')
    );
    // A duplicated tab inherits the names, so only a reload may go on under the same name.
    const fresh = crypto.getRandomValues(new Uint32Array(2)).join('-');
    this.#names = visit?.type === 'reload' && before.length > 0 ? before : [fresh, ...before];
    this.#owner = { tab: this.#names[0], link };
    sessionStorage.setItem(NAMES_KEY, this.#names.join(' '));
  }

  /**
   * Brings back this tab's work, and then keeps it. Another tab's is only offered: on a shared or
   * projected machine it may be someone else's.
   * @returns {Promise<Entry | undefined>} the latest work, if this tab has none and is no link
   */
  async start() {
    const { link } = this.#owner;
    const entries = (await this.#shelf.entries()).filter((entry) => entry.link === link);
    const [entry] = this.#names.flatMap((name) => entries.filter(({ tab }) => tab === name));
    const state = entry && (await this.#shelf.stateOf(entry));
    const { lab } = this.#element;
    if (state) {
      await this.#element.restore(state);
      this.#storedFile = entry.source;
      // Work under an earlier name is written again: the tab that this one copies may change it.
      if (entry.tab === this.#owner.tab) this.#written = lab.document;
    }
    lab.subscribe(() => this.#writes === 0 && this.save());
    addEventListener('pagehide', () => this.save());
    addEventListener('beforeunload', (event) => {
      this.save();
      if (this.#copying) event.preventDefault();
    });
    this.#shelf.prune().catch(() => this.#report(false));
    return state || link ? undefined : entries[0];
  }

  /** The example that a tab opens on is no work, and would push work off the shelf. */
  get #untouched() {
    const { lab, examples } = this.#element;
    const { data, view, settings } = lab.document;
    const changed = this.#storedFile || lab.past.length || view || Object.keys(settings).length;
    return !changed && data?.source.content === examples[0]?.text;
  }

  async save() {
    const { document: state } = this.#element.lab;
    const { data } = state;
    if (!data || state === this.#written || this.#copying || this.#untouched) return;
    this.#written = state;
    const withFile = data.source.id !== this.#storedFile;
    let { content } = data.source;
    this.#writes++;
    try {
      if (withFile && content instanceof Blob) {
        // A browser may store only a reference to a file, which fails once the file is changed.
        this.#copying = true;
        const bytes = await new Response(content.stream()).blob();
        content = content instanceof File ? new File([bytes], content.name) : bytes;
      }
      const copy = { ...state, data: { ...data, source: { ...data.source, content } } };
      await this.#shelf.put(this.#owner, copy, withFile);
      this.#storedFile = data.source.id;
      // Another tab may have cleared the shelf.
      if (!withFile && !(await this.#shelf.holds(data.source)))
        this.#storedFile = this.#written = undefined;
      this.#report(true);
    } catch {
      this.#report(false);
    }
    if (content instanceof Blob && withFile) this.#copying = false;
    if (--this.#writes === 0) this.save();
  }

  /** @param {Entry} entry */
  async reopen(entry) {
    const state = await this.#shelf.stateOf(entry);
    if (state) await this.#element.restore(state);
  }
}
