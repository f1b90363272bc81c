// The Descent view: one run in three linked charts, with its playback, settings and numbers.
import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { changesLine } from '../../data/changes.js';
import { Part } from '../../state/part.js';
import { inputTexts } from '../../ui/axis.js';
import { disclosure, menu, notice, toggle } from '../../ui/controls.js';
import { windowIsElastic } from '../../ui/frame.js';
import { predictPanel, typedInputs } from '../../ui/predict.js';
import shared from '../../ui/shared.css';
import fitStyles from '../fit/fit.css';
import { chartSpec } from '../fit/stages/curve-spec.js';
import { contourSpec, sectionSpec, TurningEllipse } from './contours.js';
import { lossControls, runControls } from './controls.js';
import styles from './descent.css';
import { maths, predictionNote, tiles, weightsTable } from './numbers.js';
import { playback } from './playback.js';
import { Player } from './player.js';
import { boundarySpec, curveSpec, lossSpec } from './plots.js';
import { adjust, descentSettings } from './settings.js';
import { verdictNotice, verdictWords } from './verdict.js';

/** @import { ChartSpec } from '../../../charts/spec.js' */
/** @import { Frame, Pinned } from '../../../engine/descent/frame.js' */
/** @import { Settings } from './settings.js' */

const LOADING = html`<p class="loading"></p>`;

export class DescentView extends Part {
  static styles = [shared, fitStyles, styles];
  #frames = this.query('descentFrame');
  #pinned = this.query('pinnedDescent');
  #backdrop = this.query('descentBackdrop');
  #player = new Player(this, this.#frames);
  #sight = new IntersectionObserver(
    (entries) => entries.at(-1)?.isIntersecting || this.#player.stop(),
  );
  #ellipse = new TurningEllipse();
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

  /**
   * A new spec draws its chart again, so one is made only when its inputs have changed.
   * @param {string} name
   * @param {unknown[]} own inputs, beside the table and the fit, which name its units
   * @param {() => ChartSpec} make
   */
  #spec(name, own, make) {
    const inputs = [...own, this.lab.table.value, this.lab.fit.value];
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

  /**
   * @param {Frame} frame
   * @param {Pinned | undefined} pinned
   * @param {boolean} equalAxes
   */
  #contours(frame, pinned, equalAxes) {
    const { lab } = this;
    const { terms, trail, options, outset } = frame;
    const ellipse = this.#ellipse;
    ellipse.follow(frame, () =>
      /** @type {any} */ (this.renderRoot.querySelector('.contours leastwise-chart'))?.repaint(),
    );
    const spec = this.#spec('contours', [frame, pinned, equalAxes], () =>
      outset.section
        ? sectionSpec(lab, frame, outset.section)
        : contourSpec(lab, frame, { pinned, equalAxes, ellipse }),
    );
    const [first, second] = trail.pair;
    /** @param {{ x: number, y: number }} at */
    const pick = ({ x, y }) => {
      // The other weights start at the minimum, so the start lies on the contours that are drawn.
      adjust(lab, { start: frame.centre.with(second, y).with(first, x) });
      if (this.#player.playing) this.#player.play(0);
    };
    const names = trail.pair.map((j) => terms[j]);
    const menus = /** @type {const} */ (['across', 'up']).map((way, k) =>
      menu(
        lab.say(`descent.axis.${way}`),
        terms.map((term) => [term, term]),
        names[k],
        (term) =>
          lab.configure('descent', {
            axes: term === names[1 - k] ? names.toReversed() : names.with(k, term),
          }),
      ),
    );
    const [settable, tools] = [lab.shows('settings'), lab.shows('tools')];
    // A zoom suits only the contours that it was made on.
    return html`<div class="contours">
      ${keyed(
        `${options.scaling} ${lab.revision} ${tools} ${equalAxes}`,
        html`<leastwise-chart .words=${lab} .spec=${spec} .bare=${!tools} .actions=${{ ...(settable && { pick }), ...(tools && { zoom() {} }) }}>
          ${terms.length > 1 ? toggle(lab.say('descent.equal-axes'), equalAxes, (equalAxes) => lab.configure('descent', { equalAxes })) : nothing}
        </leastwise-chart>`,
      )}
      <p class="row hint">${tools && terms.length > 2 ? menus : nothing}
        ${terms.length > 2 ? lab.say('descent.contours.slice', { bounded: frame.minimum !== null }) : nothing} ${settable ? lab.say('descent.contours.click') : nothing}</p>
    </div>`;
  }

  /**
   * @param {Frame} frame
   * @param {import('../../../engine/descent/backdrop.js').Backdrop} backdrop
   */
  #overData(frame, { plot, plane }) {
    const { lab } = this;
    if (plane) return this.#spec('plane', [frame, plane], () => boundarySpec(lab, frame, plane));
    const fitted = this.#spec('fit', [plot], () => chartSpec({ lab, plot }));
    return this.#spec('curve', [frame, fitted], () => curveSpec(lab, frame, fitted));
  }

  /**
   * @param {Frame} frame
   * @param {Settings} settings
   */
  #run(frame, { pinned: pin, axes, steps = 0, equalAxes }) {
    const { lab } = this;
    const { say } = lab;
    const table = lab.table.value;
    const { scaling, halfLoss } = frame.options;
    const backdrop = this.#backdrop.ask(lab, { scaling, halfLoss });
    if (!backdrop || !table) return LOADING;
    // Steps on all rows are cheap, so such a run keeps up with the one that it is compared with.
    const reach = pin && Math.max(pin.steps, pin.options.batchSize ? 0 : steps);
    const asked = pin && this.#pinned.ask(lab, { options: pin.options, axes, steps: reach ?? 0 });
    const pinned = this.#pinned.failure ? undefined : asked;
    const held = backdrop.plane?.points.held ?? backdrop.plot?.held ?? [];
    const bare = !lab.shows('tools');
    const { start } = frame.options;
    const counts = { given: start.length, needed: frame.terms.length };
    const misfit = Array.isArray(start) && counts.given !== counts.needed;
    const dismiss = /** @type {const} */ ([
      say('descent.dismiss'),
      () => adjust(lab, { start: 'zeros' }),
    ]);
    const status = {
      ...verdictWords(lab, frame),
      steps: frame.iteration,
      loss: lab.format.number(frame.loss),
    };
    return html`
      ${lab.shows('playback') ? playback(lab, this.#player, frame, this.#frames.pending ? steps : frame.iteration) : nothing}
      ${misfit ? notice('warning', say('descent.start.misfit', counts), lab.shows('settings') ? [dismiss] : []) : nothing}
      ${verdictNotice(lab, frame)}
      <div class="charts ${backdrop.plane ? 'plane' : ''}">
        <div class="curve">
          <leastwise-chart .words=${lab} .bare=${bare} .spec=${this.#overData(frame, backdrop)}>
            ${held.length ? html`<span class="held">${held.length > 2 ? say('descent.held.typical') : say('descent.held', { inputs: inputTexts(lab, held) })}</span>` : nothing}
          </leastwise-chart>
        </div>
        <div class="loss"><leastwise-chart .words=${lab} .bare=${bare} .spec=${this.#spec('loss', [frame, pinned], () => lossSpec(lab, frame, pinned))}></leastwise-chart></div>
        ${this.#contours(frame, pinned, equalAxes)}
      </div>
      ${changesLine(lab)}
      <p class="unseen" role="status">${this.#player.playing ? say('descent.status.playing') : say('descent.status', status)}</p>`;
  }

  /** @param {{ cause: 'kind' | 'penalty' | 'sigma', kind: string }} obstacle */
  #obstacle({ cause, kind }) {
    const { lab } = this;
    const { test, seed } = lab.document.fitOptions;
    const formula = lab.table.value?.suggestion ?? '';
    const simplify = {
      kind: () => lab.change({ formula, fitOptions: test ? { test, seed } : {} }),
      penalty: () => lab.setFitOptions({ lasso: undefined }),
      sigma: () => lab.setFitOptions({ sigma: undefined, sigmaX: undefined, absolute: undefined }),
    }[cause];
    const way = /** @type {const} */ ([lab.say(`descent.way-round.${cause}`), simplify]);
    return notice(
      'info',
      lab.say(`descent.obstacle.${cause}`, { kind }),
      lab.shows('model') ? [way] : [],
    );
  }

  /** @param {import('../../../engine/serve.js').Failure} failure */
  #failure(failure) {
    const { lab } = this;
    const restart = () => {
      lab.configure('descent', { steps: 0, start: 'zeros', scaling: 'range' });
      lab.retry();
    };
    const text = lab.say('descent.failure', { reason: lab.say(failure) });
    return notice('warning', text, lab.fit.failure ? [] : [[lab.say('descent.restart'), restart]]);
  }

  render() {
    const { lab } = this;
    const settings = descentSettings(lab);
    const { options, axes, steps, epochs } = settings;
    const outset = lab.shows('playback') && epochs === undefined ? 0 : undefined;
    const time = this.#player.time ?? steps ?? outset;
    const inputs = lab.shows('predict') ? typedInputs(lab) : undefined;
    const next = lab.shows('maths') && lab.settings('panels', { maths: false }).maths;
    const asked = this.#frames.ask(lab, { options, time, epochs, axes, inputs, next });
    // While a formula is being typed, the last one that could be fitted stays.
    const stale = Boolean(
      asked?.frame && this.#frames.failure && lab.fit.failure && lab.shows('model'),
    );
    const failure = stale ? undefined : this.#frames.failure;
    const { frame, obstacle } = (!failure && asked) || {};
    const settable = lab.shows('settings') && !obstacle;
    const side = [
      settable && runControls(lab, frame, settings),
      settable && frame && lossControls(lab, frame, options),
      lab.shows('model') && html`<leastwise-picker .lab=${lab}></leastwise-picker>`,
      lab.shows('predict') &&
        frame?.predictors.length &&
        html`<div aria-busy=${this.#player.playing}>
          ${predictPanel(lab, frame.prediction, nothing, frame)}${predictionNote(lab, frame)}
        </div>`,
    ];
    const hasSide = lab.shows('settings') || lab.shows('model') || lab.shows('predict');
    const below = [
      frame && lab.shows('metrics') && tiles(lab, frame),
      frame && lab.shows('weights') && weightsTable(lab, frame),
      frame &&
        lab.shows('maths') &&
        disclosure(lab, 'maths', lab.say('descent.maths'), () => maths(lab, frame)),
    ];
    return html`<div class="${hasSide ? 'view' : 'stack'} ${settable && frame ? 'settable' : ''}">
      <div class="card stack run ${windowIsElastic() ? '' : 'rigid'} ${stale ? 'stale' : ''}">
        ${stale ? html`<p class="outdated hint">${lab.say('descent.outdated')}</p>` : nothing}
        ${failure ? this.#failure(failure) : obstacle ? this.#obstacle(obstacle) : frame ? this.#run(frame, settings) : LOADING}
      </div>
      ${hasSide ? html`<div class="side stack">${side.map((part) => part || nothing)}</div>` : nothing}
      ${below.some(Boolean) ? html`<div class="stack below">${below.map((part) => part || nothing)}</div>` : nothing}
    </div>`;
  }
}
