// The Descent view: one run in three linked charts, with its playback, settings and numbers.
import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { formatCount, formatNumber, formatValue } from '../../../charts/format.js';
import { Part } from '../../state/part.js';
import { disclosure, inputOf, menu, notice, toggle } from '../../ui/controls.js';
import { windowIsElastic } from '../../ui/frame.js';
import shared from '../../ui/shared.css';
import { kindNamed } from '../fit/caption.js';
import fitStyles from '../fit/fit.css';
import { chartSpec } from '../fit/plot.js';
import { predictPanel, typedSettings } from '../fit/predict.js';
import styles from './descent.css';
import { adjust, knobs, refreshBoxes } from './knobs.js';
import { maths, predictionNote, tiles, weightsTable } from './numbers.js';
import { playback } from './playback.js';
import { Player, prefersCalm } from './player.js';
import { curveSpec, lossSpec } from './plots.js';
import { descentSettings, MOST_STEPS, obstacle } from './settings.js';
import { between, bowlSpec, ovalOf, valleySpec } from './valley.js';
import { verdict } from './verdict.js';

/** @import { Frame } from '../../../engine/descent/run.js' */
/** @import { Oval } from './valley.js' */
/** @import { ChartSpec } from '../../../charts/spec.js' */

/** @typedef {ReturnType<typeof descentSettings>} Settings */

const MORPH_MILLISECONDS = 700;
const LOADING = html`<p class="loading"></p>`;

export class DescentView extends Part {
  static styles = [shared, fitStyles, styles];
  #frame = this.query('descentFrame');
  #pinned = this.query('pinnedDescent');
  #plot = this.query('plotFit');
  /** Where playing has been asked to go on to, beyond the run's usual end. */
  #until = 0;
  #player = new Player({
    draw: () => this.requestUpdate(),
    isBusy: () => this.#frame.pending,
    end: () => this.#end(),
    stopped: (steps) => this.lab.configure('descent', { steps }),
  });
  #sight = new IntersectionObserver(
    (entries) => entries.at(-1)?.isIntersecting || this.#player.stop(),
  );
  /** @type {string | undefined} The data that playing began on. */
  #playedOn;
  #aspects = [1, 1];
  #measured = { layout: '', tries: 0 };
  /** @type {{ scaling?: string, from?: Oval, to?: Oval, since: number }} */
  #morph = { since: 0 };
  /** @type {Map<string, { inputs: unknown[], spec: ChartSpec }>} */
  #specs = new Map();

  connectedCallback() {
    super.connectedCallback();
    this.#sight.observe(this);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#sight.disconnect();
    this.#player.stop();
  }

  #end() {
    const { value, failure } = this.#frame;
    if (this.#playedOn !== this.lab.document.data?.source.id) return 0;
    if (!value || failure || obstacle(this.lab)) return Number(this.#player.time);
    return value.outcome === 'running' ? Math.max(value.last, this.#until) : value.last;
  }

  /** @param {Frame} frame */
  #play({ iteration, last, outcome }) {
    this.#playedOn = this.lab.document.data?.source.id;
    const over = iteration >= last;
    const goesOn = over && outcome === 'running' && last < MOST_STEPS;
    this.#until = goesOn ? Math.min(10 * iteration, MOST_STEPS) : 0;
    this.#player.play(over && !goesOn ? 0 : iteration);
  }

  /**
   * A new spec draws its chart again, so one is made only when its inputs have changed.
   * @param {string} name
   * @param {unknown[]} inputs
   * @param {() => ChartSpec} make
   */
  #spec(name, inputs, make) {
    const kept = this.#specs.get(name);
    if (kept?.inputs.every((input, i) => input === inputs[i])) return kept.spec;
    const spec = make();
    // A chart whose series are the objects that it has is only painted, with no layout.
    spec.series = spec.series.map((series, i) => {
      const old = kept?.spec.series[i];
      return old && old !== series && JSON.stringify(old) === JSON.stringify(series) ? old : series;
    });
    this.#specs.set(name, { inputs, spec });
    return spec;
  }

  /** The contours' shape just now: after a change of scaling it turns from the old to the new. */
  #oval() {
    const { from, to, since } = this.#morph;
    const share = (performance.now() - since) / MORPH_MILLISECONDS;
    if (!from || !to || share >= 1) return /** @type {Oval} */ (to);
    return between(from, to, share * (2 - share));
  }

  /** @param {Frame} frame */
  #followScaling({ recipe: { scaling }, contours }) {
    const before = this.#morph;
    this.#morph = { ...before, scaling, to: ovalOf(contours) };
    if (scaling === before.scaling || !before.to || prefersCalm()) return;
    const since = performance.now();
    Object.assign(this.#morph, { from: before.to, since });
    const repaint = () => {
      if (performance.now() - since < MORPH_MILLISECONDS) requestAnimationFrame(repaint);
      /** @type {any} */ (this.renderRoot.querySelector('.valley leastwise-chart'))?.repaint();
    };
    requestAnimationFrame(repaint);
  }

  /**
   * Equal axes need the shape of the chart. Its height in weights follows from the canvas alone,
   * for the tick labels that it brings would otherwise change the shape again.
   * @param {import('../../../charts/spec.js').Canvas} canvas
   */
  #measure({ context: { canvas }, area, y }) {
    const aspects = [(0.85 * canvas.width) / canvas.height, area.width / area.height];
    if (!aspects.every((aspect) => aspect > 0 && aspect < Infinity)) return;
    if (aspects.every((aspect, i) => Math.abs(aspect / this.#aspects[i] - 1) < 0.01)) return;
    // The last label across can still flip the width between two values, so the tries are counted.
    const layout = `${canvas.width} ${canvas.height} ${y(0)}`;
    const tries = layout === this.#measured.layout ? this.#measured.tries + 1 : 1;
    this.#measured = { layout, tries };
    if (tries > 2) return;
    this.#aspects = aspects;
    requestAnimationFrame(() => this.requestUpdate());
  }

  /**
   * @param {Frame} frame
   * @param {Settings} settings
   * @param {import('./plots.js').Pinned | undefined} pinned
   */
  #valley(frame, { equalAxes }, pinned) {
    const { lab } = this;
    const { terms, trail, recipe } = frame;
    this.#followScaling(frame);
    const aspects = this.#aspects;
    const spec = this.#spec('valley', [frame, pinned, equalAxes, aspects], () =>
      terms.length === 1
        ? bowlSpec(frame)
        : valleySpec(frame, {
            pinned,
            equalAxes,
            aspects,
            oval: () => this.#oval(),
            measure: (canvas) => this.#measure(canvas),
          }),
    );
    const [first, second] = trail.pair;
    /** @param {{ x: number, y: number }} at */
    const pick = ({ x, y }) => {
      // The other weights start at the minimum, so the start lies on the contours that are drawn.
      const chosen = frame.minimum.weights.with(second, y).with(first, x);
      adjust(lab, { start: chosen });
      if (this.#player.playing) this.#player.play(0);
    };
    const names = trail.pair.map((j) => terms[j]);
    /** @type {(label: string, k: number) => unknown} */
    const axisMenu = (label, k) =>
      menu(
        label,
        terms.map((term) => [term, term]),
        names[k],
        (term) =>
          lab.configure('descent', {
            axes: term === names[1 - k] ? names.toReversed() : names.with(k, term),
          }),
      );
    const [settable, tools] = [lab.shows('settings'), lab.shows('tools')];
    const hints = [
      terms.length > 2 && 'Other weights at their best.',
      settable && 'Click anywhere to start there.',
    ];
    return html`<div class="valley">
      ${keyed(
        `${recipe.scaling} ${lab.revision} ${tools}`,
        html`<leastwise-chart .words=${this.lab} .spec=${spec} .bare=${!tools} .actions=${{ ...(settable && { pick }), ...(tools && { zoom() {} }) }}>
          ${terms.length > 1 ? toggle('Equal axes', equalAxes, (value) => lab.configure('descent', { equalAxes: value })) : nothing}
        </leastwise-chart>`,
      )}
      <p class="row hint">${tools && terms.length > 2 ? [axisMenu('Weight across', 0), axisMenu('Weight up', 1)] : nothing}
        ${hints.filter(Boolean).join(' ')}</p>
    </div>`;
  }

  /**
   * @param {Frame} frame
   * @param {Settings} settings
   */
  #stage(frame, settings) {
    const { lab } = this;
    const table = lab.table.value;
    const plot = this.#plot.ask(lab, { range: null, reach: null });
    if (!plot || !table) return LOADING;
    const pinned =
      settings.pinned && this.#pinned.ask(lab, { recipe: settings.pinned, axes: settings.axes });
    const fitted = this.#spec('fit', [plot], () => chartSpec({ plot, table, residuals: false }));
    const [word, sentence, ...remedies] = verdict(frame);
    const tone = word === 'Diverging' ? 'error' : remedies.length ? 'warning' : '';
    const held = plot.typical.filter(({ name }) => name !== plot.xName && name !== plot.groupName);
    /** @type {(event: Event, patch: object) => void} */
    const apply = (event, patch) => {
      // The button is about to go, and would take the focus with it.
      inputOf(event).parentElement?.focus();
      adjust(lab, patch);
    };
    const bare = !lab.shows('tools');
    const resting = this.#frame.pending ? (settings.steps ?? 0) : frame.iteration;
    const { start } = frame.recipe;
    const misfit = Array.isArray(start) && start.length !== frame.terms.length;
    return html`
      ${lab.shows('playback') ? playback(this.#player, frame, resting, () => this.#play(frame)) : nothing}
      ${misfit ? notice('warning', `The start has ${formatCount(start.length, 'weight')} and the model ${frame.terms.length}, so this run starts from zeros.`, lab.shows('settings') ? [['Dismiss', () => adjust(lab, { start: 'zeros' })]] : []) : nothing}
      <div class="notice row verdict ${tone}" tabindex="-1"><p><b>${word}${lab.shows('playback') ? '' : ` after ${formatCount(frame.iteration, 'step')}`}:</b> ${sentence}</p>
        ${lab.shows('settings') ? remedies.map(([label, patch]) => html`<button @click=${(/** @type {Event} */ event) => apply(event, patch)}>${label}</button>`) : nothing}
      </div>
      <div class="charts">
        <div class="curve">
          <leastwise-chart .words=${this.lab} .bare=${bare} .spec=${this.#spec('curve', [frame, fitted], () => curveSpec(frame, fitted))}>
            ${held.length ? html`<span class="held">At ${held.length > 2 ? 'typical values of the others' : held.map(({ name, value }) => `${name} = ${formatValue(value, kindNamed(lab, name), 4)}`).join(', ')}.</span>` : nothing}
          </leastwise-chart>
        </div>
        <div class="loss"><leastwise-chart .words=${this.lab} .bare=${bare} .spec=${this.#spec('loss', [frame, pinned], () => lossSpec(frame, pinned))}></leastwise-chart></div>
        ${this.#valley(frame, settings, pinned)}
      </div>
      <p class="unseen" role="status">${this.#player.playing ? 'Playing.' : `Step ${frame.iteration}, loss ${formatNumber(frame.loss)}. ${word}: ${sentence}`}</p>`;
  }

  updated() {
    refreshBoxes(this.renderRoot);
  }

  render() {
    const { lab } = this;
    const settings = descentSettings(lab);
    const { recipe, axes, steps } = settings;
    const fit = lab.fit.value;
    const blocked = obstacle(lab);
    const time = this.#player.time ?? steps ?? (lab.shows('playback') ? 0 : undefined);
    const inputs = lab.shows('predict') ? typedSettings(lab) : undefined;
    const asked = blocked ? undefined : this.#frame.ask(lab, { recipe, time, axes, inputs });
    const failure = blocked ? undefined : this.#frame.failure;
    // While a formula is being typed, the last one that could be fitted stays.
    const stale = Boolean(asked && lab.fit.failure && lab.shows('model'));
    const frame = failure && !stale ? undefined : asked;
    const restart = () => {
      lab.configure('descent', { steps: 0, start: 'zeros', scaling: 'range' });
      lab.retry();
    };
    const side = [
      lab.shows('settings') && !blocked && knobs(lab, frame, settings),
      lab.shows('model') && html`<leastwise-picker .lab=${lab}></leastwise-picker>`,
      lab.shows('predict') &&
        frame &&
        fit?.predictors.length &&
        html`<div aria-busy=${this.#player.playing}>
          ${predictPanel(lab, fit, { prediction: frame.prediction, failure: frame.refusal })}${predictionNote(frame)}
        </div>`,
    ];
    const hasSide = /** @type {const} */ (['settings', 'model', 'predict']).some((group) =>
      lab.shows(group),
    );
    return html`<div class=${hasSide ? 'view' : 'stack'}>
      <div class="card stack theatre ${windowIsElastic() ? '' : 'rigid'} ${stale ? 'stale' : ''}">
        ${stale ? html`<p class="outdated hint">The last model that could be fitted</p>` : nothing}
        ${blocked ? notice('info', blocked[0], lab.shows('model') ? [blocked[1]] : []) : nothing}
        ${failure && !stale ? notice('warning', `There is no descent to show. ${failure.message}`, lab.fit.failure ? [] : [['Start again', restart]]) : nothing}
        ${frame ? this.#stage(frame, settings) : blocked || failure ? nothing : LOADING}
      </div>
      ${hasSide ? html`<div class="side stack">${side.map((part) => part || nothing)}</div>` : nothing}
      <div class="stack below">${[
        frame && lab.shows('metrics') ? tiles(frame) : nothing,
        frame && lab.shows('weights') ? weightsTable(frame) : nothing,
        frame && lab.shows('maths')
          ? disclosure(lab, 'maths', 'Show the maths', () => maths(frame))
          : nothing,
      ]}</div>
    </div>`;
  }
}
