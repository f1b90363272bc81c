// The row that plays, steps and scrubs a descent.
import { html, nothing } from 'lit';
import { formatCount } from '../../../charts/format.js';
import { inputOf } from '../../ui/controls.js';
import { numberBox } from './knobs.js';
import { stepCount } from './settings.js';

const SCRUBBER_PLACES = 500;
const ICONS = {
  Play: 'M7 4v16l13-8z',
  Pause: 'M8 5v14M16 5v14',
  Step: 'M6 5v14l10-7zM19 5v14',
  Reset: 'M18 5v14L8 12zM5 5v14',
};

/**
 * @param {import('./player.js').Player} player
 * @param {import('../../../engine/descent/run.js').Frame} frame
 * @param {number} resting the step that has been asked for, which the frame may be behind
 * @param {() => void} play
 */
export function playback(player, frame, resting, play) {
  const { iteration, last, status } = frame;
  const asked = Math.floor(player.time ?? resting);
  const span = Math.log1p(Math.max(last, iteration, 1)) / SCRUBBER_PLACES;
  /** @param {number} step */
  const go = (step) => player.stop(stepCount(step) ?? asked);
  /** @param {KeyboardEvent} event */
  const key = (event) => {
    const direction = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    go(Math.min(asked + direction * Math.ceil((asked + 1) / 20), Math.max(last, iteration)));
  };
  /** @type {(name: keyof typeof ICONS, act: () => void, look?: string) => unknown} */
  const button = (name, act, look) =>
    html`<button class=${look ?? nothing} title=${name} aria-label=${name} @click=${act}>
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]}></path></svg>${look ? name : nothing}</button>`;
  return html`<div class="row playback">
      ${player.playing ? button('Pause', () => player.stop(), 'primary') : button('Play', play, 'primary')}
      ${button('Step', () => go(asked + Number(status !== 'diverged')))}
      ${button('Reset', () => go(0))}
      <input type="range" max=${SCRUBBER_PLACES} .value=${String(Math.log1p(player.time ?? asked) / span)} aria-label="History"
        aria-valuetext=${formatCount(iteration, 'step')} @keydown=${key}
        @input=${(/** @type {Event} */ event) => go(Math.expm1(inputOf(event).valueAsNumber * span))}>
      <label class="row small">Step ${numberBox('Go to step', asked, go, () => player.stop())}</label>
    </div>`;
}
