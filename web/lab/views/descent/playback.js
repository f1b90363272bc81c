// The row that plays, steps and scrubs a descent.
import { html, nothing } from 'lit';
import { MOST_STEPS } from '../../../engine/descent/limits.js';
import { inputOf } from '../../ui/controls.js';
import { numberBox } from '../../ui/number-box.js';

const SCRUBBER_PLACES = 500;
const ICONS = {
  play: 'M7 4v16l13-8z',
  pause: 'M8 5v14M16 5v14',
  step: 'M6 5v14l10-7zM19 5v14',
  reset: 'M18 5v14L8 12zM5 5v14',
};

/**
 * @param {import('../../state/lab.js').Lab} lab
 * @param {import('./player.js').Player} player
 * @param {import('../../../engine/descent/frame.js').Frame} frame
 * @param {number} resting the step that has been asked for, which the frame may be behind
 */
export function playback(lab, player, frame, resting) {
  const { say } = lab;
  const { iteration, end, horizon, stepsPerEpoch } = frame;
  const asked = Math.floor(player.time ?? resting);
  const last = player.scrubbedEnd ?? Math.min(Math.max(end ?? horizon, iteration, 1), MOST_STEPS);
  const span = Math.log1p(last) / SCRUBBER_PLACES;
  /** @param {number} step */
  const go = (step) => player.stop(Math.max(0, Math.round(step)));
  /** @param {KeyboardEvent} event */
  const key = (event) => {
    const direction = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    go(Math.min(asked + direction * Math.ceil((asked + 1) / 20), last));
  };
  /** @param {number | undefined} scrubbedEnd */
  const hold = (scrubbedEnd) => () => player.holdScrubber(scrubbedEnd);
  /** @type {(name: keyof typeof ICONS, act: () => void, look?: string) => unknown} */
  const button = (name, act, look) => {
    const label = say(`descent.playback.${name}`);
    return html`<button class=${look ?? nothing} title=${label} aria-label=${label} @click=${act}>
      <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]}></path></svg>${look ? label : nothing}</button>`;
  };
  return html`<div class="row playback">
    ${player.playing ? button('pause', () => player.stop(), 'primary') : button('play', () => player.play(), 'primary')}
    ${button('step', () => go(asked + 1))}
    ${button('reset', () => go(0))}
    <input type="range" max=${SCRUBBER_PLACES} .value=${String(Math.log1p(player.time ?? asked) / span)}
      aria-label=${say('descent.playback.history')} aria-valuetext=${say('descent.steps', { steps: iteration })}
      @keydown=${key} @pointerdown=${hold(last)} @pointerup=${hold(undefined)} @pointercancel=${hold(undefined)}
      @input=${(/** @type {Event} */ event) => go(Math.expm1(inputOf(event).valueAsNumber * span))}>
    <label class="row small"><span>${say('descent.step')}</span>
      ${numberBox(lab, { label: say('descent.playback.go'), value: asked, whole: true, min: 0, max: MOST_STEPS, enter: go, focus: () => player.stop() })}</label>
    ${
      frame.batchSize
        ? html`<label class="row small"><span>${say('descent.epoch')}</span>
          ${numberBox(lab, { label: say('descent.playback.go-epoch'), value: Number((asked / stepsPerEpoch).toFixed(2)), min: 0, max: Math.floor(MOST_STEPS / stepsPerEpoch), enter: (epoch) => go(epoch * stepsPerEpoch), focus: () => player.stop() })}</label>`
        : nothing
    }
  </div>`;
}
