// The curve over the points: asks for them, and turns what the user does there into edits.
import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import { addRow, setCells, toggleExcluded } from '../../data/edit.js';
import { readCurve } from '../../model/curves.js';
import { plainPiece } from '../../model/formula.js';
import { notice, toggle } from '../../ui/controls.js';
import { caption, selectedPoint } from './caption.js';
import { fitSettings } from './options.js';
import { chartSpec } from './plot.js';

/** @import { FitFacts } from '../../../engine/model/facts.js' */
/** @import { Part } from '../../state/part.js' */
/** @import { Plot } from '../../../engine/fit/scatter.js' */

export class CurveChart {
  #host;
  #plot;
  /** @type {import('../../../engine/drawing/range.js').Range | null} */
  #range = null;
  #adding = false;
  /** @type {{ start?: Record<string, number> } | undefined} The user's start, during a drag. */
  #setAside;
  /** @type {unknown} */
  #data;

  /** @param {Part} host */
  constructor(host) {
    this.#host = host;
    this.#plot = host.query('plotFit');
  }

  get dragging() {
    return this.#setAside !== undefined;
  }

  /** A search takes too long for a frame, so during a drag a curve starts from where it was. */
  #grab() {
    const { lab } = this.#host;
    const fit = lab.fit.value;
    if (this.#setAside || fit?.method.kind !== 'curve' || lab.fit.failure) return;
    this.#setAside = { start: lab.document.fitOptions.start };
    const start = Object.fromEntries(
      fit.terms.map((name, j) => [name, Number(fit.coefficients[j])]),
    );
    lab.setFitOptions({ start }, {}, 'move');
  }

  #drop() {
    const { lab } = this.#host;
    if (this.#setAside) lab.setFitOptions(this.#setAside, {}, 'move');
    this.#setAside = undefined;
    lab.endGesture();
  }

  /**
   * @param {Plot} plot
   * @returns {import('../../../charts/gestures.js').Actions}
   */
  #actions({ xName, yName, movable, typical, sigma }) {
    const { lab } = this.#host;
    const edits = lab.shows('edit');
    /** @param {{ name?: string | null, value?: number | string }[]} settings */
    const cells = (settings) =>
      settings.flatMap(({ name, value }) => {
        const column = lab.table.value?.columns.findIndex((other) => other.name === name) ?? -1;
        return value === undefined || column < 0 ? [] : [{ column, value }];
      });
    /** @param {{ x?: number, y?: number }} point */
    const place = ({ x, y }) => [
      { name: xName, value: x },
      { name: yName, value: y },
    ];
    const rest = [...typical.filter(({ name }) => name !== xName), ...(sigma ? [sigma] : [])];
    return {
      ...((edits || lab.shows('tools')) && { select: (selection) => lab.change({ selection }) }),
      ...(lab.shows('tools') && {
        zoom: (range) => {
          this.#range = range;
          this.#host.requestUpdate();
        },
      }),
      ...(edits && { exclude: (row) => toggleExcluded(lab, row) }),
      ...(edits &&
        movable && {
          move: (row, to) => {
            this.#grab();
            setCells(lab, row, cells(place(to)), 'move');
          },
          drop: () => this.#drop(),
          add: (at) => addRow(lab, cells([...rest, ...place(at)])),
        }),
    };
  }

  /** With no fit, the points are still drawn: as those of a line through the formula's columns. */
  #pointsOnly() {
    const { document, table } = this.#host.lab;
    const { response, x } = readCurve(document.formula, table.value?.columns ?? []);
    return `${plainPiece(response.column).text} ~ ${x === undefined ? 1 : plainPiece(x).text}`;
  }

  /**
   * @param {FitFacts | undefined} fit
   * @param {import('./predict.js').Prediction | undefined} prediction
   * @param {number[] | undefined} tried parameters for a curve of the user's
   */
  render(fit, prediction, tried) {
    const { lab } = this.#host;
    if (this.#data !== lab.document.data) this.#range = null;
    this.#data = lab.document.data;
    const table = lab.table.value;
    const { residuals, bands, logX, logY } = fitSettings(lab);
    const reach = prediction?.settings.findLast(({ name }) => name === fit?.shape.x?.column)?.value;
    const instead = !fit && lab.fit.failure ? this.#pointsOnly() : undefined;
    const plot = this.#plot.ask(lab, {
      ...{ bands, logX, logY, tried, instead },
      range: this.#range,
      reach: typeof reach === 'number' ? reach : null,
    });
    const { failure } = this.#plot;
    if (!table || !plot || (!fit && (!instead || failure))) {
      const trouble = lab.fit.failure ?? failure;
      return html`<p class="blank hint">${trouble ? 'Nothing to draw yet. Choose a model that fits this data.' : ''}</p>`;
    }
    const adds = plot.movable && lab.shows('edit');
    const spec = () => chartSpec({ plot, table, residuals, prediction });
    /** @param {boolean} adding */
    const setAdding = (adding) => {
      this.#adding = adding;
      this.#host.requestUpdate();
    };
    return html`
      ${keyed(
        lab.document.data,
        html`<leastwise-chart .words=${lab} .actions=${this.#actions(plot)} .spec=${guard([plot, residuals, prediction], spec)}
          .selected=${lab.document.selection} .adding=${this.#adding && adds} ?bare=${!lab.shows('tools')}>
          ${toggle('Residuals', residuals, (value) => lab.configure('fit', { residuals: value }))}
          ${adds ? toggle('Add points', this.#adding, setAdding) : nothing}
          ${selectedPoint(lab, plot)}
        </leastwise-chart>`,
      )}
      ${fit ? caption(lab, plot, fit) : plot.sampled ? html`<p class="caption hint">A sample of the rows is drawn.</p>` : nothing}
      ${failure && !lab.fit.failure ? notice('warning', `The chart could not be drawn. ${failure.message}`) : nothing}
    `;
  }
}
