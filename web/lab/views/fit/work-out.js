// “Work out”: values that follow from the parameters, with their errors.
import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { inputOf } from '../../ui/controls.js';

/** @import { Report } from '../../../engine/fit/report.js' */
/** @import { Lab } from '../../state/lab.js' */

const MOST_NAMES = 12;

/** @param {Lab} lab */
export const workOutText = (lab) => lab.settings('workOut', { text: '' }).text;

/**
 * @param {Lab} lab
 * @param {Report['quantities'][number]} line
 */
function answer({ say, format }, { name, unit, value, reason }) {
  if (!value) return html`<p class="refusal">${say('work-out.failed', { name, reason })}</p>`;
  return html`<p><i>${name}</i> = <b>${format.measured(value.estimate, value.standardError)}</b> ${unit}</p>`;
}

/**
 * @param {Lab} lab
 * @param {Report | undefined} report
 */
export function workOut(lab, report) {
  const { say } = lab;
  const text = workOutText(lab);
  const { parameters = [], quantities = [] } = report ?? {};
  const names = parameters
    .slice(0, MOST_NAMES)
    .map(({ name, term }) =>
      name === term || parameters.length < 3 ? name : say('work-out.alias', { name, term }),
    );
  const example = `q = 1/${parameters.at(-1)?.name ?? 'slope'}`;
  /** @param {Event} event */
  const type = (event) => lab.configure('workOut', { text: inputOf(event).value });
  return html`<textarea class="code small" rows=${Math.min(Math.max(text.split('\n').length + 1, 2), 8)} wrap="off"
      aria-label=${say('work-out.lines')} placeholder=${example} spellcheck="false" autocapitalize="off"
      ?readonly=${!lab.shows('settings')} .value=${live(text)} @input=${type}></textarea>
    <div class="outcome ${quantities.length ? '' : 'empty'}" role="status">${quantities.map((line) => answer(lab, line))}</div>
    ${names.length && lab.shows('settings') ? html`<p class="hint">${say('work-out.help', { names })}</p>` : nothing}`;
}
