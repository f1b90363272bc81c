// The correlation matrix: scatter plots below its diagonal, and r above.
import { html, nothing, svg } from 'lit';
import { commandMenu, icon } from '../../ui/controls.js';
import { correlationText, exploreSettings, nameOf } from './settings.js';

/** @import { Matrix } from '../../../engine/explore/correlations.js' */
/** @import { Lab } from '../../state/lab.js' */

/** @typedef {Matrix['columns'][number]} Heading */
/** @typedef {((y: Heading, x: Heading) => void) | undefined} FitPair */

/** How much of the colour a cell has at r = ±1. With more, its text would lose its contrast. */
const STRONGEST_TINT = 45;

/**
 * One path for all points: a line of no length has a round cap, and so is a dot.
 * @param {Matrix['pairs'][number][number]['points']} points
 */
function dots({ x, y, xRange, yRange }) {
  /** @type {(value: number, range: number[]) => number} */
  const percent = (value, [low, high]) => Math.round((1000 * (value - low)) / (high - low)) / 10;
  const path = Array.from(
    x,
    (value, i) => `M${percent(value, xRange)} ${100 - percent(y[i], yRange)}h0`,
  );
  return html`<svg viewBox="-3 -3 106 106" preserveAspectRatio="none" aria-hidden="true" class=${x.length > 60 ? 'many' : ''}>${svg`<path d=${path.join('')}></path>`}</svg>`;
}

/** @param {number | null} r */
export const signColour = (r) => `var(--series-${Number(r) < 0 ? 1 : 0})`;

/**
 * The plot of `y` against `x` if there are `points`, or else their correlation.
 * @param {Lab} lab
 * @param {[y: Heading, x: Heading]} pair
 * @param {{ r: number | null, n: number, points?: Parameters<typeof dots>[0] }} shown
 * @param {FitPair} fitPair
 * @param {number} [tabIndex]
 */
function cell(lab, [y, x], { r, n, points }, fitPair, tabIndex = 0) {
  const text = correlationText(lab, r);
  const values = { y: nameOf(lab, y), x: nameOf(lab, x), r: text, n, fits: Boolean(fitPair) };
  const label = lab.say('explore.pair', values);
  const tint = `color-mix(in srgb, ${signColour(r)} ${STRONGEST_TINT * Math.abs(r ?? 0)}%, var(--surface))`;
  const [content, style] = points ? [dots(points), ''] : [text, `background:${tint}`];
  return fitPair
    ? html`<button class="cell" tabindex=${tabIndex} .style=${style} title=${label} aria-label=${label} @click=${() => fitPair(y, x)}>${content}</button>`
    : html`<div class="cell" role="img" .style=${style} title=${label} aria-label=${label}>${content}</div>`;
}

/**
 * @param {Lab} lab
 * @param {Matrix} matrix
 */
function columnChoices(lab, { columns, addable, leftOut }) {
  const { say } = lab;
  const isChosen = exploreSettings(lab).matrix.length > 0;
  if (!lab.shows('settings') || (leftOut === 0 && !isChosen)) return nothing;
  const indices = columns.map(({ index }) => index);
  const choose = (/** @type {number[]} */ matrix) => lab.configure('explore', { matrix });
  const removers = (columns.length > 2 ? columns : []).map(
    ({ name, index }) =>
      html`<button class="chip" aria-label=${say('picker.remove', { text: name })} @click=${() => choose(indices.filter((other) => other !== index))}><span>${name}</span>${icon('close')}</button>`,
  );
  const additions = addable.map(
    ({ name, index }) => /** @type {const} */ ([name, () => choose([index, ...indices])]),
  );
  return html`<div class="row small choices">${removers}
    ${additions.length ? commandMenu(say('explore.add'), additions) : nothing}
    ${isChosen ? html`<button class="quiet" @click=${() => choose([])}>${say('explore.usual')}</button>` : nothing}
  </div>`;
}

/**
 * @param {Lab} lab
 * @param {Matrix} matrix
 * @param {FitPair} fitPair
 */
export function matrixCard(lab, matrix, fitPair) {
  const { say } = lab;
  const { columns, pairs, leftOut, sampled } = matrix;
  if (columns.length < 2) return html`<p class="card hint">${say('explore.no-pairs')}</p>`;
  const sentences = [
    say('explore.matrix.help', { fits: Boolean(fitPair) }),
    sampled && say('explore.matrix.sampled'),
    leftOut > 0 && say('explore.matrix.left-out', { count: leftOut }),
  ];
  return html`<section class="card stack" aria-label=${say('explore.matrix')}>
    <div class="scroll"><div class="matrix" .style=${`--size:${columns.length}`}>${columns.map(
      (heading, row) =>
        columns.map((_, column) =>
          row === column
            ? html`<b class="cell" title=${nameOf(lab, heading)}><span>${nameOf(lab, heading)
                .split(/(?<=[_.])/)
                .map((part) => html`${part}<wbr>`)}</span></b>`
            : cell(
                lab,
                [heading, columns[column]],
                row > column ? pairs[row][column] : { ...pairs[column][row], points: undefined },
                fitPair,
              ),
        ),
    )}</div></div>
    <p class="hint">${sentences.filter(Boolean).join(' ')}</p>
    ${columnChoices(lab, matrix)}
  </section>`;
}

/**
 * Every correlation, without the plots. Its cells are too many for the Tab key to stop at.
 * @param {Lab} lab
 * @param {import('../../../engine/explore/correlations.js').AllPairs} all
 * @param {FitPair} fitPair
 */
export function allPairsTable(lab, { columns, r, n, leftOut }, fitPair) {
  const names = columns.map((heading) => nameOf(lab, heading));
  /** @type {(i: number, j: number) => unknown} */
  const entry = (i, j) =>
    i === j
      ? nothing
      : cell(lab, [columns[i], columns[j]], { r: r[i][j], n: n[i][j] }, fitPair, -1);
  return html`<div class="scroll" tabindex="0" role="group" aria-label=${lab.say('explore.table')}><table class="all small">
      <thead><tr><td></td>${names.map((name) => html`<th scope="col" title=${name}><span class="upright">${name}</span></th>`)}</tr></thead>
      <tbody>${names.map((name, i) => html`<tr><th scope="row" title=${name}>${name}</th>${names.map((_, j) => html`<td>${entry(i, j)}</td>`)}</tr>`)}</tbody>
    </table></div>
    ${leftOut > 0 ? html`<p class="hint">${lab.say('explore.matrix.left-out', { count: leftOut })}</p>` : nothing}`;
}
