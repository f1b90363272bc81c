// <leastwise-share>: the Share button, and its dialog with a live preview.
import { html, LitElement, nothing, unsafeCSS } from 'lit';
import { copyText, saveFile } from '../../lab/export/save.js';
import { checkbox, field, icon, inputOf, notice, tabs } from '../../lab/ui/controls.js';
import shared from '../../lab/ui/shared.css';
import { audienceAttributes, audienceForm, EVERYTHING } from './audience.js';
import styles from './dialog.css';
import { applyExercise, attributesOf, withoutData } from './exercise.js';
import { fragmentOf, MOST_BYTES } from './link.js';
import { frameOf, pageOf, SCRIPT_NAME, snippetOf } from './markup.js';

/** @import { Exercise } from './exercise.js' */

/** @typedef {Omit<Exercise, 'data'> & { data?: Blob }} Draft Its data is read only if it is small. */

const WAYS = [
  { name: 'link', label: 'Link' },
  { name: 'frame', label: 'Iframe' },
  { name: 'tag', label: 'Tag' },
  { name: 'file', label: 'File' },
];
// Some mail programs and course sites cut a longer address short.
const SAFE_LINK = 2000;
const LONGEST_INLINE = 500_000;

const labScript = () => document.getElementById('lab-script')?.textContent ?? '';

export class Share extends LitElement {
  static styles = [unsafeCSS(shared), unsafeCSS(styles)];

  #choices = {
    ...EVERYTHING,
    way: 'link',
    withData: false,
    withModel: false,
    address: location.href.replace(/[?#].*/, ''),
    src: '',
  };
  /** @type {Draft | undefined} The lab as it was when the dialog opened. */
  #whole;
  /** @type {{ text?: string, problem?: string }} */
  #output = {};
  #status = '';

  get #owner() {
    return /** @type {import('../../lab/element.js').LeastwiseLab} */ (this.parentElement);
  }

  get #dialog() {
    return /** @type {HTMLDialogElement} */ (this.renderRoot.querySelector('dialog'));
  }

  constructor() {
    super();
    // What happens in the preview must not reach the lab that this element stands in.
    for (const name of ['keydown', 'paste', 'leastwise-fit'])
      this.addEventListener(name, (event) => this.#dialog.open && event.stopPropagation());
  }

  async #open() {
    const { lab, examples } = this.#owner;
    const { document: state } = lab;
    try {
      const { text, options } = state.data
        ? await lab.run('sourceText', undefined).result
        : { text: undefined, options: {} };
      const attributes = attributesOf(state, options);
      const example = examples.find(
        (one) => one.text === state.data?.source.content && one.name === attributes.name,
      );
      this.#whole = {
        attributes,
        data: text,
        example: attributes.edits ? undefined : example?.name,
      };
    } catch (failure) {
      return lab.refuse('the data', /** @type {Error} */ (failure).message);
    }
    // Agreeing to share some data is not agreeing to share the next.
    this.#choose({ withData: false, withModel: false, src: '' });
    await this.updateComplete;
    this.#dialog.showModal();
  }

  #closed() {
    if (this.#dialog.open) return;
    this.#whole = undefined;
    this.#output = {};
    this.requestUpdate();
  }

  /** What is given away, by the way that is chosen. @returns {Draft} */
  get #exercise() {
    const { attributes: { view, ...own } = {}, data, example } = this.#whole ?? {};
    const { way, withData, withModel, src } = this.#choices;
    const attributes = { ...own, ...audienceAttributes(this.#choices, view) };
    if (way === 'tag' && src) return { attributes: { src, ...attributes } };
    if (way === 'tag' || way === 'file') return { attributes, data };
    if (example) {
      const { name, credit, ...rest } = /** @type {Exercise['attributes']} */ (attributes);
      return { attributes: rest, example };
    }
    if (withData) return { attributes, data };
    // Students who are given no data must be able to open some.
    const controls = [...new Set([...this.#choices.controls, 'data'])];
    const open = audienceAttributes({ ...this.#choices, controls }, view);
    return { attributes: withoutData({ ...own, ...open }, withModel) };
  }

  async #write() {
    const { way, address } = this.#choices;
    const draft = this.#exercise;
    if (way === 'file') return {};
    const fits = (draft.data?.size ?? 0) <= (way === 'tag' ? LONGEST_INLINE : MOST_BYTES);
    const exercise = fits && { ...draft, data: await draft.data?.text() };
    if (way === 'tag') {
      const problem =
        'This data is too large to stand in a tag. Put its file on your site and give its address.';
      return exercise ? { text: snippetOf(exercise) } : { problem };
    }
    if (!/^(https?|file):\/\/\S+$/.test(address))
      return { problem: 'The address of the lab must start with https:// and have no spaces.' };
    const fragment = exercise && (await fragmentOf(exercise));
    if (!fragment) return { problem: 'This data is too large for a link. Share it as a file.' };
    const link = address.replace(/#.*/, '') + fragment;
    return { text: way === 'link' ? link : frameOf(link, 'Regression lab') };
  }

  /** @param {Partial<Share['choices']>} patch */
  async #choose(patch) {
    const choices = { ...this.#choices, ...patch };
    this.#choices = choices;
    // The old text goes at once: it may hold data that has just been withdrawn.
    this.#output = {};
    this.#status = '';
    this.requestUpdate();
    const output = await this.#write();
    if (choices !== this.#choices) return;
    this.#output = output;
    this.requestUpdate();
  }

  get choices() {
    return this.#choices;
  }

  async #copy() {
    const copied = await copyText(this.#output.text ?? '');
    if (!copied) this.renderRoot.querySelector('textarea')?.select();
    this.#status = copied ? 'Copied.' : 'The text is selected. Press Ctrl+C to copy it.';
    this.requestUpdate();
  }

  async #download() {
    const title = this.#whole?.attributes.name?.replace(/\.\w{1,4}$/, '') || 'Lab';
    saveFile(`${title}.html`, await pageOf(this.#exercise, title, labScript()));
  }

  /**
   * @param {'address' | 'src'} key
   * @param {string} label
   */
  #addressField(key, label) {
    const typed = (/** @type {Event} */ event) =>
      this.#choose({ [key]: inputOf(event).value.trim() });
    return field(
      label,
      html`<input type="text" spellcheck="false" .value=${this.#choices[key]} @input=${typed}>`,
    );
  }

  #linkOptions() {
    const { withData, withModel, address } = this.#choices;
    const ownData = html`<div>
      <div class="row spread">
        ${checkbox('Include the data', withData, (withData) => this.#choose({ withData }))}
        ${withData ? nothing : checkbox('Include the formula, which names columns', withModel, (withModel) => this.#choose({ withModel }))}
      </div>
      <p class="hint">${withData ? 'Whoever has the link can read the whole file, and your edits.' : 'The link holds settings only. Students open an example, or data of their own.'}</p>
    </div>`;
    const local = /^file:|^https?:\/\/(localhost|127\.0\.0\.1)\b/.test(address);
    return html`${this.#whole?.example ? nothing : ownData}
      ${this.#addressField('address', 'Address of the lab')}
      ${local ? html`<p class="hint">That address works on this computer only. Put this page on your site and give its address there, or share a file.</p>` : nothing}`;
  }

  #way() {
    const { way } = this.#choices;
    if (way === 'file') {
      return html`<p>One HTML file with the lab, your data and these settings inside. It needs no network: mail it, or upload it to your course.</p>
        <div class="row"><button class="primary" @click=${this.#download}>Download HTML file</button></div>`;
    }
    const { text = '', problem } = this.#output;
    const noun = { link: 'link', frame: 'iframe' }[way] ?? 'tag';
    const script = html`<button @click=${() => saveFile(SCRIPT_NAME, `\ufeff${labScript()}`)}>Download the script</button>`;
    return html`${way === 'tag' ? this.#addressField('src', 'Address of the data (leave empty to put the data in the tag)') : this.#linkOptions()}
      ${problem ? notice('error', problem) : html`<textarea class="code small" readonly rows=${way === 'tag' ? 6 : 2} aria-label="The ${noun}" .value=${text}></textarea>`}
      ${way === 'link' && text.length > SAFE_LINK ? notice('info', `This link has ${text.length.toLocaleString('en')} characters, and some mail programs would cut it. A file is safer.`) : nothing}
      <div class="row">
        <button class="primary" ?disabled=${!text} @click=${this.#copy}>Copy ${noun}</button>
        ${way === 'tag' ? script : nothing}
        <span class="hint" role="status">${this.#status}</span>
      </div>`;
  }

  #content() {
    const view = this.#whole?.attributes.view ?? 'fit';
    const { data, example, attributes } = this.#exercise;
    // A lab keeps its data when it is given none, so a preview without data is another element.
    const preview =
      data || example || 'src' in attributes
        ? html`<leastwise-lab class="full"></leastwise-lab>`
        : html`<leastwise-lab .examples=${this.#owner.examples}></leastwise-lab>`;
    return html`<header class="row">
        <h2 id="title">Share this lab</h2>
        <button class="quiet" aria-label="Close" @click=${() => this.#dialog.close()}>${icon('close')}</button>
      </header>
      <div class="audience stack">${audienceForm(this.#choices, view, (patch) => this.#choose(patch))}</div>
      <div class="ways stack">
        ${tabs(WAYS, this.#choices.way, (way) => this.#choose({ way }), html`<div class="stack">${this.#way()}</div>`, 'Ways to share')}
      </div>
      <section class="preview" aria-label="Preview" tabindex="0"><h3>Preview</h3>${preview}</section>`;
  }

  render() {
    return html`<button @click=${this.#open}>Share</button>
      <dialog aria-labelledby="title" @close=${this.#closed}>${this.#whole ? this.#content() : nothing}</dialog>`;
  }

  updated() {
    const preview = this.renderRoot.querySelector('leastwise-lab');
    if (!preview) return;
    const data = preview.matches('.full') ? this.#whole?.data : undefined;
    const { name, credit } = (data && this.#whole?.attributes) || {};
    applyExercise(preview, {
      attributes: {
        ...(name && { name }),
        ...(credit && { credit }),
        ...this.#exercise.attributes,
      },
      data,
    });
  }
}
