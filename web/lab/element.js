// <leastwise-lab>: ties a Lab to a host page, and frames its views.
import { html, LitElement, nothing } from 'lit';
import { properties } from './attributes.js';
import { dataBar, emptyState, pastePanel } from './bar.js';
import { questions } from './data/notes.js';
import styles from './element.css';
import { openSavedModel } from './export/saved-model.js';
import { Given } from './given.js';
import { acceptData } from './intake.js';
import { Lab, sourceOf } from './state/lab.js';
import { disclosure, isTyping, notice, tabs } from './ui/controls.js';
import { reportHeight, windowIsElastic } from './ui/frame.js';
import shared from './ui/shared.css';
import { views } from './views/index.js';

/** @import { Extras } from './state/lab.js' */
/** @typedef {import('./public.js').Example & Extras} Example */

// Work that ends sooner than this would only make the progress bar flicker.
const QUIET_MILLISECONDS = 200;

/** @implements {Pick<import('./public.js').LeastwiseLabElement, 'examples' | 'open' | 'acceptDataFrom'>} */
export class LeastwiseLab extends LitElement {
  static styles = [shared, styles];
  static properties = {
    ...properties,
    examples: { attribute: false },
    dropping: { state: true },
  };

  lab = new Lab(() => this.#watchProgress());
  #started = false;
  #appearance = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && this.#start(),
    { rootMargin: '300px' },
  );
  #given = new Given(this);
  #inlineData = new MutationObserver(() => this.#given.followData());
  #progressTimer = 0;
  /** @type {unknown} */
  #announced;
  /** @type {import('./state/part.js').Part | undefined} */
  #view;

  constructor() {
    super();
    /** @type {readonly Example[]} A menu of data sets. With no other data, the first is opened. */
    this.examples = [];
    this.dropping = false;
    this.lab.subscribe(() => this.#changed());
    this.acceptDataFrom(this);
    this.addEventListener('keydown', (event) => this.#undoByKey(event));
  }

  connectedCallback() {
    super.connectedCallback();
    this.#appearance.observe(this);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#appearance.disconnect();
    this.#inlineData.disconnect();
    this.#given.pause();
    reportHeight(this, undefined);
    this.#started = false;
    this.lab.stop();
    this.requestUpdate();
  }

  /**
   * Opens a file, or the text of one. If it cannot be read, the lab says why and keeps its data.
   * @param {Blob | string} content
   * @param {{ name?: string, formula?: string | null, credit?: string } & Extras} [options]
   */
  async open(
    content,
    {
      name = content instanceof File ? content.name : 'Pasted data',
      formula,
      credit,
      ...extras
    } = {},
  ) {
    this.#given.stop();
    await this.updateComplete;
    if (await openSavedModel(this.lab, name, content)) return;
    const options = this.#given.readOptions;
    await this.lab.open(sourceOf(name, content, credit), formula, { options, ...extras });
  }

  /**
   * Takes up an earlier state, in place of the data that the attributes give.
   * @param {import('./state/store.js').State} state
   */
  async restore(state) {
    await this.updateComplete;
    this.#given.forgo();
    this.lab.change(state);
  }

  /**
   * Takes drops and pastes from more than the element itself.
   * @param {HTMLElement | Document} target
   */
  acceptDataFrom(target) {
    acceptData(target, this);
  }

  #start() {
    // Inline data may not have been parsed yet.
    if (document.readyState === 'loading') {
      document.addEventListener('DOMContentLoaded', () => this.#start(), { once: true });
    } else if (this.isConnected && !this.#started) {
      this.#appearance.disconnect();
      this.#started = true;
      this.lab.start();
      this.#inlineData.observe(this, { childList: true, characterData: true, subtree: true });
      this.#given.followData();
      reportHeight(this, () => this.lab.notify());
    }
  }

  /** @param {Map<string, unknown>} changed */
  willUpdate(changed) {
    if (![...changed.keys()].some((key) => key !== 'dropping')) return;
    this.#given.followAttributes();
    if (this.#started) this.#given.followData();
  }

  #changed() {
    this.requestUpdate();
    this.#given.bindSettings();
    const { value } = this.lab.fit;
    if (!value || value === this.#announced) return;
    this.#announced = value;
    const { formula, terms, coefficients, metrics } = value;
    const detail = structuredClone({ formula, terms, coefficients, metrics });
    this.dispatchEvent(new CustomEvent('leastwise-fit', { detail, bubbles: true, composed: true }));
  }

  #watchProgress() {
    this.#progressTimer ||= window.setTimeout(() => {
      this.#progressTimer = 0;
      this.requestUpdate();
      if (this.lab.engine.oldest) this.#watchProgress();
    }, QUIET_MILLISECONDS / 2);
  }

  /** @param {KeyboardEvent} event */
  #undoByKey(event) {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !/^[zy]$/.test(key) || isTyping(event)) return;
    event.preventDefault();
    if (key === 'y' || event.shiftKey) this.lab.redo();
    else this.lab.undo();
  }

  #progress() {
    const { engine, opening } = this.lab;
    const task = engine.oldest;
    if (!task || performance.now() - task.since < QUIET_MILLISECONDS) return nothing;
    return html`<div class="progress">
      <label>${opening ? 'Reading' : 'Working'} <progress value=${task.progress || nothing}></progress></label>
      <button class="quiet" @click=${() => engine.cancelAll()}>Cancel</button>
    </div>`;
  }

  #workspace() {
    const { lab } = this;
    /** @type {string[]} */
    const names = this.#given.wishes.lab.views ?? [];
    const named = [...new Set(names)].flatMap((name) => views.filter((view) => view.name === name));
    const offered = named.length > 0 ? named : views;
    const current = offered.find(({ name }) => name === lab.document.view) ?? offered[0];
    if (this.#view?.constructor !== current.element)
      this.#view = Object.assign(new current.element(), { lab });
    const table = () => html`<leastwise-grid .lab=${lab}></leastwise-grid>`;
    return html`
      ${lab.settings('panels', { reading: false }).reading ? html`<leastwise-reading .lab=${lab}></leastwise-reading>` : nothing}
      ${lab.table.failure && !lab.table.value ? notice('error', `The data could not be read. ${lab.table.failure.message}`, [['Try again', () => lab.retry()]]) : nothing}
      ${questions(lab)}
      ${tabs(offered, current.name, (view) => lab.change({ view }), this.#view)}
      ${lab.shows('table') ? disclosure(lab, 'table', 'Data table', table) : nothing}
      ${lab.shows('export') ? disclosure(lab, 'export', 'Take it away', () => html`<leastwise-export .lab=${lab}></leastwise-export>`) : nothing}
    `;
  }

  render() {
    return html`<div class="container ${windowIsElastic() ? 'elastic' : ''}">${this.#content()}</div>`;
  }

  #content() {
    const { lab } = this;
    if (!this.#started) return html`<div class="lab waiting"></div>`;
    const dismiss = () => {
      lab.refusal = '';
      lab.notify();
    };
    const { controls, views } = this.#given.wishes.lab;
    const figure = String(controls) === 'none' && views?.length === 1;
    const loading = lab.opening || this.#given.download;
    const blank = loading ? html`<div class="waiting"></div>` : emptyState(lab);
    return html`<div class="lab ${this.dropping ? 'dropping' : ''} ${figure ? 'figure' : ''}">
      ${dataBar(this)} ${this.#progress()}
      ${this.#given.complaints.map((complaint) => notice('error', complaint))}
      ${lab.refusal ? notice('error', lab.refusal, [['Dismiss', dismiss]]) : nothing}
      ${lab.settings('panels', { generator: false }).generator ? html`<leastwise-generator .lab=${lab}></leastwise-generator>` : nothing}
      ${lab.settings('saved', { json: '' }).json ? html`<leastwise-saved-model .lab=${lab}></leastwise-saved-model>` : nothing}
      ${pastePanel(this)} ${lab.document.data ? this.#workspace() : blank}
    </div>`;
  }
}
