// The clock of a descent that is playing. It speeds up, so that the first steps can be followed and
// the twenty-thousandth comes after twelve seconds. At rest, the step is the document's.
import { MOST_STEPS } from '../../../engine/descent/limits.js';
import { descentSettings } from './settings.js';

/** @import { Lab } from '../../state/lab.js' */

const STEPS_A_SECOND = 2.5;
const GROWTH_A_SECOND = 0.75;
const LONGEST_TICK = 100;
// With reduced motion nothing glides, and the picture changes only this often.
const CALM_MILLISECONDS = 600;

export const prefersCalm = () => matchMedia('(prefers-reduced-motion: reduce)').matches;

export class Player {
  /** @type {number | undefined} In steps, while it plays. */
  time;
  /** @type {number | undefined} The scrubber's last step, which holds still while it is dragged. */
  scrubbedEnd;
  #view;
  #frames;
  #request = 0;
  /** @type {Lab['document'] | undefined} */
  #playedOn;

  /**
   * @param {{ lab: Lab, requestUpdate(): void }} view
   * @param {import('../../state/query.js').Query<'descentFrame'>} frames
   */
  constructor(view, frames) {
    this.#view = view;
    this.#frames = frames;
  }

  get playing() {
    return this.time !== undefined;
  }

  /** Other data, or a step that was set by other means, ends the playing and is not overwritten. */
  get #isOvertaken() {
    const [now, then] = [this.#view.lab.document, this.#playedOn];
    /** @param {any} document */
    const steps = (document) => document?.settings.descent?.steps;
    return now.id !== then?.id || now.data !== then.data || steps(now) !== steps(then);
  }

  /** @param {number | undefined} end */
  holdScrubber(end) {
    this.scrubbedEnd = end;
    this.#view.requestUpdate();
  }

  /** @param {number} [from] by default where it is, or the start if the run is over */
  play(from) {
    const frames = this.#frames;
    const { lab } = this.#view;
    const { iteration = 0, end, horizon = 0 } = frames.value?.frame ?? {};
    const first = from ?? (iteration >= Math.min(end ?? Infinity, MOST_STEPS) ? 0 : iteration);
    // A run that has no end in sight is taken ten times as far.
    const further = first >= horizon ? 10 * first : 0;
    const { pauseAt = 0 } = descentSettings(lab);
    const pause = pauseAt > first ? pauseAt : MOST_STEPS;
    let [clock, before, drawn] = [first, performance.now(), 0];
    const tick = () => {
      const now = performance.now();
      this.#request = requestAnimationFrame(tick);
      const frame = frames.failure ? undefined : frames.value?.frame;
      if (this.#isOvertaken || !frame) return this.stop();
      // The clock waits for the engine.
      if (frames.pending) return;
      const seconds = Math.min(now - before, LONGEST_TICK) / 1000;
      clock += seconds * (STEPS_A_SECOND + GROWTH_A_SECOND * clock);
      before = now;
      const last = Math.min(frame.end ?? Math.max(frame.horizon, further), pause);
      if (clock >= last) return this.stop(last);
      const calm = prefersCalm();
      if (calm && now - drawn < CALM_MILLISECONDS) return;
      drawn = now;
      this.time = calm ? Math.floor(clock) : clock;
      this.#view.requestUpdate();
    };
    this.#playedOn = lab.document;
    this.time = first;
    cancelAnimationFrame(this.#request);
    this.#request = requestAnimationFrame(tick);
    this.#view.requestUpdate();
  }

  /** @param {number} [step] to rest at; by default where it is, if it is playing */
  stop(step = this.#isOvertaken ? undefined : this.time) {
    cancelAnimationFrame(this.#request);
    this.time = undefined;
    if (step !== undefined)
      this.#view.lab.configure('descent', { steps: Math.min(Math.floor(step), MOST_STEPS) });
    this.#view.requestUpdate();
  }
}
