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
  if (charts.length === 0) throw new Error('This view has no chart.');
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
    const fit = lab.fit.value;
    if (!fit || lab.fit.failure)
      return html`<p class="hint">There is something to take away once a model fits.</p>`;
    const inFit = /** @type {ParentNode} */ (this.getRootNode()).querySelector(
      'leastwise-fit-view',
    );
    const concealed = inFit && chooseStage(lab, fit).concealed;
    const stem = stemOf(lab.document.data?.source.name ?? '');
    const picture = () =>
      pictureOf(
        chartsIn(/** @type {ParentNode} */ (this.getRootNode())),
        inFit && !concealed ? fit.equation : undefined,
      );
    return html`<div class="stack">
      <div class="row">
        <button @click=${() => this.save(`${stem}-chart.png`, picture)}>Chart as PNG</button>
        ${
          concealed
            ? html`<p class="hint">The rest is here once you reveal the best line.</p>`
            : html`<button @click=${() => this.save(`${stem}-residuals.csv`, () => lab.run('exportRows', undefined).result)}>Predictions and residuals as CSV</button>
              <button @click=${() => this.save(`${stem}-model.json`, () => lab.run('exportModel', undefined).result)}>Model as JSON</button>
              ${this.predictButton(lab)}`
        }
      </div>
      ${this.outcome()} ${!concealed ? sameFit(this, this.#code, stem) : nothing}
    </div>`;
  }
}
