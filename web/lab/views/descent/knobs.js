// The settings of a descent.
import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { formatNumber } from '../../../charts/format.js';
import { inputOf, menuField, toggle } from '../../ui/controls.js';
import { descentSettings, METHODS, SCALINGS } from './settings.js';
import { stableLimit } from './verdict.js';

/** @import { Lab } from '../../state/lab.js' */
/** @import { Recipe } from './settings.js' */
/** @import { Frame } from '../../../engine/descent/run.js' */

const BATCH_SIZES = [1, 4, 8, 32, 128, 1024];

/**
 * Weights that were picked under one scaling mean nothing under another; and a knob must answer at
 * once, so the new run is not taken as far as a very long one had gone.
 * @param {Lab} lab
 * @param {Partial<Recipe>} patch
 */
export function adjust(lab, patch) {
  const { recipe, steps } = descentSettings(lab);
  const { scaling, batchSize } = { ...recipe, ...patch };
  const rescaled = scaling !== recipe.scaling && Array.isArray(recipe.start);
  lab.configure('descent', {
    ...(rescaled && { start: 'zeros' }),
    ...patch,
    steps: steps && Math.min(steps, batchSize ? 1000 : 100_000),
  });
}

/** @type {EventTarget | null} The box that is being typed in, until its text is entered. */
let typedIn = null;

/** @param {Event} event */
function followTyping({ type, target }) {
  typedIn = type === 'focusin' || type === 'input' ? target : null;
}

/**
 * @param {string} label
 * @param {number} value shown by `refreshBoxes`
 * @param {(value: number) => void} enter is given NaN for an empty box
 * @param {() => void} [focus]
 */
export const numberBox = (label, value, enter, focus) =>
  html`<input type="number" min="0" step="any" aria-label=${label} data-value=${value} @focus=${focus}
    @focusin=${followTyping} @input=${followTyping} @blur=${(/** @type {Event} */ event) => {
      followTyping(event);
      inputOf(event).value = String(value);
    }}
    @change=${(/** @type {Event} */ event) => {
      followTyping(event);
      enter(inputOf(event).valueAsNumber);
    }}>`;

/**
 * Makes each box show the value in force, unless that would overwrite what is being typed.
 * @param {ParentNode} root
 */
export function refreshBoxes(root) {
  for (const input of root.querySelectorAll('input')) {
    const { value } = input.dataset;
    if (value && value !== input.value && input !== typedIn) input.value = value;
  }
}

/**
 * @param {Frame} frame
 * @param {Recipe} recipe
 * @param {(patch: Partial<Recipe>) => void} set
 */
function rateControl(frame, recipe, set) {
  const { maxStableRate, bestRate } = frame.theory;
  const rate = recipe.learningRate ?? Number(frame.learningRate.toPrecision(3));
  const limit = stableLimit(frame);
  // Adam's rate is a distance, and the others' a multiple of the gradient.
  const typical =
    recipe.method === 'adam' ? Math.hypot(...frame.minimum.weights) / 4 || 1 : maxStableRate;
  const top = Math.ceil(Math.log10(typical) + 0.7);
  const [min, max] = [
    Math.min(top - 5, Math.floor(Math.log10(rate))),
    Math.max(top, Math.ceil(Math.log10(rate))),
  ];
  /** @param {number} value */
  const at = (value) => (Math.log10(value) - min) / (max - min);
  const digits = bestRate > 0.995 * maxStableRate ? 5 : 3;
  const hasBest = limit && recipe.method === 'plain';
  return html`<div class="rate">
    <label class="row"><span>Learning rate</span>
      ${numberBox('Learning rate', rate, (value) => set(value <= 0 ? {} : { learningRate: value || undefined }))}</label>
    <input type="range" min=${min} max=${max} step="0.05" .value=${live(String(Math.log10(rate)))}
      aria-label="Learning rate, logarithmic" aria-valuetext=${rate}
      @input=${(/** @type {Event} */ event) => set({ learningRate: Number((10 ** inputOf(event).valueAsNumber).toPrecision(2)) })}>
    <div class="marks hint ${at(maxStableRate) < 0.55 ? 'rightward' : ''}">
      ${hasBest ? html`<span class="best" .style=${`--at:${at(bestRate)}`}>best ${formatNumber(bestRate, digits)}</span>` : nothing}
      ${limit ? html`<span class="limit" title="The largest stable rate" .style=${`--at:${at(limit)}`}>limit ${formatNumber(limit, digits)}</span>` : nothing}
    </div>
    <div class="row small">
      ${toggle('Automatic', !recipe.learningRate, (on) => set({ learningRate: on ? undefined : rate }))}
      ${hasBest ? toggle('Best', rate === Number(bestRate.toPrecision(12)), (on) => set({ learningRate: on ? Number(bestRate.toPrecision(12)) : undefined })) : nothing}
    </div>
  </div>`;
}

/**
 * @param {Lab} lab
 * @param {Frame | undefined} frame
 * @param {ReturnType<typeof descentSettings>} settings
 */
export function knobs(lab, frame, { recipe, pinned }) {
  const { scaling, method, start, seed, batchSize } = recipe;
  /** @param {Partial<Recipe>} patch */
  const set = (patch) => adjust(lab, patch);
  const rows = lab.fit.value?.metrics.n ?? 0;
  const sizes = [...new Set([...BATCH_SIZES, batchSize ?? 1])].filter((size) => size < rows);
  /** @type {[number | undefined, string][]} */
  const batches = [[undefined, 'All rows']];
  for (const size of sizes.sort((a, b) => a - b))
    batches.push([size, size > 1 ? `${size} rows` : '1 row (SGD)']);
  /** @type {[Recipe['start'], string][]} */
  const starts = [
    ['zeros', 'Zeros'],
    ['random', 'Random'],
  ];
  if (Array.isArray(start) && start.length === frame?.terms.length) starts.push([start, 'Chosen']);
  return html`<div class="card stack">
    ${frame ? rateControl(frame, recipe, set) : nothing}
    <div class="field" role="group" aria-label="Scaling"><span>Scaling</span>
      <div class="row small scalings">${SCALINGS.map(([name, label]) => toggle(label, name === scaling, () => set({ scaling: name })))}</div>
    </div>
    <div class="fields">
      ${menuField('Start', starts, start, (start) => set({ start }))}
      ${menuField('Method', METHODS, method, (method) => set({ method }))}
      ${menuField('Batch', batches, batchSize, (batchSize) => set({ batchSize }))}
    </div>
    <div class="row small">
      <button @click=${() => lab.configure('descent', { pinned: recipe })}>Pin this run</button>
      ${pinned ? html`<button @click=${() => lab.configure('descent', { pinned: undefined })}>Unpin</button>` : nothing}
      ${start === 'random' || frame?.batches ? html`<button @click=${() => lab.configure('random', { seed: seed + 1 })}>Draw again</button>` : nothing}
    </div>
  </div>`;
}
