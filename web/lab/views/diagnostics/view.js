// The Diagnostics view: what the residuals say about the model, and which rows move it.
import { html, nothing } from 'lit';
import { formatCount, formatNumber } from '../../../charts/format.js';
import { listed } from '../../../core/model/notes.js';
import { toggleExcluded } from '../../data/edit.js';
import { Part } from '../../state/part.js';
import shared from '../../ui/shared.css';
import styles from '../figures.css';
import { figure, layout } from '../figures.js';
import { diagnosticFigures } from './plots.js';

/** @import { Diagnosis } from '../../../engine/diagnostics/residuals.js' */

const LISTED_ROWS = 3;
const LISTED_TERMS = 20;
const HIGH_INFLATION = 10;

/**
 * What the charts cannot show.
 * @param {Diagnosis} diagnosis
 * @param {import('../../../engine/document/document.js').FitOptions} fitOptions
 */
function remarks({ rows, influence, penalised, metrics }, { test }) {
  const decisive = [...rows].filter((_, i) => influence?.leverage[i] === 1);
  const named = listed(decisive.slice(0, 5).map((row) => `row ${row + 1}`));
  return [
    test && 'Only the training rows are diagnosed.',
    rows.length < metrics.n &&
      `Of ${formatCount(metrics.n, 'row')}, a sample of ${formatCount(rows.length, 'point')} that keeps the extremes is drawn.`,
    !influence &&
      `${penalised ? 'A penalised fit' : 'This fit'} has no leverage chart, and its residuals cannot be standardised.`,
    decisive.length > 0 &&
      `Leverage is 1 at ${named}${decisive.length > 5 ? ', among others' : ''}: the fit must pass through such a row, whatever its value. Only the first chart can show it.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** @param {Diagnosis} diagnosis */
function inflationTable({ inflation }) {
  if (inflation.length < 2) return undefined;
  const largest = inflation.toSorted((a, b) => b.vif - a.vif).slice(0, LISTED_TERMS);
  return html`<section class="card stack" aria-label="Variance inflation">
    <h2>Variance inflation (VIF)</h2>
    <table class="list">${largest.map(
      ({ term, vif }) =>
        html`<tr><th scope="row">${term}</th><td>${vif > HIGH_INFLATION ? html`<b>high</b> ` : nothing}${formatNumber(vif, 3)}</td></tr>`,
    )}</table>
    <p class="hint">Above 10, the other terms nearly determine this one, and its weight is unsteady. For powers that is usual.</p>
  </section>`;
}

export class DiagnosticsView extends Part {
  static styles = [shared, styles];
  #diagnosis = this.query('diagnose');
  /** @type {number | null} A row that was selected elsewhere, and that the sample lacks. */
  #extra = null;
  /** @type {{ of: Diagnosis, figures: ReturnType<typeof diagnosticFigures> } | undefined} */
  #drawn;

  /** @param {number | null} selection */
  #select = (selection) => this.lab.change({ selection });

  /** @param {Diagnosis} diagnosis */
  #selected({ rows, residuals, influence }) {
    const { lab } = this;
    const { edits } = lab;
    const { selection } = lab.document;
    const editing = lab.shows('edit');
    if (!editing && selection === null) return undefined;
    const i = rows.indexOf(selection ?? -1);
    const excluded = edits.excluded.includes(selection ?? -1);
    const more = influence
      ? `, leverage ${formatNumber(influence.leverage[i], 3)}, Cook’s distance ${formatNumber(influence.cooks[i], 3)}`
      : '';
    const facts = excluded
      ? 'is excluded'
      : i < 0
        ? 'is not among the rows fitted'
        : `has residual ${formatNumber(residuals[i])}${more}`;
    return html`<div class="row lead">
      <p role="status">${selection === null ? 'Select a point to find it in every chart and in the data table.' : html`<b>Row ${selection + 1}</b> ${facts}.`}</p>
      ${editing && selection !== null ? html`<button @click=${() => toggleExcluded(lab, selection)}>${excluded ? 'Include' : 'Exclude'}</button>` : nothing}
      ${editing && edits.excluded.length ? html`<button @click=${() => lab.edit({ ...edits, excluded: [] })}>Include all (${edits.excluded.length})</button>` : nothing}
    </div>`;
  }

  /** @param {Diagnosis} diagnosis */
  #influential({ rows, influence }) {
    if (!influence) return undefined;
    const { cooks } = influence;
    const largest = [...rows.keys()]
      .filter((i) => cooks[i] >= 0)
      .sort((a, b) => cooks[b] - cooks[a])
      .slice(0, LISTED_ROWS);
    return html`<section class="card stack" aria-label="Cook’s distance">
      <h2>Largest Cook’s distance</h2>
      <table class="list">${largest.map(
        (i) => html`<tr>
          <th scope="row"><button aria-pressed=${rows[i] === this.lab.document.selection} @click=${() => this.#select(rows[i])}>Row ${rows[i] + 1}</button></th>
          <td>${formatNumber(cooks[i], 3)}</td>
        </tr>`,
      )}</table>
    </section>`;
  }

  /** @param {Diagnosis} diagnosis */
  #charts(diagnosis) {
    const { lab } = this;
    if (this.#drawn?.of !== diagnosis)
      this.#drawn = { of: diagnosis, figures: diagnosticFigures(diagnosis) };
    /** @type {import('../../../charts/gestures.js').Actions} */
    const actions = {
      select: this.#select,
      exclude: lab.shows('edit') ? (row) => toggleExcluded(lab, row) : undefined,
    };
    const selected = lab.document.selection;
    return this.#drawn.figures.map((one) => figure(lab, { ...one, selected, actions }));
  }

  render() {
    const { lab } = this;
    const { selection } = lab.document;
    const last = this.#diagnosis.value;
    if (selection !== null && last?.rows.includes(selection) === false) this.#extra = selection;
    const diagnosis = this.#diagnosis.ask(lab, { row: this.#extra });
    const { failure } = this.#diagnosis;
    if (!diagnosis) return layout(lab, failure, {});
    const said = remarks(diagnosis, lab.document.fitOptions);
    const lines = [this.#selected(diagnosis), said && html`<p class="hint">${said}</p>`];
    const tables = [this.#influential(diagnosis), inflationTable(diagnosis)];
    return layout(lab, failure, {
      lead: lines.some(Boolean) && lines,
      figures: this.#charts(diagnosis),
      side: lab.shows('metrics') && tables.some(Boolean) ? tables : undefined,
    });
  }
}
