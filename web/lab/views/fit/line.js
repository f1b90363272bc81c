// A straight line, in the words that it is taught in.
import { html, nothing } from 'lit';
import { digitsOf } from './results.js';
import { fitSettings } from './stages/settings.js';

/** @import { FitFacts } from '../../../engine/model/facts.js' */

/**
 * @param {import('../../state/lab.js').Lab} lab
 * @param {FitFacts} fit
 * @param {NonNullable<FitFacts['line']>} line
 */
export function lineCard(lab, { response, shape }, { x, transformed, slope, intercept, r }) {
  const { say, format } = lab;
  // The errors here are the usual ones, so they give way where HC3 is asked for.
  const { robust } = fitSettings(lab);
  /** @param {typeof slope} coefficient */
  const shown = ({ value, error }) =>
    error && !robust ? format.measured(value, error) : format.number(value, 6);
  const time = shape.times.find(({ column }) => column === shape.x?.column);
  const per =
    time &&
    x.replaceAll('`', '') ===
      (time.unit === 'days' ? time.column : `${time.unit}(${time.column})`) &&
    time.unit;
  const about = { x, y: response.text };
  /** @type {(name: 'slope' | 'intercept' | 'r', text: string) => unknown} */
  const row = (name, text) =>
    html`<tr title=${say(`line.meaning.${name}`, about)}><th scope="row">${name === 'slope' && per ? say('time.slope', { unit: per }) : say(`line.${name}`)}</th><td>${text}</td></tr>`;
  return html`<div class="card stack line">
    <h2>${say(transformed ? 'line.of' : 'line.title', about)}</h2>
    <table class="list weights">
      ${row('slope', shown(slope))} ${intercept ? row('intercept', shown(intercept)) : nothing}
      ${r === undefined ? nothing : row('r', format.number(r, digitsOf('r2', Math.abs(r))))}
    </table>
  </div>`;
}
