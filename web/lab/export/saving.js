// What the export panel and a saved model's panel share: making a file, and saying how it went.
import { html } from 'lit';
import { formatCount } from '../../charts/format.js';
import { Part } from '../state/part.js';
import { inputOf, notice } from '../ui/controls.js';
import { saveFile } from './save.js';

/**
 * A file's name without its ending, in letters that every system and language takes.
 * @param {string} name
 */
export const stemOf = (name) =>
  name
    .replace(/\.\w+$/, '')
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .match(/\w+/g)
    ?.join('-')
    .toLowerCase() ?? 'data';

export class SavingPart extends Part {
  /** @type {unknown} */
  #outcome;

  /** @param {unknown} outcome */
  report(outcome) {
    this.#outcome = outcome;
    this.requestUpdate();
  }

  /**
   * @param {string} name
   * @param {() => Promise<Blob | string>} make
   * @param {string[]} [notes] to show afterwards; `make` may add to them
   */
  async save(name, make, notes = []) {
    try {
      this.report('');
      saveFile(name, await make());
      this.report(html`<p class="hint">Made ${name}. ${notes.join(' ')}</p>`);
    } catch (failure) {
      this.report(
        notice('warning', `Could not make ${name}. ${/** @type {Error} */ (failure).message}`),
      );
    }
  }

  outcome() {
    return html`<div class="outcome" role="status">${this.#outcome}</div>`;
  }

  /**
   * The button that asks for a second file, and saves its predictions.
   * @param {Pick<import('../state/lab.js').Lab, 'run'>} lab
   * @param {string} [json] a saved model, in place of the lab's
   */
  predictButton(lab, json) {
    /** @param {Event} event */
    const chosen = (event) => {
      const file = inputOf(event).files?.[0];
      inputOf(event).value = '';
      if (!file) return;
      /** @type {string[]} */
      const said = [];
      const make = async () => {
        const { csv, rowCount, blank, notes } = await lab.run('predictFile', { file, json }).result;
        said.push(`It has ${formatCount(rowCount, 'row')}.`, ...notes);
        if (blank)
          said.push(
            `No prediction for ${formatCount(blank, 'row')}: an input is missing, or is one that the model cannot take.`,
          );
        return csv;
      };
      this.save(`${stemOf(file.name)}-predictions.csv`, make, said);
    };
    // Made on demand, so that the lab has only the one file input, which opens data.
    const choose = () =>
      Object.assign(document.createElement('input'), { type: 'file', onchange: chosen }).click();
    return html`<button @click=${choose}>Predict for another file…</button>`;
  }
}
