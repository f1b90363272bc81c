// The Fit view: the equation, the chart and the errors, beside the model's controls.
import { html, nothing } from 'lit';
import { formatNumber } from '../../../charts/format.js';
import { Part } from '../../state/part.js';
import { disclosure, menu, notice } from '../../ui/controls.js';
import { equation } from '../../ui/mathml.js';
import shared from '../../ui/shared.css';
import { CurveChart } from './curve-chart.js';
import styles from './fit.css';
import { inference } from './inference.js';
import { maths } from './maths.js';
import { fitSettings, moreOptions } from './options.js';
import { Parameters } from './parameters.js';
import { predictPanel, typedSettings } from './predict.js';
import { metricTiles, weightsTable } from './results.js';
import { stages } from './stages/index.js';

/** @import { FitFacts } from '../../../engine/model/facts.js' */

// A formula with one of these faults is half typed, and the last fit stays in view meanwhile.
const TYPING = /^(formula|unknown)-/;

/**
 * The charts that suit a fit, and which of them to show. None stands for the curve.
 * @param {FitFacts} fit
 * @param {string} wanted
 */
function chooseStage(fit, wanted) {
  const offered = stages.filter(({ suits }) => suits(fit));
  const more = fit.shape.others.filter(({ column }) =>
    fit.predictors.some(({ name, levels, values }) => name === column && !levels && !values),
  ).length;
  const wishes = wanted === 'curve' ? [] : [wanted, more === 1 && '3d', more && 'effects'];
  const [stage] = wishes.flatMap((wish) => offered.filter(({ name }) => name === wish));
  return { offered, stage: /** @type {typeof stage | undefined} */ (stage) };
}

export class FitView extends Part {
  static styles = [shared, styles];
  #curve = new CurveChart(this);
  #parameters = new Parameters(this);
  #prediction = this.query('predictOne');
  #equations = this.query('normalEquations');
  #inference = this.query('inferCoefficients');
  /** @type {Part | undefined} */
  #stage;

  /** @param {(typeof stages)[number]} stage */
  #mount({ element }) {
    if (this.#stage?.constructor !== element)
      this.#stage = Object.assign(new element(), { lab: this.lab });
    return this.#stage;
  }

  /** @param {FitFacts} fit */
  #results(fit) {
    const { lab } = this;
    const notes = fit.notes.filter(({ code }) => code !== 'likely-sentinel');
    const linear = fit.method.kind !== 'curve';
    return html`
      ${notes.map(({ code, message }) => notice(code === 'rows-dropped' ? 'info' : 'warning', message))}
      ${lab.shows('metrics') ? metricTiles(fit) : nothing}
      ${lab.shows('weights') ? disclosure(lab, 'inference', 'How sure is it?', () => inference(lab, fit, this.#inference)) : nothing}
      ${lab.shows('maths') && linear ? disclosure(lab, 'maths', 'Show the maths', () => maths(lab, fit, this.#equations)) : nothing}
    `;
  }

  render() {
    const { lab } = this;
    const { failure, value, pending } = lab.fit;
    const latest = failure && !TYPING.test(failure.code) ? undefined : value;
    const { offered = [], stage } = latest ? chooseStage(latest, fitSettings(lab).chart) : {};
    const fit = /** @type {{ conceals?(lab: object): boolean } | undefined} */ (stage)?.conceals?.(
      lab,
    )
      ? undefined
      : latest;
    const typed = fit && lab.shows('predict') ? typedSettings(lab) : undefined;
    const answer = typed && this.#prediction.ask(lab, typed);
    const refusal = typed && this.#prediction.failure;
    const prediction = refusal ? undefined : answer;
    const charts = offered.map(({ name, label }) => /** @type {const} */ ([name, label]));
    const { curve } = lab.document.fitOptions;
    const side = [
      lab.shows('model') && html`<leastwise-picker .lab=${lab}></leastwise-picker>`,
      lab.shows('weights') &&
        curve &&
        fit === latest &&
        this.#parameters.render(this.#curve.dragging),
      lab.shows('predict') &&
        fit?.predictors.length &&
        predictPanel(lab, fit, { prediction, failure: refusal }),
      lab.shows('weights') && fit && !curve && weightsTable(fit),
      lab.shows('settings') &&
        disclosure(lab, 'options', 'More options', () => moreOptions(lab, !stage)),
    ].map((part) => part || nothing);
    const hasSide = side.some((part) => part !== nothing);
    const stale = latest && failure ? 'stale' : '';
    return html`<div class=${hasSide ? 'view' : 'stack'}>
      <div class="card stage ${stale}">
        ${stale ? html`<p class="outdated hint">The last model that could be fitted</p>` : nothing}
        <div class="head">
          <div class="headline">${fit ? equation(lab.say, fit.expressions.response, fit.expressions.fitted) : failure && !latest ? 'No fit' : nothing}</div>
          ${charts.length && lab.shows('settings') ? menu('Chart', [['curve', 'Curve'], ...charts], stage?.name ?? 'curve', (chart) => lab.configure('fit', { chart })) : nothing}
        </div>
        ${failure && !lab.shows('model') ? notice('error', failure.message) : nothing}
        ${stage ? this.#mount(stage) : this.#curve.render(latest, prediction, this.#parameters.tried)}
      </div>
      ${hasSide ? html`<div class="side stack">${side}</div>` : nothing}
      <div class="results stack">${fit ? this.#results(fit) : nothing}</div>
      <p class="unseen" role="status">${fit && !pending && !failure ? `${fit.equation}. RMSE ${formatNumber(fit.metrics.rmse)}.` : ''}</p>
    </div>`;
  }
}
