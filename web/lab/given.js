// Makes a lab follow what its host page gives it: attributes, and data inline or at an address.
import { follow, readAttributes } from './attributes.js';
import { CONTROLS, sourceOf } from './state/lab.js';
import { NO_EDITS } from './state/store.js';

export class Given {
  /** @type {import('./attributes.js').Wishes} */
  wishes = { lab: {}, read: {}, fitOptions: {} };
  /** @type {string[]} */
  complaints = [];
  /** @type {AbortController | undefined} */
  download;
  /** The page has changed its data since the lab last opened it. */
  #stale = true;
  /** @type {unknown} */
  #inline;
  #loads = 0;
  #element;

  /** @param {import('./element.js').LeastwiseLab} element */
  constructor(element) {
    this.#element = element;
  }

  /** Only what has changed since the last call is imposed. */
  followAttributes() {
    const { lab } = this.#element;
    const before = this.wishes;
    const { wishes, complaints } = readAttributes(this.#element);
    Object.assign(this, { wishes, complaints });
    /** @param {string} key */
    const differs = (key) => before.lab[key] !== wishes.lab[key];
    /** @param {(wishes: Given['wishes']) => unknown} part */
    const moved = (part) => JSON.stringify(part(before)) !== JSON.stringify(part(wishes));
    const { formula, view = '', controls = CONTROLS } = wishes.lab;
    lab.controls = controls;
    lab.preset = { formula, fitOptions: wishes.fitOptions };

    const settings = { ...lab.document.settings };
    for (const group of Object.keys({ ...before, ...wishes })) {
      const [, name] = group.match(/^settings\.(\w+)$/) ?? [];
      if (name && !(name in {}))
        settings[name] = follow(settings[name], before[group], wishes[group]);
    }
    const fitOptions = follow(lab.document.fitOptions, before.fitOptions, wishes.fitOptions);
    this.#stale ||=
      differs('src') ||
      differs('data') ||
      moved(({ lab, read }) => [lab.name, lab.credit, lab.truth, lab.edits, read]);
    // New data brings the model with it. If it cannot be read, the old data keeps the old model.
    const model = {
      ...(differs('formula') && { formula: formula || (lab.table.value?.suggestion ?? '') }),
      ...(fitOptions !== lab.document.fitOptions && { fitOptions }),
    };
    const replaced = this.#stale && this.#givesData;
    lab.change({ settings, ...(differs('view') && { view }), ...(!replaced && model) });
  }

  /** The text of data that stands in the page. `src="#id"` lets labs share one <script>. */
  get #content() {
    const { src = '', data } = this.wishes.lab;
    const root = /** @type {Document} */ (this.#element.getRootNode());
    const holder = src.startsWith('#')
      ? root.getElementById?.(src.slice(1))
      : this.#element.querySelector('script[type="text/csv"]');
    const inline = holder?.textContent;
    // The indent of the closing tag is no row, and the break after the opening tag no line.
    return data ?? inline?.replace(/^\s*\n/, '').replace(/\n +$/, '\n');
  }

  get #givesData() {
    return Boolean(this.wishes.lab.src || this.#content);
  }

  /** How to read a file of the reader's own. Options that describe the page's data do not apply. */
  get readOptions() {
    return this.#givesData ? {} : this.wishes.read;
  }

  /** Lets the lab keep the data that it has, until the page gives other data. */
  forgo() {
    this.stop();
    this.#stale = false;
    this.#inline = this.#content;
  }

  /** Some settings hold for one file only. From the page, `source: true` means its own data. */
  bindSettings() {
    const { lab } = this.#element;
    const { data, settings } = lab.document;
    const name = Object.keys(settings).find(
      (name) => Reflect.get(settings[name], 'source') === true,
    );
    if (name && data && !this.#stale && !this.download && !lab.opening)
      lab.configure(name, { source: data.source.id });
  }

  /** Opens the page's data, if it is new to the lab. */
  async followData() {
    const { lab, examples } = this.#element;
    const { src, name, credit, truth, edits } = this.wishes.lab;
    const inline = this.#content;
    lab.presetDescent = (!this.#givesData && this.wishes['settings.descent']) || {};
    const idle = !(lab.document.data || lab.opening || lab.refusal || this.download);
    if (!this.#stale && !idle && inline === this.#inline) return;
    this.#stale = false;
    this.#inline = inline;
    if (!src && !inline) {
      const [example] = examples;
      // A formula without data waits for the reader's own.
      if (idle && example && !this.wishes.lab.formula) this.#element.open(example.text, example);
      return;
    }
    this.stop();
    const title = name ?? src?.match(/^(?!data:|blob:)(?:[^?#]*\/)?([^/?#]+)/)?.[1] ?? 'Data';
    const here = !src || src.startsWith('#');
    if (here && !inline) return lab.refuse(src, 'No element on this page has that id.');
    this.#loads++;
    const content = here ? inline : await this.#fetch(src, title);
    const extras = { options: this.wishes.read, edits: { ...NO_EDITS, ...edits }, insist: true };
    if (content !== undefined)
      await lab.open(Object.assign(sourceOf(title, content, credit), { truth }), null, extras);
    this.#loads--;
  }

  /**
   * @param {string} address
   * @param {string} name
   */
  async #fetch(address, name) {
    const download = new AbortController();
    this.download = download;
    try {
      const response = await fetch(address, { signal: download.signal });
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      return await response.blob();
    } catch (error) {
      if (download.signal.aborted) return;
      const cause = /** @type {Error} */ (error).message;
      this.#element.lab.refuse(
        name,
        `It could not be fetched (${cause}). Check the address, or put the data inside the element.`,
      );
    } finally {
      if (this.download === download) this.download = undefined;
    }
  }

  /** Data that was on its way is opened when the lab starts again. */
  pause() {
    this.#stale ||= this.#loads > 0;
    this.stop();
  }

  stop() {
    this.download?.abort();
    this.download = undefined;
  }
}
