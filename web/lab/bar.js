// The top of the lab: what data is open, and the ways to open other data.
import { html, nothing } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { readingLine } from './data/reading.js';
import { commandMenu, field, icon, inputOf } from './ui/controls.js';

/** @import { LeastwiseLab } from './element.js' */

/** @param {import('./state/lab.js').Lab} lab */
function sourceButton(lab) {
  const { data } = lab.document;
  if (!data || !lab.table.value) return nothing;
  const { reading } = lab.settings('panels', { reading: false });
  return html`<button class="quiet" title="How the data was read" aria-expanded=${reading}
    @click=${() => lab.configure('panels', { reading: !reading })}>
    <span><b>${data.source.name}</b> ${readingLine(lab.table.value)}</span>${icon('down')}
  </button>`;
}

/** @param {LeastwiseLab} element */
export function dataBar(element) {
  const { lab, examples } = element;
  const { paste } = lab.settings('panels', { paste: false });
  /** @param {Event} event */
  function picked(event) {
    const input = inputOf(event);
    if (input.files?.[0]) element.open(input.files[0]);
    // Choosing the same file again, perhaps mended, must count as a change.
    input.value = '';
  }
  const browse = () =>
    /** @type {HTMLElement} */ (element.renderRoot.querySelector('[type=file]')).click();
  const history = html`<div class="history">
    <button class="quiet" aria-label="Undo" title="Undo" ?disabled=${!lab.past.length} @click=${() => lab.undo()}>${icon('undo')}</button>
    <button class="quiet" aria-label="Redo" title="Redo" ?disabled=${!lab.future.length} @click=${() => lab.redo()}>${icon('redo')}</button>
  </div>`;
  // Without a bar, the way back appears only once there is something to undo, and moves nothing.
  if (!lab.shows('data'))
    return lab.shows('edit') && lab.past.length + lab.future.length > 0 ? history : nothing;
  return html`<div class="bar">
    <slot name="heading"></slot>
    <div class="source">${sourceButton(lab)}</div>
    ${history}
    <div class="row">
      ${
        examples.length
          ? commandMenu('Examples', [
              ...examples.map(
                (example) =>
                  /** @type {const} */ ([example.name, () => element.open(example.text, example)]),
              ),
              ['Make up data…', () => lab.configure('panels', { generator: true })],
            ])
          : nothing
      }
      <button aria-expanded=${paste} @click=${() => lab.configure('panels', { paste: !paste })}>Paste</button>
      <button class="primary" @click=${browse}>${icon('open')}Open file</button>
      <input type="file" hidden @change=${picked}>
      <slot name="actions"></slot>
    </div>
  </div>`;
}

/** @param {Element | undefined} box */
const focus = (box) => queueMicrotask(() => /** @type {HTMLElement | undefined} */ (box)?.focus());

/**
 * A place to paste, for phones and for those who would not think of pressing Ctrl+V.
 * @param {LeastwiseLab} element
 */
export function pastePanel(element) {
  const { lab } = element;
  if (!lab.settings('panels', { paste: false }).paste) return nothing;
  async function use() {
    await element.open(element.renderRoot.querySelector('textarea')?.value ?? '');
    if (!lab.refusal) lab.configure('panels', { paste: false });
  }
  return html`<div class="card stack">
    ${field('Copy cells from a spreadsheet and paste them here, or type a table', html`<textarea class="code" rows="6" wrap="off" spellcheck="false" ${ref(focus)}></textarea>`)}
    <div class="row"><button class="primary" @click=${use}>Use this data</button></div>
  </div>`;
}

/** @param {import('./state/lab.js').Lab} lab */
export const emptyState = (lab) =>
  !lab.shows('data')
    ? html`<p class="card empty hint">This lab has no data.</p>`
    : html`<div class="card empty">
    <p><b>Drop a table here</b></p>
    <p class="hint">CSV, text or Excel. It is read on this device, and sent nowhere.</p>
    ${lab.preset.formula ? html`<p class="hint">The model will be <span class="code">${lab.preset.formula}</span></p>` : nothing}
  </div>`;
