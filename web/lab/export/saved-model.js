// A saved model that has been opened: what it is, what it predicts, and how it does on the open data.
import { html, nothing } from 'lit';
import { icon, notice } from '../ui/controls.js';
import { fittedEquation } from '../ui/outcome.js';
import shared from '../ui/shared.css';
import { ratioText } from '../views/fit/results.js';
import { EFFECT_DEFAULTS, effectCharts } from '../views/fit/stages/effects.js';
import { timeUnits } from '../views/fit/stages/stage.js';
import stageStyles from '../views/fit/stages/stages.css';
import styles from './export.css';
import { SavingPart } from './saving.js';

/** @import { Lab } from '../state/lab.js' */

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
    await lab.run('describeSaved', { ...EFFECT_DEFAULTS, json: text }).result;
    lab.configure('saved', { ...EFFECT_DEFAULTS, name, json: JSON.stringify(JSON.parse(text)) });
  } catch (failure) {
    lab.refuse(name, /** @type {import('../../messages/language.js').Message} */ (failure));
  }
  return true;
}

export class SavedModelPanel extends SavingPart {
  static styles = [shared, stageStyles, styles];
  #facts = this.query('describeSaved');
  #score = this.query('scoreSaved');

  /**
   * @param {import('../state/engine-client.js').Result<'describeSaved'>} facts
   * @param {string} json
   */
  #content(facts, json) {
    const { terms, coefficients, ratios, metrics, kind, plot } = facts;
    const keys = /** @type {('n' | import('../views/fit/results.js').MetricName)[]} */ ([
      'n',
      ...kind.metrics,
    ]);
    const { lab } = this;
    const { say, format } = lab;
    const score = lab.document.data ? this.#score.ask(lab, json) : undefined;
    const failure = lab.document.data && this.#score.failure;
    const scores = [metrics, ...(score && !failure ? [score] : [])];
    return html`${fittedEquation(lab, facts)}
      <div>${effectCharts(lab, plot, 'saved')}<p class="hint">${timeUnits(
        lab,
        plot.effects.map(({ predictor }) => predictor),
        facts.times,
      ).join(' ')}</p></div>
      <div class="tables">
        <div class="scroll" tabindex="0" role="group" aria-label=${say('saved.weights')}><table class="list">
          <tr><th>${say('saved.term')}</th><th>${say('saved.weight')}</th>${ratios ? html`<th>${say('ratio.column', { link: kind.link })}</th>` : nothing}</tr>
          ${terms.map((term, j) => html`<tr><th scope="row">${term}</th><td>${format.number(coefficients[j], 6)}</td>${ratios ? html`<td>${ratioText(lab, ratios[j])}</td>` : nothing}</tr>`)}
        </table></div>
        <table class="list">
          <tr><th>${say('saved.error')}</th>${scores.map((_, j) => html`<th>${say(j ? 'saved.on-open-data' : 'saved.when-fitted')}</th>`)}</tr>
          ${keys.map((key) => html`<tr><th scope="row">${say(`saved.score.${key}`)}</th>${scores.map((one) => html`<td>${format.number(one[key])}</td>`)}</tr>`)}
        </table>
      </div>
      ${failure ? notice('info', say('saved.not-scored', { reason: failure })) : nothing}
      <div class="row">${this.predictButton({ json })}</div>
      ${this.outcome()}`;
  }

  render() {
    const { lab } = this;
    const { say } = lab;
    const { name, json, held, page } = lab.settings('saved', {
      ...EFFECT_DEFAULTS,
      name: '',
      json: '',
    });
    const facts = this.#facts.ask(lab, { json, held, page });
    const { failure } = this.#facts;
    return html`<section class="card stack saved" aria-label=${say('saved.title')}>
      <div class="row">
        <h2 class="wide">${say('saved.title')} <span class="hint">${name}</span></h2>
        <button class="quiet" aria-label=${say('saved.close')} @click=${() => lab.configure('saved', { json: '' })}>${icon('close')}</button>
      </div>
      ${failure ? notice('error', say(failure)) : facts && this.#content(facts, json)}
    </section>`;
  }
}
