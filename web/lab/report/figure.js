// <leastwise-figure>: the figure for a report, with its wording, its limits and the ways to take it.
import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { live } from 'lit/directives/live.js';
import { sceneOf } from '../../charts/figure/figure.js';
import { pngOf } from '../../charts/figure/png.js';
import { textMeasure } from '../../charts/figure/scene.js';
import { svgOf, svgText } from '../../charts/figure/svg.js';
import exportStyles from '../export/export.css';
import { copyData, copyText } from '../export/save.js';
import { SavingPart, stemOf, textBox } from '../export/saving.js';
import { checkbox, field, inputOf, notice } from '../ui/controls.js';
import { numberBox } from '../ui/number-box.js';
import shared from '../ui/shared.css';
import { backRequest } from '../views/fit/read-back.js';
import { chooseStage } from '../views/fit/stages/index.js';
import { fitSettings } from '../views/fit/stages/settings.js';
import { workOutText } from '../views/fit/work-out.js';
import styles from './figure.css';
import { tableLatex } from './latex.js';
import { figureSettings, limited } from './settings.js';
import { figureOf } from './spec.js';
import { tableHtml, tableOf, tableText } from './table.js';

/** @import { Scene } from '../../charts/figure/scene.js' */
/** @import { Settings } from './settings.js' */

export class FigurePanel extends SavingPart {
  static styles = [shared, exportStyles, styles];
  #drawn = this.query('plotFigure');
  #extent = this.query('plotFit');

  /**
   * Where the page may not use the clipboard, text is shown to be copied by hand.
   * @param {Promise<boolean>} copying
   * @param {string} [text]
   */
  async #copy(copying, text) {
    const { say } = this.lab;
    if (await copying) return this.report(html`<p class="hint">${say('figure.copied')}</p>`);
    this.report(html`${notice('info', say(text ? 'figure.copy-by-hand' : 'figure.not-copied'))}
      ${text ? textBox(say('export.as-text'), text) : nothing}`);
  }

  /**
   * @param {() => Scene} scene
   * @param {import('../../engine/fit/report.js').Report} report
   */
  #ways(scene, report) {
    const { lab } = this;
    const { say } = lab;
    const stem = `${stemOf(lab.document.data?.source.name ?? '')}-figure`;
    const svg = async () => new Blob([svgText(scene())], { type: 'image/svg+xml' });
    const copyTable = () => {
      const table = tableOf(lab, report);
      const text = tableText(table);
      this.#copy(copyData({ 'text/html': tableHtml(table), 'text/plain': text }), text);
    };
    const copyLatex = () => {
      const text = tableLatex(tableOf(lab, report));
      this.#copy(copyText(text), text);
    };
    return html`<div class="row">
        <button class="primary" @click=${() => this.save(`${stem}.png`, () => pngOf(scene()))}>${say('figure.png')}</button>
        <button @click=${() => this.save(`${stem}.svg`, svg)}>${say('figure.svg')}</button>
        <button @click=${() => this.#copy(copyData({ 'image/png': pngOf(scene()) }))}>${say('figure.copy')}</button>
        <button @click=${copyTable}>${say('figure.copy-table')}</button>
        <button @click=${copyLatex}>${say('figure.copy-latex')}</button>
      </div>
      ${this.outcome()}`;
  }

  /**
   * @param {Settings} settings
   * @param {ReturnType<typeof figureOf>} made
   */
  #controls(settings, { figure, usual, refused }) {
    const { lab } = this;
    const { say } = lab;
    const { set } = settings;
    /** @param {keyof typeof usual} name */
    const words = (name) =>
      field(
        say(`figure.field.${name}`),
        html`<input type="text" .value=${live(settings[name])} placeholder=${usual[name]} maxlength="300"
          @input=${(/** @type {Event} */ event) => set({ [name]: inputOf(event).value })}>`,
      );
    /** @param {'xMin' | 'xMax' | 'yMin' | 'yMax'} name */
    const limit = (name) => {
      const label = say(`figure.field.${name}`);
      const value = Number.isNaN(settings[name]) ? undefined : settings[name];
      const enter = (/** @type {number} */ limit) => set({ [name]: limit });
      const placeholder = say('figure.automatic');
      return field(label, numberBox(lab, { label, value, enter, placeholder, optional: true }));
    };
    /** @param {'x' | 'y'} name */
    const axis = (name) => {
      const { kind = 'number', levels } = figure[name];
      const limits = kind === 'number' && !levels ? [limit(`${name}Min`), limit(`${name}Max`)] : [];
      return html`<div class="axis">${words(`${name}Label`)}${limits}</div>`;
    };
    const parts = /** @type {const} */ (['band', 'residuals', 'box']).map((name) =>
      checkbox(say(`figure.part.${name}`), settings[name], (shown) => set({ [name]: shown })),
    );
    return html`${words('title')}${axis('x')}${axis('y')}
      ${refused ? notice('warning', say('figure.bad-limits')) : nothing}
      <div class="row small parts">${parts}</div>`;
  }

  /**
   * The curve is traced between the limits, which may be only one, beside the data's own.
   * @param {Settings} settings
   */
  #ask({ band, xMin, xMax }) {
    const { lab } = this;
    const { robust, logX, logY } = fitSettings(lab);
    const isLimited = !Number.isNaN(xMin) || !Number.isNaN(xMax);
    const whole = isLimited ? this.#extent.ask(lab, { logX }) : undefined;
    const zoom = whole && limited(whole.range, xMin, xMax, whole.logX).range;
    const back = backRequest(lab, lab.fit.value);
    const workOut = workOutText(lab);
    const plane = chooseStage(lab, lab.fit.value).stage.name === 'plane';
    return this.#drawn.ask(lab, { plane, bands: band, robust, logX, logY, zoom, workOut, back });
  }

  render() {
    const { lab } = this;
    const settings = figureSettings(lab);
    const drawn = this.#ask(settings);
    const { failure } = this.#drawn;
    if (failure && !lab.fit.failure)
      return notice('warning', lab.say('fit.not-drawn', { reason: lab.say(failure) }));
    if (!drawn) return html`<div class="paper"></div>`;
    const made = figureOf(lab, drawn, settings);
    const scene = () => sceneOf(made.figure, lab.format, textMeasure());
    const shown = [
      drawn,
      JSON.stringify(settings),
      lab.table.value,
      lab.fit.value,
      fitSettings(lab).threshold,
    ];
    return html`<div class="stack">
      <div class="paper">${guard(shown, () => svgOf(scene()))}</div>
      ${lab.shows('export') && !failure ? [this.#ways(scene, drawn.report), this.#controls(settings, made)] : nothing}
    </div>`;
  }
}
