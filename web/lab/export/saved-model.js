// A saved model that has been opened: what it is, what it predicts, and how it does on the open data.
import { html, nothing } from 'lit';
import { formatNumber } from '../../charts/format.js';
import { icon, notice } from '../ui/controls.js';
import { equation } from '../ui/mathml.js';
import shared from '../ui/shared.css';
import { EFFECT_DEFAULTS, effectCharts } from '../views/fit/stages/effects.js';
import { timeUnits } from '../views/fit/stages/stage.js';
import stageStyles from '../views/fit/stages/stages.css';
import styles from './export.css';
import { SavingPart } from './saving.js';

/** @import { Lab } from '../state/lab.js' */

const NO_DATA = { source: { id: '', name: '', content: '' }, options: {} };
const SCORES = /** @type {const} */ ([
  ['Rows', 'n'],
  ['MAD', 'mae'],
  ['MSE', 'mse'],
  ['RMSE', 'rmse'],
  ['R²', 'r2'],
]);

/**
 * Tasks and queries wait for data, which a saved model does not need.
 * @param {Lab} lab
 */
const withoutData = (lab) =>
  /** @type {Lab} */ ({
    document: { ...lab.document, data: NO_DATA },
    revision: 0,
    run: (task, args) => lab.run(task, args, { data: NO_DATA }),
  });

/**
 * Shows a saved model, if that is what the content is. A damaged one is refused, with the reason.
 * @param {Lab} lab
 * @param {string} name
 * @param {Blob | string} content
 */
export async function openSavedModel(lab, name, content) {
  // A file that cannot be read is left for the reader of data to report.
  const start = await new Blob([content.slice(0, 4096)]).text().catch(() => '');
  if (!/^\s*\{.*"(leastwise-model|coefficients)"/s.test(start)) return false;
  try {
    const text = await new Blob([content]).text();
    await withoutData(lab).run('describeSaved', { ...EFFECT_DEFAULTS, json: text }).result;
    const json = JSON.stringify(JSON.parse(text));
    lab.refusal = undefined;
    lab.configure('saved', { ...EFFECT_DEFAULTS, name, json });
  } catch (failure) {
    lab.refuse(name, /** @type {any} */ (failure));
  }
  return true;
}

export class SavedModelPanel extends SavingPart {
  static styles = [shared, stageStyles, styles];
  #facts = this.query('describeSaved');
  #score = this.query('scoreSaved');

  /** @param {import('../state/engine-client.js').Result<'describeSaved'>} facts @param {string} json */
  #content({ terms, coefficients, metrics, expressions, plot }, json) {
    const { lab } = this;
    const score = lab.document.data ? this.#score.ask(lab, json) : undefined;
    const failure = lab.document.data && this.#score.failure;
    const scores = [metrics, ...(score && !failure ? [score] : [])];
    return html`${equation(this.lab.say, expressions.response, expressions.fitted)}
      <div>${effectCharts(lab, plot, 'saved')}<p class="hint">${timeUnits(
        lab,
        plot.effects.map(({ predictor }) => predictor),
      ).join(' ')}</p></div>
      <div class="tables">
        <div class="scroll" tabindex="0" role="group" aria-label="Saved weights"><table class="list">
          <tr><th>Term</th><th>Weight</th></tr>
          ${terms.map((term, j) => html`<tr><th scope="row">${term}</th><td>${formatNumber(coefficients[j], 6)}</td></tr>`)}
        </table></div>
        <table class="list">
          <tr><th>Error</th>${scores.map((_, j) => html`<th>${j ? 'On the open data' : 'When fitted'}</th>`)}</tr>
          ${SCORES.map(([label, key]) => html`<tr><th scope="row">${label}</th>${scores.map((one) => html`<td>${formatNumber(one[key])}</td>`)}</tr>`)}
        </table>
      </div>
      ${failure ? notice('info', `It cannot be scored on the open data. ${failure.message}`) : nothing}
      <div class="row">${this.predictButton(withoutData(lab), json)}</div>
      ${this.outcome()}`;
  }

  render() {
    const { lab } = this;
    const { name, json, held, page } = lab.settings('saved', {
      ...EFFECT_DEFAULTS,
      name: '',
      json: '',
    });
    const facts = this.#facts.ask(withoutData(lab), { json, held, page });
    const { failure } = this.#facts;
    return html`<section class="card stack saved" aria-label="Saved model">
      <div class="row">
        <h2 class="wide">Saved model <span class="hint">${name}</span></h2>
        <button class="quiet" aria-label="Close the saved model" @click=${() => lab.configure('saved', { json: '' })}>${icon('close')}</button>
      </div>
      ${failure ? notice('error', failure.message) : facts && this.#content(facts, json)}
    </section>`;
  }
}
