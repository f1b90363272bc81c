// <leastwise-chart>: draws a ChartSpec, with its legend, its summary and its numbers as a table.
import {
  Chart,
  LinearScale,
  LineElement,
  LogarithmicScale,
  PointElement,
  ScatterController,
} from 'chart.js';
import { html, LitElement, nothing } from 'lit';
import { scaleOptions } from './axes.js';
import styles from './chart.css';
import { equalAxes } from './equal-axes.js';
import { Gestures, pointsOf } from './gestures.js';
import { paintBeneath, paintMarkers } from './layers.js';
import { movedRange, navigate } from './navigation.js';
import { keyHelp, legend, numbersTable, textOn } from './parts.js';
import { pictureOf } from './picture.js';
import { chooseSpan } from './span.js';
import { datasetOf } from './spec.js';
import { Theme } from './theme.js';

/** @import { Actions, Point } from './gestures.js' */
/** @import { Range } from '../engine/drawing/range.js' */

/**
 * A zoom holds for as long as this stays the same.
 * @param {import('./spec.js').ChartSpec} spec
 */
const identity = ({ x, y }) => JSON.stringify([x.label, !x.log, y.label, !y.log]);

export class ChartElement extends LitElement {
  static styles = styles;
  static properties = {
    spec: { attribute: false },
    actions: { attribute: false, hasChanged: () => false },
    selected: { attribute: false },
    adding: { type: Boolean, reflect: true },
    bare: { type: Boolean },
    height: {},
    cursor: { state: true },
  };

  /** @type {Point[]} */
  points = [];
  /** @type {Chart<any> | undefined} */
  chart;
  /** @type {Gestures | undefined} */
  #gestures;
  /** @type {AbortController | undefined} */
  #listening;
  /** @type {Theme | undefined} */
  #theme;
  /** @type {{ x: Range, y: Range } | undefined} Where the user has zoomed or panned to. */
  #view;
  /** @type {Point | undefined} */
  #hovered;
  #showsNumbers = false;
  /** @type {{ axes?: string, logs?: string, looks?: string, series?: import('./spec.js').Series[] }} What Chart.js holds. */
  #drawn = {};

  constructor() {
    super();
    /** @type {import('./formats.js').Words} Set by the parent's template. */
    this.words = /** @type {any} */ (undefined);
    /** @type {import('./spec.js').ChartSpec | undefined} A new object draws the chart again. */
    this.spec = undefined;
    /** @type {Actions} */
    this.actions = {};
    /** @type {number | null} */
    this.selected = null;
    /** A click adds a point. */
    this.adding = false;
    /** Leaves out the row of tools. Numbers then shows only under the pointer or with the focus. */
    this.bare = false;
    /** A CSS length, in place of `--chart-height`. */
    this.height = '';
    /** @type {{ x: number, y: number } | undefined} Where the arrow keys have come to. */
    this.cursor = undefined;
  }

  connectedCallback() {
    super.connectedCallback();
    this.requestUpdate();
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#listening?.abort();
    this.chart?.destroy();
    this.chart = this.#theme = undefined;
    this.#drawn = {};
  }

  /** @param {Map<string, any>} changed */
  willUpdate(changed) {
    if (!changed.has('spec') || !this.spec) return;
    this.points = pointsOf(this.spec);
    this.#hovered = undefined;
    const before = changed.get('spec');
    if (!before || identity(before) !== identity(this.spec)) this.#setView(undefined);
  }

  /** @param {Map<string, unknown>} changed */
  updated(changed) {
    if (changed.has('spec') || !this.chart) this.draw();
    else if (changed.has('selected') || changed.has('cursor')) this.repaint();
  }

  /** Where the user has zoomed or panned to, if anywhere. */
  get zoom() {
    return this.#view;
  }

  /** Paints the underlay and overlay again, with no layout: the cheapest frame of an animation. */
  repaint() {
    this.chart?.draw();
  }

  /**
   * The chart as a PNG, with its background and legend.
   * @param {{ title?: string }} [options]
   */
  async toBlob({ title = '' } = {}) {
    await this.updateComplete;
    const { chart, spec } = this;
    if (!chart || !spec || !this.#theme) throw new Error(this.words.say('chart.not-drawn'));
    return pictureOf(chart, spec, this.#theme, title);
  }

  /** @param {string} selector */
  #find(selector) {
    return /** @type {HTMLElement} */ (this.renderRoot.querySelector(selector));
  }

  draw() {
    const { spec } = this;
    if (!spec || !this.isConnected) return;
    this.#theme ??= new Theme(this.#find('.probe'));
    const theme = this.#theme;
    const ranges = (this.#gestures?.holding && this.#shown()) || this.#view;
    const shown = { x: ranges?.x ?? spec.x.range, y: ranges?.y ?? spec.y.range };
    const scales = {
      x: scaleOptions(spec.x, shown.x, theme, this.words.format),
      y: scaleOptions(spec.y, shown.y, theme, this.words.format),
    };
    const before = this.#drawn;
    const axes = JSON.stringify([
      { ...spec.x, range: shown.x },
      { ...spec.y, range: shown.y },
      spec.equal,
    ]);
    const logs = JSON.stringify([spec.x.log, spec.y.log]);
    const held = this.chart?.data.datasets ?? [];
    /** @param {import('./spec.js').Series} series @param {number} index */
    const isHeld = (series, index) => logs === before.logs && series === before.series?.[index];
    const datasets = spec.series.map((series, index) => {
      if (isHeld(series, index)) return held[index];
      const dataset = datasetOf(series, index, theme, spec);
      // Chart.js keeps the elements of a dataset that it knows, and builds those of a new one.
      const alike = String(Object.keys(held[index] ?? {})) === String(Object.keys(dataset));
      return alike ? Object.assign(held[index], dataset) : dataset;
    });
    const looks = JSON.stringify(datasets.map((dataset) => ({ ...dataset, data: 0 })));
    this.#drawn = { axes, logs, looks, series: spec.series };
    if (!this.chart) return this.#create(scales, datasets);
    const { x, y } = this.chart.scales;
    const still =
      axes === before.axes &&
      (spec.equal || String([x.min, x.max, y.min, y.max]) === `${shown.x},${shown.y}`);
    if (still && looks === before.looks && datasets.every((one, index) => one === held[index])) {
      // Only points have moved. A whole update would spend most of its time laying out the axes.
      for (const [index, series] of spec.series.entries()) {
        if (isHeld(series, index)) continue;
        const { controller } = this.chart.getDatasetMeta(index);
        controller.buildOrUpdateElements();
        controller.update('none');
      }
      return this.repaint();
    }
    if (!still) this.chart.options.scales = scales;
    this.chart.data.datasets = datasets;
    this.chart.update();
  }

  /**
   * @param {object} scales
   * @param {import('chart.js').ChartDataset<'scatter'>[]} datasets
   */
  #create(scales, datasets) {
    Chart.register(LinearScale, LineElement, LogarithmicScale, PointElement, ScatterController);
    this.chart = new Chart(/** @type {HTMLCanvasElement} */ (this.#find('canvas')), {
      type: 'scatter',
      data: { datasets },
      options: {
        scales,
        animation: false,
        maintainAspectRatio: false,
        events: [],
        layout: { padding: { top: 4, right: 8 } },
      },
      plugins: [
        equalAxes(() => this.spec?.equal),
        {
          id: 'layers',
          beforeDatasetsDraw: (chart) => {
            this.#paint(chart, (canvas) => this.spec && paintBeneath(this.spec, canvas));
            this.#paint(chart, this.spec?.underlay);
          },
          afterDatasetsDraw: (chart) => {
            this.#paint(chart, (canvas) => paintMarkers(this.spec?.markers ?? [], canvas));
            this.#paint(chart, this.spec?.overlay);
            this.#paint(chart, (canvas) => this.#ringSelected(canvas));
          },
        },
      ],
    });
    this.#listening = new AbortController();
    this.#gestures = new Gestures(this, this.chart, this.#listening.signal);
    chooseSpan(this.chart, () => this.actions, this.#listening.signal);
    const isFree = () => Boolean(this.actions.zoom) && !this.#gestures?.holding;
    navigate(this.chart.canvas, isFree, this.moveView.bind(this), this.#listening.signal);
  }

  /**
   * @param {Chart<any>} chart
   * @param {import('./spec.js').ChartSpec['underlay']} layer
   */
  #paint({ ctx: context, chartArea, scales }, layer) {
    if (!layer || !this.#theme) return;
    context.save();
    context.beginPath();
    context.rect(chartArea.left, chartArea.top, chartArea.width, chartArea.height);
    context.clip();
    context.beginPath();
    // On a logarithmic axis, 0 and below lie beyond the low end.
    const [x, y] = [scales.x, scales.y].map(
      (scale) => (/** @type {number} */ value) =>
        scale.getPixelForValue(value <= 0 && scale.type !== 'linear' ? scale.min / 1e9 : value),
    );
    layer({ context, x, y, theme: this.#theme, format: this.words.format, area: chartArea });
    context.restore();
  }

  /** @param {import('./spec.js').Canvas} canvas */
  #ringSelected({ context, x, y, theme }) {
    const point = this.cursor ?? this.points.find(({ row }) => row === this.selected);
    if (!point) return;
    context.arc(x(point.x), y(point.y), 11, 0, 2 * Math.PI);
    context.strokeStyle = theme.colour('text');
    context.lineWidth = 2;
    context.stroke();
  }

  /** @returns {{ x: Range, y: Range } | undefined} */
  #shown() {
    const { x, y } = this.chart?.scales ?? {};
    return x && y && { x: [x.min, x.max], y: [y.min, y.max] };
  }

  /** @param {{ x: Range, y: Range } | undefined} view */
  #setView(view) {
    if (view === this.#view) return;
    this.#view = view;
    this.actions.zoom?.();
    this.requestUpdate();
  }

  /**
   * Takes what is at one pixel to another, and enlarges the chart around it.
   * @param {import('./navigation.js').Pixel} from
   * @param {import('./navigation.js').Pixel} to
   */
  moveView(from, to, growth = 1) {
    const { scales } = /** @type {Chart} */ (this.chart);
    const x = movedRange(scales.x, from.x, to.x, growth);
    const y = movedRange(scales.y, from.y, to.y, growth);
    if (!x || !y) return;
    this.#setView({ x, y });
    this.draw();
  }

  resetView() {
    this.#setView(undefined);
    this.draw();
  }

  /** @param {1 | -1} direction */
  zoomBy(direction) {
    const { left, right, top, bottom } = /** @type {Chart} */ (this.chart).chartArea;
    const middle = { x: (left + right) / 2, y: (top + bottom) / 2 };
    this.moveView(middle, middle, (4 / 3) ** direction);
  }

  /** @param {Point | undefined} point */
  hover(point) {
    if (point === this.#hovered) return;
    this.#hovered = point;
    this.requestUpdate();
  }

  #recolour() {
    this.#theme = undefined;
    this.#drawn = {};
    this.draw();
  }

  #toggleNumbers() {
    this.#showsNumbers = !this.#showsNumbers;
    this.requestUpdate();
  }

  /** @param {import('./spec.js').ChartSpec} spec */
  #tip({ x, y }) {
    const point = this.#hovered ?? this.cursor;
    const pixel = point && this.#gestures?.pixelOf(point);
    if (!point || !pixel) return nothing;
    const { format } = this.words;
    const side = Math.round((100 * pixel.x) / this.clientWidth);
    return html`<div class="tip" .style=${`left:${pixel.x}px;top:${pixel.y}px;--side:-${side}%`}>
      ${format.list([textOn(format, x, point.x), textOn(format, y, point.y)])}
    </div>`;
  }

  render() {
    const { spec, actions, words } = this;
    if (!spec) return nothing;
    const { say } = words;
    const help = keyHelp(words, actions);
    return html`
      ${legend(words, spec)}
      <div class="frame ${this.#hovered || actions.pick ? 'over' : ''}" .style=${this.height && `height:${this.height}`} role=${help ? 'application' : 'img'}
        tabindex=${help ? 0 : nothing} aria-label=${spec.summary} aria-describedby="keys">
        <canvas aria-hidden="true"></canvas><div class="span" hidden></div><div aria-live=${this.cursor ? 'polite' : 'off'}>${this.#tip(spec)}</div>
        <p id="keys">${help}</p>
      </div>
      <div class="tools ${this.bare ? 'bare' : ''}">
        <slot ?hidden=${this.bare}></slot>
        <span class="own ${this.#showsNumbers || this.#view ? 'open' : ''}">
          ${this.#view ? html`<button @click=${this.resetView}>${say('chart.reset-zoom')}</button>` : nothing}
          ${
            actions.zoom && !this.bare
              ? html`<button aria-label=${say('chart.zoom-out')} title=${say('chart.zoom-out')} @click=${() => this.zoomBy(-1)}>−</button>
                <button aria-label=${say('chart.zoom-in')} title=${say('chart.zoom-in-help')} @click=${() => this.zoomBy(1)}>+</button>`
              : nothing
          }
          <button aria-expanded=${this.#showsNumbers} @click=${this.#toggleNumbers}>${say('chart.numbers')}</button>
        </span>
      </div>
      ${this.#showsNumbers ? numbersTable(words, spec) : nothing}
      <i class="probe"></i><i class="watch" @transitionend=${this.#recolour}></i>
    `;
  }
}
