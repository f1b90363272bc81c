// Makes up data from a true curve and noise, so that a fit can be held against the truth.
import { css, html, nothing } from 'lit';
import { formatCount, parseValue } from '../../charts/format.js';
import { CANCELLED } from '../state/engine-client.js';
import { sourceOf } from '../state/new-document.js';
import { Part } from '../state/part.js';
import { field, inputOf, notice } from '../ui/controls.js';
import shared from '../ui/shared.css';

// Kept as typed, so that a slip stays in its box to be mended.
const DEFAULTS = {
  curve: '2 * sin(x) + x / 2',
  noise: '0.6',
  rows: '30',
  from: '0',
  to: '7',
  seed: '1',
};
const NUMBERS = /** @type {const} */ ([
  ['noise', 'Noise (σ)'],
  ['rows', 'Rows'],
  ['from', 'x from'],
  ['to', 'x to'],
  ['seed', 'Seed'],
]);
const NAME = 'Made-up data';
const MOST_ROWS = 1_000_000;

export class Generator extends Part {
  static styles = [shared, css`.fields > :first-child { grid-column: span 2; }`];
  #fault = '';
  /** @type {{ cancel(): void } | undefined} */
  #making;

  get #recipe() {
    return this.lab.settings('generator', DEFAULTS);
  }

  get #isOpen() {
    return this.lab.document.data?.source.name === NAME;
  }

  async #make() {
    const { lab } = this;
    const { curve } = this.#recipe;
    const numbers = NUMBERS.map(([name]) => parseValue(this.#recipe[name], 'number'));
    const [noise, rows, from, to, seed] = numbers;
    this.#making?.cancel();
    try {
      const unread = NUMBERS[numbers.findIndex(Number.isNaN)];
      if (unread) throw new Error(`${unread[1]} must be a number, such as 2 or 0.5.`);
      if (rows > MOST_ROWS)
        throw new Error(`There can be ${formatCount(MOST_ROWS, 'row')} at most.`);
      // A task needs some data to belong to, and the lab may have none.
      const data = { source: sourceOf(NAME, ''), options: {} };
      const making = lab.run('makeUpData', { curve, noise, rows, from, to, seed }, { data });
      this.#making = making;
      const { content, truth, response, line } = await making.result;
      const credit = `Made up from ${truth}, with normal noise of σ = ${noise} and seed ${seed}.`;
      // The model stays, so that it can be watched from one sample to the next.
      const names = lab.table.value?.columns.map(({ name }) => name);
      const again = this.#isOpen && String(names) === `x,${response}`;
      const { formula, fitOptions } = again ? lab.document : { formula: line, fitOptions: {} };
      const source = { ...sourceOf(NAME, content, credit), truth };
      this.#fault = '';
      await lab.open(source, {
        formula,
        fitOptions,
        ...(again && { settings: lab.document.settings }),
      });
    } catch (failure) {
      if (failure !== CANCELLED) this.#fault = /** @type {Error} */ (failure).message;
    }
    this.requestUpdate();
  }

  /**
   * Other data is replaced only on request; made-up data follows each change.
   * @param {Record<string, string>} patch
   */
  #change(patch) {
    this.lab.configure('generator', patch);
    if (this.#isOpen) this.#make();
  }

  /**
   * @param {keyof typeof DEFAULTS} name
   * @param {string} label
   */
  #input(name, label) {
    /** @param {Event} event */
    const changed = (event) => this.#change({ [name]: inputOf(event).value });
    return field(
      label,
      html`<input type="text" class="code" spellcheck="false" autocapitalize="off"
        .value=${this.#recipe[name]} @change=${changed}>`,
    );
  }

  firstUpdated() {
    // Only in answer to the menu: a lab that opens with this panel must not take the focus.
    const root = /** @type {ShadowRoot} */ (this.getRootNode());
    if (root.activeElement) this.renderRoot.querySelector('input')?.focus();
  }

  render() {
    const next = () => this.#change({ seed: String((Number(this.#recipe.seed) || 0) + 1) });
    return html`<section class="card stack" aria-label="Make up data">
      <div class="fields">${this.#input('curve', 'True curve, y =')}${NUMBERS.map(([name, label]) => this.#input(name, label))}</div>
      ${this.#fault ? notice('error', this.#fault) : nothing}
      <div class="row">
        <button class="primary" @click=${this.#isOpen ? next : this.#make}>${this.#isOpen ? 'New sample' : 'Make the data'}</button>
        <button @click=${() => this.lab.configure('panels', { generator: false })}>Close</button>
      </div>
    </section>`;
  }
}
