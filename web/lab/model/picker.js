// Chooses the model by menus and a slider, or by formula. Each follows the other.
import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { quoteName } from '../../core/formula.js';
import { Part } from '../state/part.js';
import { checkbox, commandMenu, field, icon, inputOf, menuField, slider } from '../ui/controls.js';
import shared from '../ui/shared.css';
import { freeName, PRESETS, readCurve, writeCurve } from './curves.js';
import { faultNotice } from './fault.js';
import { plainPiece, renameInFormula, writeFormula } from './formula.js';
import { activeOptions } from './options.js';
import styles from './picker.css';

/** @import { ColumnFacts } from '../../engine/table/facts.js' */
/** @import { Preset } from './curves.js' */
/** @import { Piece, Shape } from './formula.js' */

const SLIDER_DEGREES = 10;
const DEGREE_NAMES = ['', 'line', 'quadratic', 'cubic'];
const SHORT_NAME = 9;

/** @param {ColumnFacts} column */
const isGrouping = ({ type, summary }) =>
  type === 'category' || (summary.distinct?.length ?? 0) > 1;

/**
 * A number with a few values is a category, unless it has only two and so is one already.
 * @param {ColumnFacts} column
 * @returns {Piece}
 */
function groupPiece({ name, type, summary }) {
  const asItIs = type === 'category' || summary.distinct?.length === 2;
  return asItIs ? plainPiece(name) : { text: `C(${quoteName(name)})`, column: name };
}

/**
 * @param {string} text
 * @param {() => void} remove
 */
const removable = (text, remove) =>
  html`<button aria-label="Remove ${text}" @click=${remove}><span>${text}</span>${icon('close')}</button>`;

export class ModelPicker extends Part {
  static styles = [shared, styles];
  /** @type {{ formula: string, shape: Shape } | undefined} What the controls last wrote, fitted or not. */
  #written;
  /** “Your own formula” was chosen, though the text may still be that of a preset. */
  #own = false;
  /** @type {{ preset: Preset, cancel(): void } | undefined} A preset whose offset is being decided. */
  #choosing;

  get #columns() {
    return this.lab.table.value?.columns ?? [];
  }

  get #curve() {
    const { formula, fitOptions } = this.lab.document;
    return fitOptions.curve ? readCurve(formula, this.#columns) : undefined;
  }

  /** @returns {Shape} */
  get #shape() {
    const { document, fit } = this.lab;
    if (this.#written?.formula === document.formula) return this.#written.shape;
    const curve = this.#curve;
    return (
      (!curve && fit.value?.shape) || {
        response: curve?.response ?? { text: '', column: '' },
        x: curve?.x === undefined ? null : plainPiece(curve.x),
        degree: 1,
        group: null,
        parallel: false,
        others: [],
        intercept: true,
      }
    );
  }

  /**
   * @param {Partial<Shape>} patch
   * @param {string} [gesture]
   */
  #write(patch, gesture) {
    const shape = { ...this.#shape, ...patch };
    const taken = [shape.response.column, shape.x?.column];
    if (patch.response || patch.x || patch.group) {
      if (taken.includes(shape.group?.column ?? '')) shape.group = null;
      shape.others = shape.others.filter(
        ({ column }) => ![...taken, shape.group?.column].includes(column),
      );
    }
    this.#written = { formula: writeFormula(shape), shape };
    this.#setFormula(this.#written.formula, undefined, gesture);
  }

  /**
   * @param {string} formula
   * @param {true | undefined} curve
   * @param {string} [gesture]
   */
  #setFormula(formula, curve, gesture) {
    this.#choosing?.cancel();
    const penalties = curve && { ridge: undefined, lasso: undefined };
    this.lab.setFitOptions({ curve, start: undefined, ...penalties }, { formula }, gesture);
  }

  /**
   * Takes a preset, with its offset only if the data calls for one.
   * @param {Preset} preset
   * @param {Pick<Shape, 'response' | 'x'>} shape
   */
  async #takePreset(preset, { response, x }) {
    const { lab } = this;
    if (!x) return;
    const { revision } = lab;
    const formulas = [false, true].map(
      (offset) => writeCurve({ preset, offset, response, x: x.column }, this.#columns).formula,
    );
    this.#choosing?.cancel();
    const { result, cancel } = lab.run('chooseCurve', {
      formulas,
      x: x.column,
      y: response.column,
    });
    const choosing = { preset, cancel };
    this.#choosing = choosing;
    const formula = await result.catch(({ code }) => code !== 'cancelled' && formulas[0]);
    if (this.#choosing === choosing) this.#choosing = undefined;
    if (formula && lab.revision === revision) this.#setFormula(formula, true);
    this.requestUpdate();
  }

  /** @param {Preset | 'linear' | 'own'} model */
  #chooseModel(model) {
    const shape = this.#shape;
    this.#own = model === 'own';
    if (model === 'linear') this.#write({});
    else if (model !== 'own') this.#takePreset(model, shape);
    else if (!this.#curve) {
      const names = this.#columns.map(({ name }) => name);
      const [a, b] = ['a', 'b'].map((name) => freeName(name, names));
      this.#setFormula(`${shape.response.text} ~ ${a} + ${b} * ${shape.x?.text}`, true);
    }
    this.requestUpdate();
  }

  /**
   * Puts a column on an axis, inside any transform that is there. If it is on the other, they swap.
   * @param {'response' | 'x'} axis
   * @param {string | null} column
   * @param {string[]} names
   */
  #place(axis, column, names) {
    /** @type {(piece: Piece | null, column: string | null) => Piece | null} */
    const moved = (piece, column) => {
      if (column === null || !piece?.column) return column === null ? null : plainPiece(column);
      return {
        text: renameInFormula(piece.text, names, new Map([[piece.column, column]])),
        column,
      };
    };
    const shape = this.#shape;
    const other = axis === 'x' ? 'response' : 'x';
    const swaps = column !== null && shape[other]?.column === column;
    const displaced =
      shape[axis]?.column ||
      (other === 'response' && names.find((name) => name !== column)) ||
      null;
    const patch = {
      [axis]: moved(shape[axis], column),
      ...(swaps && { [other]: moved(shape[other], displaced) }),
    };
    const curve = this.#curve;
    const from = shape[axis]?.column;
    if (curve?.match && column !== null)
      this.#takePreset(curve.match.preset, { ...shape, ...patch });
    else if (curve && column !== null && from) {
      const renamed = new Map([[from, column]]);
      if (swaps) renamed.set(column, from);
      this.#setFormula(renameInFormula(this.lab.document.formula, names, renamed, true), true);
    } else this.#write(patch);
  }

  /** The model menu, beside the degree of a polynomial or the offset of a curve. */
  #model() {
    const { x, degree } = this.#shape;
    const curve = this.#curve;
    const match = this.#own ? undefined : curve?.match;
    if (!x && !curve) return nothing;
    /** @type {[Preset | 'linear' | 'own', string][]} */
    const models = [
      ['linear', 'Polynomial'],
      ['own', 'Your own formula'],
    ];
    if (x)
      models.splice(
        1,
        0,
        ...PRESETS.map((preset) => /** @type {[Preset, string]} */ ([preset, preset.label])),
      );
    const chosen = this.#choosing?.preset ?? (curve ? (match?.preset ?? 'own') : 'linear');
    const text = [degree, DEGREE_NAMES[degree]].filter(Boolean).join(' · ');
    return html`<div class="fields long">
      ${menuField('Model', models, chosen, (model) => this.#chooseModel(model))}
      ${match ? html`<div class="small">${checkbox('With an offset', match.offset, (offset) => this.#setFormula(writeCurve({ ...match, offset }, this.#columns).formula, true))}</div>` : nothing}
      ${
        curve
          ? nothing
          : slider(
              'Degree',
              { value: degree, min: 1, max: Math.max(SLIDER_DEGREES, degree), text },
              (value) => this.#write({ degree: value }, 'degree'),
              () => this.lab.endGesture(),
            )
      }</div>`;
  }

  /** @param {ColumnFacts[]} columns */
  #menus(columns) {
    const { response, x, group, parallel, others } = this.#shape;
    const names = columns.map(({ name }) => name);
    /** @type {(list: ColumnFacts[]) => [string, string][]} */
    const options = (list) => list.map(({ name }) => [name, name]);
    const numeric = options(columns.filter(({ type }) => type !== 'category'));
    const { curve, sigma } = this.lab.document.fitOptions;
    const free = columns.filter(
      ({ name }) => !curve && ![response.column, x?.column, sigma].includes(name),
    );
    const groups = free.filter((column) => isGrouping(column) || column.name === group?.column);
    const unused = free.filter(
      ({ name, identifier }) =>
        !identifier && name !== group?.column && !others.some(({ column }) => column === name),
    );
    /** @param {string | null} name */
    const setGroup = (name) =>
      this.#write({ group: name === null ? null : groupPiece(columns[names.indexOf(name)]) });
    return html`
      <div class="fields ${[response, x].some((piece) => Number(piece?.column.length) > SHORT_NAME) ? 'long' : ''}">
        ${menuField('Response (y)', response.column ? numeric : [['', 'choose…'], ...numeric], response.column, (name) => this.#place('response', name, names))}
        ${menuField('Predictor (x)', [...numeric, [null, 'none']], x?.column ?? null, (name) => this.#place('x', name, names))}
      </div>
      ${this.#model()}
      ${
        groups.length
          ? html`<div>
            ${menuField('Group by', [[null, 'nothing'], ...options(groups)], group?.column ?? null, setGroup)}
            ${group && x ? html`<div class="small">${checkbox('Parallel curves', parallel, (value) => this.#write({ parallel: value }))}</div>` : nothing}
          </div>`
          : nothing
      }
      ${
        others.length || unused.length
          ? html`<div class="row small others">
            ${others.map((piece) => removable(piece.text, () => this.#write({ others: others.filter((other) => other !== piece) })))}
            ${
              unused.length
                ? commandMenu(
                    'Add predictor',
                    unused.map(({ name }) => [
                      name,
                      () => this.#write({ others: [...others, plainPiece(name)] }),
                    ]),
                  )
                : nothing
            }
          </div>`
          : nothing
      }
    `;
  }

  render() {
    const { lab } = this;
    if (!lab.table.value) return nothing;
    const active = activeOptions(lab.document.fitOptions);
    /** @param {Event} event */
    const type = (event) => {
      this.#written = undefined;
      this.#own = false;
      this.#setFormula(inputOf(event).value, this.#curve && true, 'formula');
    };
    return html`<div class="card stack">
      ${this.#menus(lab.table.value.columns)}
      ${field(
        'Formula',
        html`<textarea rows="1" class="code small" .value=${live(lab.document.formula)} placeholder="y ~ x"
          spellcheck="false" autocapitalize="off" autocomplete="off" aria-describedby="fault"
          aria-invalid=${Boolean(lab.fit.failure)} @input=${type} @change=${() => lab.endGesture()}
          @keydown=${(/** @type {KeyboardEvent} */ event) => event.key === 'Enter' && event.preventDefault()}></textarea>`,
      )}
      ${this.#curve && (this.#own || !this.#curve.match) ? html`<p class="hint">A name that is not a column is a parameter. Functions: exp, log, log10, sqrt, abs, sin, cos, tan, atan, tanh.</p>` : nothing}
      ${active.length ? html`<div class="row small others">${active.map(([option, text]) => removable(text, () => lab.setFitOptions({ [option]: undefined })))}</div>` : nothing}
      <div id="fault">${faultNotice(lab, this.#setFormula.bind(this))}</div>
    </div>`;
  }
}
