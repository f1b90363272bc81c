// “Take it away”: the charts, the rows and the model as files, and the same fit as code.
import { html, nothing } from 'lit';
import shared from '../ui/shared.css';
import { chooseStage } from '../views/fit/stages/index.js';
import styles from './export.css';
import { sameFit } from './same-fit.js';
import { SavingPart, stemOf } from './saving.js';

/** @import { ChartElement } from '../../charts/chart.js' */

// A chart's picture is twice its size on the screen, and has a margin.
const SPREAD = 2.2;

/**
 * @param {ParentNode} root
 * @returns {ChartElement[]} those that are showing, through all shadow roots
 */
const chartsIn = (root) =>
  [...root.querySelectorAll('*')].flatMap((element) => {
    if (element.localName === 'leastwise-chart')
      return element.clientWidth ? [/** @type {ChartElement} */ (element)] : [];
    return element.shadowRoot && element.localName !== 'leastwise-saved-model'
      ? chartsIn(element.shadowRoot)
      : [];
  });

/**
 * Several charts stand in one picture as they do on the screen.
 * @param {ChartElement[]} charts
 * @param {string | undefined} title for one that is alone
 */
async function pictureOf(charts, title) {
  if (charts.length === 0) throw { id: 'export.no-chart' };
  if (charts.length === 1) return charts[0].toBlob({ title });
  const images = await Promise.all(
    charts.map(async (chart) => createImageBitmap(await chart.toBlob())),
  );
  const boxes = charts.map((chart) => chart.getBoundingClientRect());
  const [[lefts, width], [tops, height]] = /** @type {const} */ ([
    ['x', 'width'],
    ['y', 'height'],
  ]).map(([side, size]) => {
    const first = Math.min(...boxes.map((box) => box[side]));
    const starts = boxes.map((box) => Math.round(SPREAD * (box[side] - first)));
    return /** @type {const} */ ([
      starts,
      Math.max(...starts.map((start, i) => start + images[i][size])),
    ]);
  });
  const canvas = new OffscreenCanvas(width, height);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext('2d'));
  // A corner of a picture is its background.
  context.drawImage(images[0], 0, 0, 1, 1, 0, 0, canvas.width, canvas.height);
  for (const [i, image] of images.entries()) context.drawImage(image, lefts[i], tops[i]);
  return canvas.convertToBlob();
}

export class ExportPanel extends SavingPart {
  static styles = [shared, styles];
  #code = this.query('writeCode');

  render() {
    const { lab } = this;
    const { say } = lab;
    const fit = lab.fit.value;
    if (!fit || lab.fit.failure) return html`<p class="hint">${say('export.nothing')}</p>`;
    const root = /** @type {ParentNode} */ (this.getRootNode());
    const inFit = root.querySelector('leastwise-fit-view');
    const concealed = inFit && chooseStage(lab, fit).concealed;
    const { robust } = lab.settings('fit', { robust: false });
    const stem = stemOf(lab.document.data?.source.name ?? '');
    const picture = () => pictureOf(chartsIn(root), inFit && !concealed ? fit.equation : undefined);
    const rows = () => lab.run('exportRows', undefined).result;
    const model = () => lab.run('exportModel', undefined).result;
    return html`<div class="stack">
      <div class="row">
        <button @click=${() => this.save(`${stem}-chart.png`, picture)}>${say('export.chart')}</button>
        ${
          concealed
            ? html`<p class="hint">${say('export.concealed')}</p>`
            : html`<button @click=${() => this.save(`${stem}-residuals.csv`, rows)}>${say('export.residuals')}</button>
              <button @click=${() => this.save(`${stem}-model.json`, model)}>${say('export.model')}</button>
              ${this.predictButton({ robust })}`
        }
      </div>
      ${this.outcome()} ${concealed ? nothing : sameFit(this, this.#code, stem)}
    </div>`;
  }
}
