// The columns, ranked by their correlation with the response.
import { html, nothing } from 'lit';
import { signColour } from './matrix.js';
import { correlationText, exploreSettings, nameOf } from './settings.js';

/** @import { Ranking } from '../../../engine/explore/correlations.js' */
/** @import { Lab } from '../../state/lab.js' */

const FIRST_RANKED = 12;

/**
 * @param {Lab} lab
 * @param {Ranking} ranking
 * @param {import('./matrix.js').FitPair} fitPair
 */
export function rankingList(lab, { response, ranked }, fitPair) {
  const { say } = lab;
  if (!response || ranked.length === 0)
    return html`<p class="hint">${say(response ? 'explore.no-pairs' : 'explore.no-response')}</p>`;
  const { ranksAll } = exploreSettings(lab);
  const items = (ranksAll ? ranked : ranked.slice(0, FIRST_RANKED)).map((column) => {
    const [x, r] = [nameOf(lab, column), correlationText(lab, column.r)];
    const label = say('explore.pair', {
      y: nameOf(lab, response),
      x,
      r,
      n: column.n,
      fits: Boolean(fitPair),
    });
    const bar = `width:${100 * Math.abs(column.r ?? 0)}%;background:${signColour(column.r)}`;
    const content = html`<span>${x}</span> <b>${r}</b><i .style=${bar}></i>`;
    return html`<li>${fitPair ? html`<button title=${label} @click=${() => fitPair(response, column)}>${content}</button>` : html`<div title=${label}>${content}</div>`}</li>`;
  });
  const more = html`<button class="quiet small" aria-expanded=${ranksAll} @click=${() => lab.configure('explore', { ranksAll: !ranksAll })}>${say(ranksAll ? 'explore.fewer' : 'explore.all', { count: ranked.length })}</button>`;
  return html`<h2>${say('explore.ranking', { name: nameOf(lab, response) })}</h2>
    <ol class="ranking small">${items}</ol>
    ${ranked.length > FIRST_RANKED ? more : nothing}
    <p class="hint">${say('explore.ranking.help')}</p>`;
}
