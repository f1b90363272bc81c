// One sentence on what a descent is doing, with buttons for what to try.
import { html } from 'lit';
import { inputOf } from '../../ui/controls.js';
import { adjust } from './settings.js';

/** @import { Frame } from '../../../engine/descent/frame.js' */
/** @import { Lab } from '../../state/lab.js' */

/**
 * A limit as it is shown, so that the rate which is read off it is still stable.
 * @param {number} limit
 * @param {number} digits significant ones
 */
export function roundedDown(limit, digits) {
  const [mantissa, exponent] = (limit * (1 - 1e-12)).toExponential(14).split('e');
  return Number(`${mantissa.slice(0, digits + 1)}e${exponent}`);
}

/**
 * @param {Lab} lab
 * @param {Frame} frame
 * @returns {{ state: string, sentence: string }}
 */
export function verdictWords({ say, format }, frame) {
  const { verdict, options, theory, learningRate, maxStableRate } = frame;
  const steps = frame.stepsNeeded ?? frame.stepsExpected;
  const sentence = say(`descent.reason.${verdict.reason}`, {
    rate: format.number(learningRate, options.learningRate ? 12 : 3),
    limit: format.number(roundedDown(maxStableRate ?? 0, 3)),
    ratio: format.number(Math.sqrt(theory.conditionNumber), 3),
    needs: say('descent.needs', { known: steps !== null, steps: steps ?? frame.horizon }),
    terms: frame.separatedBy ?? [],
    kind: frame.kind.name,
    unscaled: options.scaling === 'none',
    batches: frame.batchSize !== null,
  });
  return { state: say(`descent.state.${verdict.state}`), sentence };
}

/**
 * @param {Lab} lab
 * @param {Frame} frame
 */
export function verdictNotice(lab, frame) {
  const { remedies } = frame.verdict;
  const { state, sentence } = verdictWords(lab, frame);
  const tone = frame.verdict.state === 'diverging' ? 'error' : remedies.length ? 'warning' : '';
  const heading = lab.shows('playback') ? 'descent.heading' : 'descent.heading.after';
  const buttons = remedies.map(({ name, options, ridge }) => {
    /** @param {MouseEvent} event */
    const apply = (event) => {
      // The second click of a double click would land on the next run's remedy.
      if (event.detail > 1) return;
      // The button is about to go, and would take the focus with it.
      inputOf(event).parentElement?.focus();
      if (ridge) lab.setFitOptions({ ridge });
      else adjust(lab, options);
    };
    return html`<button @click=${apply}>${lab.say(`descent.remedy.${name}`)}</button>`;
  });
  return html`<div class="notice row verdict ${tone}" tabindex="-1">
    <p><b>${lab.say(heading, { state, steps: frame.iteration })}</b> ${sentence}</p>
    ${lab.shows('settings') ? buttons : ''}
  </div>`;
}
