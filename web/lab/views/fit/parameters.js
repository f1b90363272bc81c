// A curve's parameters: to read, to move by hand, and to start the search from.
import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { formatNumber, parseValue } from '../../../charts/format.js';
import { listed } from '../../../core/model/notes.js';
import { inputOf } from '../../ui/controls.js';

/** @import { Part } from '../../state/part.js' */

const SLIDER_STEPS = 100;

export class Parameters {
  #host;
  #names;
  #reaches;
  #error;
  #inference;
  /** @type {Map<string, string>} What the user has set, until the next fit. */
  #texts = new Map();
  #revision = -1;

  /** @param {Part} host */
  constructor(host) {
    this.#host = host;
    this.#names = host.query('parameterNames');
    this.#reaches = host.query('parameterReaches');
    this.#error = host.query('tryParameters');
    this.#inference = host.query('inferCoefficients');
  }

  /** The fit, if it is of the formula as it stands. */
  get #fit() {
    const { fit, document } = this.#host.lab;
    const current = !fit.failure && fit.value?.formula === document.formula;
    return current && fit.value?.method.kind === 'curve' ? fit.value : undefined;
  }

  /** Each parameter that has a number: the user's, or else the fit's, or else its start. */
  get #values() {
    const { revision, document } = this.#host.lab;
    if (this.#revision !== revision) this.#texts.clear();
    this.#revision = revision;
    const fit = this.#fit;
    const values = new Map(
      fit?.terms.map((name, j) => [name, Number(fit.coefficients[j])]) ??
        Object.entries(document.fitOptions.start ?? {}),
    );
    for (const [name, text] of this.#texts) {
      const value = parseValue(text, 'number');
      if (!Number.isNaN(value)) values.set(name, value);
      else if (!fit) values.delete(name);
    }
    return values;
  }

  /** The values for a curve to draw beside the fit, once the user has set any. */
  get tried() {
    const values = this.#values;
    return this.#fit && this.#texts.size > 0 ? [...values.values()] : undefined;
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  #set(name, text) {
    this.#texts.set(name, text);
    this.#host.requestUpdate();
  }

  /**
   * @param {string} name
   * @param {number | null | undefined} fitted
   * @param {number | undefined} reach
   * @param {{ estimate: number | null, standardError: number | null }} [inferred] perhaps of an earlier fit
   */
  #control(name, fitted, reach, inferred) {
    const error = inferred?.estimate === fitted && inferred?.standardError;
    const step = Number(reach) / SLIDER_STEPS;
    const size = Math.abs(Number(fitted)) + Number(reach);
    const digits = Math.min(Math.max(Math.ceil(Math.log10(size / step)) + 1 || 0, 4), 15);
    const value = this.#values.get(name);
    const text =
      this.#texts.get(name) ??
      (value === undefined ? '' : formatNumber(value, Math.max(digits, 6)));
    const place = Math.round((Number(value) - Number(fitted)) / step);
    /** @param {Event} event */
    const slide = (event) =>
      this.#set(name, formatNumber(Number(fitted) + inputOf(event).valueAsNumber * step, digits));
    const { lab } = this.#host;
    const knobs = lab.shows('settings');
    return html`<div class="parameter"><i>${name}</i>
        <input type="text" aria-label=${name} .value=${live(text)} placeholder="any" autocomplete="off" ?readonly=${!knobs}
          aria-invalid=${Boolean(text) && Number.isNaN(parseValue(text, 'number'))}
          @input=${(/** @type {Event} */ event) => this.#set(name, inputOf(event).value)}>
      <span class="hint" title="Standard error">${error && !this.#texts.has(name) ? `± ${formatNumber(error, 2)}` : ''}</span>
      ${
        fitted == null || !knobs
          ? nothing
          : html`<input type="range" min=${-SLIDER_STEPS} max=${SLIDER_STEPS} .value=${live(String(place || 0))}
            aria-label=${name} aria-valuetext=${text} ?disabled=${!reach} @input=${slide}>`
      }
    </div>`;
  }

  /** @param {boolean} dragging a point, which starts each fit from the last */
  render(dragging) {
    const { lab } = this.#host;
    const { tried } = this;
    const fit = this.#fit;
    const names = fit?.terms ?? this.#names.ask(lab, undefined);
    if (!names || (!fit && this.#names.failure)) return nothing;
    const reaches = fit && (dragging ? this.#reaches.value : this.#reaches.ask(lab, undefined));
    const errors = fit && !dragging ? this.#inference.ask(lab, false)?.value : undefined;
    const rmse = tried && this.#error.ask(lab, tried);
    const reset = () => {
      this.#texts.clear();
      this.#host.requestUpdate();
    };
    return html`<div class="card stack">
      <h2>${lab.fit.failure ? 'Starting values' : 'Parameters'}</h2>
      ${names.map((name, j) => this.#control(name, fit?.coefficients[j], reaches?.[j], errors?.coefficients[j]))}
      <p class="hint" role="status">${
        tried
          ? `Your curve has ${rmse === undefined ? 'no RMSE' : `an RMSE of ${formatNumber(rmse)}`}; the fit’s is ${formatNumber(fit?.metrics.rmse)}.`
          : fit && `Read from the data: ${listed(fit.predictors.map(({ name }) => name))}.`
      }</p>
      ${
        this.#texts.size
          ? html`<div class="row small">
            <button @click=${() => lab.setFitOptions({ start: Object.fromEntries(this.#values) })}>Fit from here</button>
            <button @click=${reset}>Reset</button>
          </div>`
          : lab.document.fitOptions.start && !dragging && lab.shows('settings')
            ? html`<button class="small" @click=${() => lab.setFitOptions({ start: undefined })}>Search afresh</button>`
            : nothing
      }
    </div>`;
  }
}
