// The box in which any number, date or time is typed. It says why it refuses what it cannot take.
import { html, nothing } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { live } from 'lit/directives/live.js';
import { parseValue } from '../../charts/format.js';
import { inputOf } from './controls.js';

/** @import { Words } from '../../charts/formats.js' */

/**
 * @typedef {object} Rules
 * @property {import('../../charts/format.js').Kind} [kind]
 * @property {boolean} [optional] It may be empty.
 * @property {boolean} [whole]
 * @property {number} [above]
 * @property {number} [min]
 * @property {number} [max]
 */

/**
 * @typedef {object} Box
 * @property {string} label For those who cannot see what it stands beside.
 * @property {number | string | undefined} value The one in force. Text is shown as it is.
 * @property {(value: number) => void} [enter] On Enter or on leaving; NaN if an optional box is empty.
 * @property {(text: string) => void} [type] In place of `enter`: on every key, valid or not. The
 *   owner keeps the text, and gives it back as `value`.
 * @property {() => void} [focus]
 * @property {number} [digits]
 * @property {string} [placeholder]
 * @property {boolean} [readonly]
 */

/**
 * Why this text cannot be taken; empty if it can.
 * @param {Words} words
 * @param {string} text
 * @param {Rules} rules
 */
export function refusalOf({ say, format }, text, rules) {
  const { kind = 'number', optional, whole, above, min, max } = rules;
  if (optional && !text.trim()) return '';
  const value = parseValue(text, kind);
  if (Number.isNaN(value)) {
    const readings = ['', '.'].map((mark) => parseValue(text.replace(',', mark), kind));
    if (kind !== 'number' || readings.some(Number.isNaN)) return say('box.expected', { kind });
    // With a zero after it, a decimal comma could not be taken for one between thousands.
    return say('box.ambiguous', { whole: text.replace(',', ''), decimal: `${text.trim()}0` });
  }
  if (whole && !Number.isInteger(value)) return say('box.whole');
  if (value <= Number(above)) return say('box.above', { limit: format.value(above, kind) });
  if (value < Number(min)) return say('box.min', { limit: format.value(min, kind) });
  if (value > Number(max)) return say('box.max', { limit: format.value(max, kind) });
  return '';
}

class NumberBox extends AsyncDirective {
  /** @type {{ text: string, refused?: { document: unknown } } | undefined} Typed, and not yet taken. */
  #draft;

  /**
   * @param {Words & { document?: unknown }} lab
   * @param {Box & Rules} box
   * @returns {unknown}
   */
  render(lab, box) {
    const { label, value, kind = 'number', digits = 15, enter, type } = box;
    // A refusal lasts until the document changes.
    if (this.#draft?.refused && this.#draft.refused.document !== lab.document)
      this.#draft = undefined;
    const inForce = value === undefined ? '' : lab.format.value(value, kind, digits);
    const text = this.#draft?.text ?? inForce;
    const refusal = type || this.#draft?.refused ? refusalOf(lab, text, box) : '';

    /** @param {{ text: string, refused?: { document: unknown } }} [draft] */
    const show = (draft) => {
      this.#draft = draft;
      this.setValue(this.render(lab, box));
    };
    /** @param {string} text */
    const take = (text) => {
      if (refusalOf(lab, text, box)) return show({ text, refused: { document: lab.document } });
      show();
      enter?.(parseValue(text, kind));
    };
    const finish = () => this.#draft && !this.#draft.refused && take(this.#draft.text);
    /** @param {Event} event */
    const typed = (event) =>
      type ? type(inputOf(event).value) : show({ text: inputOf(event).value });
    /** @param {KeyboardEvent} event */
    const pressed = (event) => {
      const step = box.whole && !type && { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (event.key === 'Enter') finish();
      else if (event.key === 'Escape') show();
      else if (step) {
        event.preventDefault();
        const next = String(parseValue(text, kind) + step);
        if (!refusalOf(lab, next, box)) take(next);
      }
    };
    // A phone's number pad has no minus sign.
    const positive = kind === 'number' && Number(box.above ?? box.min) >= 0;
    return html`<input type="text" class="number-box ${kind}" aria-label=${label} .value=${live(text)}
        inputmode=${positive ? (box.whole ? 'numeric' : 'decimal') : nothing} autocomplete="off" spellcheck="false"
        placeholder=${box.placeholder ?? nothing} ?readonly=${box.readonly} aria-invalid=${Boolean(refusal)}
        @focus=${box.focus} @input=${typed} @change=${finish} @blur=${finish} @keydown=${pressed}>${
          refusal ? html`<small class="refusal" role="alert">${refusal}</small>` : nothing
        }`;
  }
}

/** An input, followed by the reason for a refusal, which takes a line of its own in a `.row` or a grid. */
export const numberBox = directive(NumberBox);
