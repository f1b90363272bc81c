// The box in which a formula is typed, with the names that would complete it and how it was read.
import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { awaitsRows } from '../data/blank.js';
import { field, icon, inputOf } from '../ui/controls.js';
import { trialOf, typedFormula } from './typed.js';

/** @import { Completion } from '../../engine/model/completion.js' */
/** @import { Part } from '../state/part.js' */
/** @import { FormulaWriter } from './writer.js' */

/** @param {string} text */
const withoutSpaces = (text) => text.replace(/\s/g, '');

export class FormulaBox {
  #host;
  #score;
  /** @type {(Completion & { typed: string, active: number }) | undefined} */
  #offer;

  /** @param {Part} host */
  constructor(host) {
    this.#host = host;
    this.#score = host.query('scoreTrial');
  }

  /** A name is half typed, so it is too early to call it unknown. */
  get isCompleting() {
    return Boolean(this.#offer?.likely);
  }

  /** @param {Completion & { typed: string, active: number }} [offer] */
  #show(offer) {
    this.#offer = offer;
    this.#host.requestUpdate();
  }

  /**
   * @param {HTMLInputElement} box
   * @param {FormulaWriter} writer
   */
  async #typed(box, writer) {
    const { value: text, selectionEnd: caret } = box;
    this.#show();
    await writer.type(text);
    if (box.value !== text) return;
    const { result } = this.#host.lab.run('completeName', { text, caret: Number(caret) });
    const found = await result.catch(() => undefined);
    if (found && box.value === text && box.matches(':focus'))
      this.#show({ ...found, typed: text, active: found.likely ? 0 : -1 });
  }

  /**
   * @param {number} index of the option
   * @param {FormulaWriter} writer
   */
  #accept(index, writer) {
    const box = this.#host.renderRoot.querySelector('textarea');
    if (!box || !this.#offer) return;
    const { options, start, end } = this.#offer;
    box.setRangeText(options[index].text, start, end, 'end');
    writer.type(box.value);
    this.#show();
  }

  /**
   * @param {KeyboardEvent} event
   * @param {FormulaWriter} writer
   */
  #press(event, writer) {
    const offer = this.#offer;
    const { key, shiftKey, isComposing } = event;
    if (isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (offer && step) {
      const count = offer.options.length;
      const from = offer.active < 0 && step < 0 ? 0 : offer.active;
      this.#show({ ...offer, active: (from + step + count) % count });
    } else if (offer && offer.active >= 0 && (key === 'Enter' || (key === 'Tab' && !shiftKey))) {
      this.#accept(offer.active, writer);
    } else if (key === 'Enter' || (offer && key === 'Escape')) {
      if (key === 'Enter') writer.endGesture();
      this.#show();
    } else {
      if (offer && key !== 'Shift') this.#show();
      return;
    }
    event.preventDefault();
  }

  /** @param {FormulaWriter} writer */
  #options(writer) {
    if (!this.#offer) return nothing;
    const { options, active } = this.#offer;
    return html`<div id="names" role="listbox" aria-label=${this.#host.lab.say('typed.names')}
      @mousedown=${(/** @type {Event} */ event) => event.preventDefault()}>${options.map(
        ({ name }, index) =>
          html`<div role="option" id="name-${index}" aria-selected=${index === active} @click=${() => this.#accept(index, writer)}>${name}</div>`,
      )}</div>`;
  }

  /**
   * Said where the text is not the formula itself, and of any curve that was typed.
   * @param {FormulaWriter} writer
   */
  #reading(writer) {
    const { lab } = this.#host;
    const { formula } = lab.document;
    const typed = typedFormula(lab);
    const fit = lab.fit.value;
    if (!typed || typed.trial || !fit || fit.formula !== formula || lab.fit.failure) return nothing;
    const { parameters } = fit.shape;
    const rewritten = withoutSpaces(typed.text) !== withoutSpaces(formula);
    if (!rewritten && !parameters) return nothing;
    const values = { formula: html`<span class="code">${formula}</span>`, rewritten };
    const sentence = parameters
      ? lab.language.compose('typed.curve', { ...values, parameters, count: parameters.length })
      : lab.language.compose('typed.linear', values);
    return html`${sentence} ${typed.asTrial ? html`<button @click=${() => writer.drawAsTyped()}>${lab.say('typed.draw')}</button>` : nothing}`;
  }

  /** @param {FormulaWriter} writer */
  #trial(writer) {
    const { lab } = this.#host;
    const { say, format } = lab;
    const trial = trialOf(lab);
    if (!trial) return nothing;
    const score = this.#score.ask(lab, trial);
    const { failure } = this.#score;
    const sentences = score
      ? [
          say('typed.score', { mse: format.number(score.mse), best: format.number(score.best) }),
          score.skipped > 0 ? say('typed.skipped', { count: score.skipped }) : '',
        ]
      : [score === null ? say('typed.unsuited') : ''];
    return html`<div class="row others"><button aria-label=${say('picker.remove', { text: trial })}
        @click=${() => writer.removeTrial()}><span>${say('typed.trial', { trial })}</span>${icon('close')}</button></div>
      ${failure ? (lab.fit.failure ? nothing : say(failure)) : sentences.join(' ')}`;
  }

  /** @param {FormulaWriter} writer */
  render(writer) {
    const { lab } = this.#host;
    const text = writer.typing ?? typedFormula(lab)?.text ?? lab.document.formula;
    if (this.#offer?.typed !== text) this.#offer = undefined;
    const offer = this.#offer;
    const box = html`<textarea rows="1" class="code small" .value=${live(text)} placeholder="y = mx + b"
      spellcheck="false" autocapitalize="off" autocomplete="off" aria-describedby="reading fault"
      aria-autocomplete="list" aria-haspopup="listbox" aria-controls=${offer ? 'names' : nothing}
      aria-activedescendant=${offer && offer.active >= 0 ? `name-${offer.active}` : nothing}
      aria-invalid=${Boolean(lab.fit.failure) && !awaitsRows(lab)} @change=${() => writer.endGesture()}
      @blur=${() => this.#show()}
      @input=${(/** @type {Event} */ event) => this.#typed(inputOf(event), writer)}
      @keydown=${(/** @type {KeyboardEvent} */ event) => this.#press(event, writer)}></textarea>`;
    return html`<div class="formula">
      <div class="box">${field(lab.say('picker.formula'), box)}${this.#options(writer)}</div>
      <div id="reading" class="hint" role="status">${this.#reading(writer)}${this.#trial(writer)}</div>
      <p class="unseen" role="status">${offer ? lab.say('typed.offered', { count: offer.options.length }) : ''}</p>
    </div>`;
  }
}
