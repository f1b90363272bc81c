// The editors of the filter, of an added column and of a reference level, over the line that says
// which rows are in use. It shows nothing until there is a shaping, or one is asked for.
import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { entryOf } from '../../engine/document/shaping.js';
import { HEADER, withRenamed } from '../data/edit.js';
import { showInTable } from '../data/show.js';
import { Part } from '../state/part.js';
import { field, icon, inputOf, markedPlace, menu, menuField, notice } from '../ui/controls.js';
import shared from '../ui/shared.css';
import { editorOf, openEditor, setFilter, setReference } from './commands.js';
import { picking } from './picking.js';
import styles from './shaping.css';
import { status } from './status.js';

/** @import { Fault } from '../../engine/work/shaped.js' */

/** @typedef {{ name?: string, text?: string, fault?: Fault }} Draft What is typed, and not yet taken. */

export class ShapingPanel extends Part {
  static styles = [shared, styles];
  #facts = this.query('describeShaping');
  #clauses = this.query('describeClauses');
  #levels = this.query('listLevels');
  /** @type {Draft} */
  #draft = {};
  /** What the draft was typed over. */
  #subject = '';
  /** @type {string | undefined} */
  #shownEditor;

  /** @param {Draft} patch */
  #revise(patch) {
    this.#draft = { ...this.#draft, fault: undefined, ...patch };
    this.requestUpdate();
  }

  /** @param {string} typed */
  async #enterFilter(typed) {
    const { lab } = this;
    const { revision } = lab;
    const text = typed.trim();
    const { fault, spelled } = await lab
      .run('checkFilter', text)
      .result.catch((failure) => ({ fault: failure, spelled: text }));
    if (lab.revision !== revision) return;
    this.#revise({ text: fault ? spelled : undefined, fault });
    if (!fault) setFilter(lab, spelled);
  }

  /** @type {(typedName: string, typed: string, replaces?: string) => Promise<void>} */
  async #enterColumn(typedName, typed, replaces) {
    const { lab } = this;
    const { revision } = lab;
    const expression = typed.trim();
    const name = typedName.trim() || expression;
    const tried = await lab
      .run('withColumn', { name, expression, replaces })
      .result.catch((fault) => ({ fault, spelled: expression, shaping: undefined }));
    const { shaping, fault, spelled } = tried;
    const renamed =
      shaping && replaces && replaces !== name
        ? await withRenamed(lab, replaces, name, { shaping })
        : {};
    if (lab.revision !== revision) return;
    if (!shaping) return this.#revise({ text: spelled, fault });
    lab.change({ shaping, ...renamed });
    openEditor(lab);
    // The grid can go to the column only once the table has been described with it.
    await lab.run('describeTable', undefined).result.catch(() => {});
    if (lab.shows('table')) showInTable(lab, { position: HEADER, column: name });
  }

  /**
   * A box for an expression, and under it the fault of the last one entered.
   * @param {{ label: string, text: string, placeholder: string, enter(text: string): void }} box
   */
  #expressionBox({ label, text, placeholder, enter }) {
    const { say } = this.lab;
    const { fault } = this.#draft;
    const answers = (fault?.choices ?? []).map(
      (choice) => /** @type {const} */ ([say(choice), () => enter(String(choice.formula))]),
    );
    return html`<input type="text" class="code" aria-label=${label} placeholder=${placeholder} .value=${live(text)}
        aria-invalid=${Boolean(fault)} spellcheck="false" autocomplete="off" autocapitalize="off" autocorrect="off"
        @input=${(/** @type {Event} */ event) => this.#revise({ text: inputOf(event).value })}>
      ${fault ? notice('error', html`${markedPlace(text, fault.position)}${say(fault)}`, answers) : nothing}`;
  }

  /** A name that can be typed as it is, for an example. */
  get #exampleName() {
    const { fit, table } = this.lab;
    const numeric = [...(fit.value?.predictors ?? []), ...(table.value?.columns ?? [])];
    return (
      numeric.find(({ name, type }) => type === 'number' && /^\p{L}\w*$/u.test(name))?.name ?? 'x'
    );
  }

  /** @param {string} column */
  #filterEditor(column) {
    const { lab } = this;
    const { say } = lab;
    const text = this.#draft.text ?? lab.document.shaping.filter ?? '';
    const names = lab.table.value?.columns.map(({ name }) => name) ?? [];
    const options = ['', ...names].map(
      (name) => /** @type {const} */ ([name, name || say('reshape.pick')]),
    );
    const clauses = names.includes(column) ? this.#clauses.ask(lab, column) : undefined;
    const enter = this.#enterFilter.bind(this);
    const placeholder = say('reshape.example', { text: `${this.#exampleName} > 3` });
    return {
      title: say('reshape.filter'),
      submit: () => enter(text),
      body: html`${this.#expressionBox({ label: say('reshape.filter'), text, placeholder, enter })}
        ${this.#draft.text === undefined || this.#draft.fault ? nothing : html`<button class="primary">${say('reshape.apply')}</button>`}`,
      after: html`${menu(say('reshape.pick'), options, column, (name) => openEditor(lab, 'filter', name))}
        ${clauses?.name === column ? picking(lab, clauses) : html`<p class="hint">${say('reshape.filter-help')}</p>`}`,
    };
  }

  /** @param {string} column */
  #columnEditor(column) {
    const { say, document } = this.lab;
    const current = entryOf(document.shaping.columns, column);
    const replaces = current === undefined ? undefined : column;
    const { name = replaces ?? '', text = current ?? '' } = this.#draft;
    /** @param {string} text */
    const enter = (text) => this.#enterColumn(name, text, replaces);
    const placeholder = say('reshape.example', { text: `log(${this.#exampleName})` });
    const nameBox = html`<input type="text" .value=${live(name)} spellcheck="false" autocomplete="off" autocapitalize="off"
      @input=${(/** @type {Event} */ event) => this.#revise({ name: inputOf(event).value })}>`;
    return {
      title: say(replaces ? 'reshape.change-column' : 'reshape.add-column'),
      submit: () => enter(text),
      body: html`${field(say('reshape.name'), nameBox)}
        <div class="field"><span>${say('reshape.expression')}</span>
          ${this.#expressionBox({ label: say('reshape.expression'), text, placeholder, enter })}</div>
        <button class="primary">${say(replaces ? 'reshape.apply' : 'reshape.add')}</button>`,
      after: html`<p class="hint">${say('reshape.column-help', { name: this.#exampleName })}</p>`,
    };
  }

  /** @param {string} name */
  #referenceEditor(name) {
    const { lab } = this;
    const listed = this.#levels.ask(lab, name);
    const levels = listed?.name === name ? listed.levels : [];
    const chosen = entryOf(lab.document.shaping.categories, name) ?? '';
    const options = levels.map((level) => /** @type {const} */ ([level, level]));
    return {
      title: lab.say('reshape.reference'),
      submit: () => openEditor(lab),
      body: menuField(name, options, levels.includes(chosen) ? chosen : levels[0], (level) =>
        setReference(lab, name, level),
      ),
      after: html`<p class="hint">${lab.say('reshape.reference-help')}</p>`,
    };
  }

  #editor() {
    const { lab } = this;
    const { editor, column } = editorOf(lab);
    const { filter, columns } = lab.document.shaping;
    const subject = JSON.stringify(
      editor === 'filter' ? [editor, filter] : [editor, column, columns],
    );
    if (subject !== this.#subject) [this.#subject, this.#draft] = [subject, {}];
    if (!['filter', 'column', 'reference'].includes(editor)) return nothing;
    const { title, submit, body, after } =
      editor === 'filter'
        ? this.#filterEditor(column)
        : editor === 'column'
          ? this.#columnEditor(column)
          : this.#referenceEditor(column);
    /** @param {Event} event */
    const submitted = (event) => {
      event.preventDefault();
      submit();
    };
    /** @param {KeyboardEvent} event A sandboxed frame submits no form, so Enter is taken here. */
    const pressed = (event) =>
      event.key === 'Enter' && inputOf(event).matches('input') && submitted(event);
    /** @param {Event} event */
    const clicked = (event) => inputOf(event).matches('.primary') && submit();
    return html`<section class="editor stack" aria-label=${title}
        @keydown=${(/** @type {KeyboardEvent} */ { key }) => key === 'Escape' && openEditor(lab)}>
      <header><h2>${title}</h2>
        <button class="quiet" aria-label=${lab.say('reshape.close')} @click=${() => openEditor(lab)}>${icon('close')}</button>
      </header>
      <div class="stack" @keydown=${pressed} @click=${clicked}>${body}</div>${after}
    </section>`;
  }

  render() {
    const { lab } = this;
    const isShaped = Object.keys(lab.document.shaping).length > 0;
    return [this.#editor(), isShaped ? status(lab, this.#facts.ask(lab, undefined)) : nothing];
  }

  /** An editor takes the focus when the user opens it, though not when a link does. */
  updated() {
    const { editor } = editorOf(this.lab);
    this.hidden = this.renderRoot.querySelector('.editor, .notice') === null;
    if (editor && this.#shownEditor !== undefined && editor !== this.#shownEditor) {
      /** @type {HTMLElement | null} */ (
        this.renderRoot.querySelector('.editor :is(input, select)')
      )?.focus();
    }
    this.#shownEditor = editor;
  }
}
