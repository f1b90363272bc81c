// The Compare view: which model does best on rows that it has not seen.
import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { formatCount, formatNumber, formatValue, kindOf } from '../../../charts/format.js';
import { listed } from '../../../core/model/notes.js';
import { Part } from '../../state/part.js';
import { menuField, notice, slider, toggle } from '../../ui/controls.js';
import shared from '../../ui/shared.css';
import styles from '../figures.css';
import { figure, layout } from '../figures.js';
import { errorSpec, isPenalty, NOTABLY_WORSE, overlaySpec, pathSpec, placed } from './plots.js';

/** @import { By, Comparison, Scored } from '../../../engine/compare/scores.js' */

const WAYS = { degree: 'Degree', predictors: 'Predictors', ridge: 'Ridge', lasso: 'Lasso' };
// Leaving out each row in turn refits a penalty or a curve as often, so it is for small tables.
const MOST_FOLDS = 200;
const MOST_TERMS = 40;

/**
 * @param {unknown} value from a stored state
 * @param {number} fallback
 */
const whole = (value, fallback) => (Number.isSafeInteger(value) ? Number(value) : fallback);

/** @param {Comparison} comparison */
function verdict({ scored, current, best }) {
  const [own, winner] = [scored[current], scored[best]];
  const start = `Best on unseen rows: ${winner.label}, with an MSE of ${formatNumber(winner.mse)}.`;
  if (own === winner || Number.isNaN(own.mse)) return start;
  if (own.mse <= NOTABLY_WORSE * winner.mse) return `${start} Yours is within 2% of that.`;
  const fault =
    own.trainingMse < winner.trainingMse
      ? `overfits: ${formatNumber(own.trainingMse)} on its training rows, but ${formatNumber(own.mse)} on unseen ones`
      : `fits less well: ${formatNumber(own.mse)}`;
  return `${start} Yours ${fault}.`;
}

export class CompareView extends Part {
  static styles = [shared, styles];
  #comparison = this.query('compareModels');

  /**
   * @param {Scored} candidate
   * @param {string} [gesture]
   */
  #adopt({ candidate: { formula, ridge, lasso, curve, start } }, gesture) {
    this.lab.setFitOptions({ ridge, lasso, curve, start }, { formula }, gesture);
  }

  /**
   * The index of the candidate nearest to a place on the chart.
   * @param {Comparison} comparison
   * @param {number} place
   */
  #nearest(comparison, place) {
    const scale = isPenalty(comparison) ? Math.log : Number;
    const distances = comparison.scored.map(({ at }) =>
      at === undefined ? Infinity : Math.abs(scale(at) - scale(place)),
    );
    return distances.indexOf(Math.min(...distances));
  }

  /** @param {Comparison} comparison */
  #penaltySlider(comparison) {
    const { lab } = this;
    const lambda = lab.document.fitOptions[/** @type {'ridge'} */ (comparison.by)] ?? 0;
    const value = lambda > 0 ? this.#nearest(comparison, lambda) : 0;
    return slider(
      'Penalty λ',
      {
        value,
        min: 0,
        max: placed(comparison).length,
        text: lambda ? formatNumber(lambda, 3) : 'none',
      },
      (index) => this.#adopt(comparison.scored[index], 'penalty'),
      () => lab.endGesture(),
    );
  }

  /** @param {Comparison} comparison */
  #charts(comparison) {
    const { lab } = this;
    const { by, scored, overlay, response, folds } = comparison;
    /** @param {{ x: number, y: number }} at */
    const pick = ({ x, y }) =>
      this.#adopt(scored[this.#nearest(comparison, by === 'predictors' ? y : x)]);
    const actions = lab.shows('model') ? { pick } : {};
    /** @param {string} name */
    const kind = (name) => kindOf(lab.table.value?.columns.find((column) => column.name === name));
    /** @param {() => import('../../../charts/spec.js').ChartSpec} make */
    const spec = (make) => guard([comparison], make);
    const held = overlay?.held.map(
      ({ name, value }) => `${name} = ${formatValue(value, kind(name), 4)}`,
    );
    const errors = figure(lab, {
      title: 'Training and unseen rows',
      hint: `Each of ${folds} folds is predicted by a fit to the others. ${actions.pick ? 'Click a model to use it.' : ''}`,
      spec: spec(() => errorSpec(comparison, verdict(comparison))),
      height: by === 'predictors' ? `${8 + 2.6 * scored.length}em` : '',
      actions,
    });
    const fits =
      overlay &&
      figure(lab, {
        title: 'The fits',
        hint: [
          overlay.group ? `Each fit has a curve for each value of ${overlay.group}.` : '',
          held?.length
            ? `Drawn at ${listed(held)}; each point keeps its residual from your model.`
            : '',
          overlay.sampled ? `A sample of ${formatCount(overlay.x.length, 'point')} is drawn.` : '',
        ].join(' '),
        spec: spec(() => overlaySpec(comparison, overlay, [overlay.name, response].map(kind))),
      });
    const path = isPenalty(comparison)
      ? figure(lab, {
          title: 'Coefficient path',
          hint:
            by === 'ridge'
              ? 'Ridge shrinks the weights together.'
              : 'Lasso sets weights to exactly 0.',
          spec: spec(() => pathSpec(comparison)),
          actions,
        })
      : undefined;
    // With several predictors, the path says more than one slice of the fits.
    return [errors, ...(held?.length ? [path, fits] : [fits, path]), this.#table(comparison)];
  }

  /** @param {Comparison} comparison */
  #table({ shown, scored, current, best }) {
    const { lab } = this;
    if (!lab.shows('weights') && !lab.shows('metrics')) return nothing;
    const terms = lab.shows('weights') ? [...new Set(shown.flatMap(({ terms }) => terms))] : [];
    /** @type {(name: string, cell: (one: Comparison['shown'][number]) => unknown) => unknown} */
    const line = (name, cell) =>
      html`<tr><th scope="row">${name}</th>${shown.map((one) => html`<td>${cell(one)}</td>`)}</tr>`;
    /** @param {number} index */
    const use = (index) =>
      html`<button aria-label="${index === current ? 'In use:' : 'Use'} ${scored[index].label}" aria-pressed=${index === current}
        @click=${() => index === current || this.#adopt(scored[index])}>${index === current ? 'In use' : 'Use'}</button>`;
    return html`<div class="card scroll models" tabindex="0" role="group" aria-label="Weights and errors">
      <table class="list">
        <thead><tr><td></td>${shown.map(({ index }) => html`<th scope="col">${scored[index].label}${index === best ? ' (best)' : ''}</th>`)}</tr></thead>
        <tbody class="errors">
          ${
            lab.shows('metrics')
              ? [
                  line('MAD', ({ mae }) => formatNumber(mae)),
                  line('MSE', ({ mse }) => formatNumber(mse)),
                  line('Cross-validated MSE', ({ index }) => formatNumber(scored[index].mse)),
                ]
              : nothing
          }
          ${lab.shows('model') ? line('Model', ({ index }) => use(index)) : nothing}
        </tbody>
        <tbody>
          ${terms.slice(0, MOST_TERMS).map((term) =>
            line(term, ({ terms, coefficients }) => {
              const weight = coefficients[terms.indexOf(term)];
              return weight === null ? 'redundant' : formatNumber(weight, 6);
            }),
          )}
          ${terms.length > MOST_TERMS ? line(`… and ${terms.length - MOST_TERMS} more`, () => '') : nothing}
        </tbody>
      </table>
    </div>`;
  }

  /**
   * @param {Comparison} comparison
   * @param {number} seed
   */
  #folds({ folds, rowCount }, seed) {
    const { lab } = this;
    const counts = new Set([2, 5, 10, folds, rowCount > MOST_FOLDS ? 2 : rowCount]);
    /** @type {[number, string][]} */
    const options = [...counts]
      .filter((count) => count <= rowCount)
      .sort((a, b) => a - b)
      .map((count) => [count, count === rowCount ? 'Leave one out' : `${count} folds`]);
    return html`<div class="card stack">
      ${menuField('Cross-validation', options, folds, (folds) => lab.configure('compare', { folds }))}
      <button ?disabled=${folds === rowCount} @click=${() => lab.configure('random', { seed: seed + 1 })}>Shuffle the folds</button>
    </div>`;
  }

  /** @param {Comparison} comparison */
  #verdict(comparison) {
    const { lab } = this;
    const { scored, best, current, notes } = comparison;
    const { ridge, lasso, sigma, test } = lab.document.fitOptions;
    const choosing = lab.shows('model');
    const adopt = () => best === current || this.#adopt(scored[best]);
    return html`${choosing && isPenalty(comparison) ? this.#penaltySlider(comparison) : nothing}
      <div class="row lead">
        <p role="status">${verdict(comparison)}
          ${(ridge || lasso) && !isPenalty(comparison) ? 'All have your penalty.' : ''}
          ${sigma ? `Errors are weighted by 1/${sigma}².` : ''}
          ${test ? 'The test rows take no part.' : ''}</p>
        ${choosing ? html`<button class="primary" aria-disabled=${best === current} @click=${adopt}>Use the best</button>` : nothing}
      </div>
      ${notes.map(({ message }) => notice('warning', message))}`;
  }

  render() {
    const { lab } = this;
    const { by, folds } = lab.settings('compare', { by: '', folds: 5 });
    const seed = whole(lab.settings('random', { seed: 1 }).seed, 1);
    const comparison = this.#comparison.ask(lab, { by, folds: whole(folds, 5), seed });
    const { failure } = this.#comparison;
    // If one way of comparing fails, the others must still be on offer.
    const ways = comparison?.ways ?? (failure ? /** @type {By[]} */ (Object.keys(WAYS)) : []);
    const chosen = failure ? by : comparison?.by;
    /** @param {By} way */
    const chip = (way) =>
      toggle(WAYS[way], way === chosen, () => lab.configure('compare', { by: way }));
    const settings = lab.shows('settings');
    return layout(lab, failure, {
      choices:
        settings && ways.length > 1
          ? html`<div class="row" role="group" aria-label="Compare by">${ways.map(chip)}</div>`
          : undefined,
      lead: comparison && this.#verdict(comparison),
      figures: comparison && this.#charts(comparison),
      side: comparison && settings ? this.#folds(comparison, seed) : undefined,
    });
  }
}
