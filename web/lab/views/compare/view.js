// The Compare view: which model does best on rows that it has not seen.
import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { Part } from '../../state/part.js';
import { inputTexts } from '../../ui/axis.js';
import { menuField, notice, slider, toggle } from '../../ui/controls.js';
import shared from '../../ui/shared.css';
import styles from '../shared/figures.css';
import { figure, layout } from '../shared/figures.js';
import {
  boundariesSpec,
  errorSpec,
  overlaySpec,
  pathSpec,
  penaltyOf,
  placed,
  verdict,
} from './plots.js';
import { candidateTable } from './table.js';

/** @import { By, Comparison } from '../../../engine/compare/comparison.js' */

/** @type {By[]} */
const WAYS = ['degree', 'predictors', 'ridge', 'lasso'];
const PENALTIES = /** @type {const} */ (['ridge', 'lasso']);
// Leaving out each row in turn refits a penalty or a curve as often, so it is for small tables.
const MOST_FOLDS = 200;

/**
 * @param {unknown} value from a stored document
 * @param {number} fallback
 */
const whole = (value, fallback) => (Number.isSafeInteger(value) ? Number(value) : fallback);

/**
 * The index of the candidate nearest to a place on the chart.
 * @param {Comparison} comparison
 * @param {number} place
 */
function nearest(comparison, place) {
  const scale = penaltyOf(comparison) ? Math.log : Number;
  const distances = comparison.scored.map(({ at }) =>
    at === undefined ? Infinity : Math.abs(scale(at) - scale(place)),
  );
  return distances.indexOf(Math.min(...distances));
}

export class CompareView extends Part {
  static styles = [shared, styles];
  #comparison = this.query('compareModels');

  /**
   * Makes a candidate the lab's model, of the same rows.
   * @param {Comparison} comparison
   * @param {number} index
   * @param {string} [gesture]
   */
  #adopt({ scored }, index, gesture) {
    const { formula, ...options } = scored[index].candidate;
    const { ridge, lasso, curve, start, fixed, bounds, ...kept } = this.lab.document.fitOptions;
    const entries = Object.entries({ ...kept, ...options });
    const fitOptions = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    this.lab.change({ formula, fitOptions }, gesture);
  }

  /**
   * The second click of a double click would land on a rival of the model that the first adopted.
   * @param {Comparison} comparison
   */
  #adopter = (comparison) => (/** @type {number} */ index) => (/** @type {MouseEvent} */ event) => {
    if (event.detail <= 1 && index !== comparison.current) this.#adopt(comparison, index);
  };

  /**
   * @param {Comparison} comparison
   * @param {'ridge' | 'lasso'} penalty
   */
  #penaltySlider(comparison, penalty) {
    const { lab } = this;
    const { say, format } = lab;
    const { fitOptions } = lab.document;
    const lambda = fitOptions[penalty] ?? 0;
    const inForce = PENALTIES.filter((name) => fitOptions[name]).map((name) =>
      say(`compare.penalty.${name}`, { lambda: format.number(fitOptions[name], 3) }),
    );
    return slider(
      say('compare.penalty'),
      {
        value: lambda > 0 ? nearest(comparison, lambda) : 0,
        min: 0,
        max: placed(comparison).length,
        text: format.list(inForce) || say('compare.penalty.none'),
      },
      (index) => this.#adopt(comparison, index, 'penalty'),
      () => lab.endGesture(),
    );
  }

  /** @param {Comparison} comparison */
  #charts(comparison) {
    const { lab } = this;
    const { say } = lab;
    const { by, scored, overlay, folds, current } = comparison;
    const penalty = penaltyOf(comparison);
    /** @param {{ x: number, y: number }} at */
    const pick = ({ x, y }) => {
      const index = nearest(comparison, by === 'predictors' ? y : x);
      if (index !== current) this.#adopt(comparison, index);
    };
    const choosing = lab.shows('model');
    const actions = choosing ? { pick } : {};
    /** @param {() => import('../../../charts/spec.js').ChartSpec} make */
    const spec = (make) => guard([comparison, lab.table.value, lab.fit.value], make);
    const errors = figure(lab, {
      title: say('compare.errors'),
      hint: say('compare.errors.help', { folds, choosing }),
      spec: spec(() => errorSpec(lab, comparison)),
      height: by === 'predictors' ? `${8 + 2.6 * scored.length}em` : '',
      actions,
    });
    const fits =
      overlay &&
      figure(lab, {
        title: say('compare.fits'),
        hint: [
          overlay.group ? say('compare.fits.groups', { group: overlay.group }) : '',
          overlay.held.length
            ? say(overlay.adjusted ? 'compare.fits.held' : 'space.drawn-at', {
                inputs: inputTexts(lab, overlay.held),
              })
            : '',
          overlay.sampled ? say('compare.fits.sample', { count: overlay.x.length }) : '',
        ].join(' '),
        spec: spec(() => overlaySpec(lab, comparison, overlay)),
      });
    const { boundaries } = comparison;
    const plane =
      boundaries &&
      figure(lab, {
        title: say('compare.boundaries'),
        hint: [
          say('compare.boundaries.help'),
          boundaries.points.held.length
            ? say('space.drawn-at', { inputs: inputTexts(lab, boundaries.points.held) })
            : '',
        ].join(' '),
        spec: spec(() => boundariesSpec(lab, comparison, boundaries)),
      });
    const path =
      penalty &&
      figure(lab, {
        title: say('compare.path'),
        hint: say(`compare.path.${penalty}`),
        spec: spec(() => pathSpec(lab, comparison)),
        actions,
      });
    const table = candidateTable(lab, comparison, this.#adopter(comparison));
    // With several predictors, the path says more than one slice of the fits.
    return [errors, plane, ...(overlay?.held.length ? [path, fits] : [fits, path]), table];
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
      .map((count) => [
        count,
        lab.say(count === rowCount ? 'compare.folds.each-row' : 'compare.folds.count', { count }),
      ]);
    return html`<div class="card stack">
      ${menuField(lab.say('compare.folds'), options, folds, (folds) => lab.configure('compare', { folds }))}
      <button ?disabled=${folds === rowCount} @click=${() => lab.configure('random', { seed: seed + 1 })}>${lab.say('compare.folds.shuffle')}</button>
    </div>`;
  }

  /** @param {Comparison} comparison */
  #findings(comparison) {
    const { lab } = this;
    const { say } = lab;
    const { best, current, notes } = comparison;
    const { fitOptions } = lab.document;
    const penalty = penaltyOf(comparison);
    const other = PENALTIES.find((name) => name !== penalty && fitOptions[name]);
    const choosing = lab.shows('model');
    const sentences = [
      verdict(lab, comparison),
      other &&
        say(penalty ? 'compare.remark.replaced' : 'compare.remark.penalty', { penalty: other }),
      fitOptions.sigma && say('compare.remark.sigma', { sigma: fitOptions.sigma }),
      fitOptions.test && say('compare.remark.test'),
    ];
    return html`${choosing && penalty ? this.#penaltySlider(comparison, penalty) : nothing}
      <div class="row lead">
        <p role="status">${sentences.filter(Boolean).join(' ')}</p>
        ${choosing ? html`<button class="primary" aria-disabled=${best === current} @click=${this.#adopter(comparison)(best)}>${say('compare.use.best')}</button>` : nothing}
      </div>
      ${notes.map((note) => notice('warning', say(note)))}`;
  }

  render() {
    const { lab } = this;
    const { by, folds } = lab.settings('compare', { by: '', folds: 5 });
    const seed = whole(lab.settings('random', { seed: 1 }).seed, 1);
    const comparison = this.#comparison.ask(lab, { by, folds: whole(folds, 5), seed });
    const { failure } = this.#comparison;
    // If one way of comparing fails, the others must still be on offer.
    const ways = failure ? WAYS : (comparison?.ways ?? []);
    const chosen = failure ? by : comparison?.by;
    const chips = ways.map((way) =>
      toggle(lab.say(`compare.by.${way}`), way === chosen, () =>
        lab.configure('compare', { by: way }),
      ),
    );
    const settings = lab.shows('settings');
    return layout(lab, failure, {
      choices:
        settings && ways.length > 1
          ? html`<div class="row" role="group" aria-label=${lab.say('compare.by')}>${chips}</div>`
          : undefined,
      lead: comparison && this.#findings(comparison),
      figures: comparison && this.#charts(comparison),
      side: comparison && settings && !failure ? this.#folds(comparison, seed) : undefined,
    });
  }
}
