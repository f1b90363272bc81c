// Selecting, moving and adding points, and moving the view by keyboard.

import { hasPlace } from './spec.js';

/** @import { Chart } from 'chart.js' */
/** @import { ChartSpec } from './spec.js' */

/** @typedef {{ row: number, x: number, y: number }} Point */

/**
 * What a user may do on a chart; what is left out cannot be done.
 * @typedef {object} Actions
 * @property {(row: number | null) => void} [select]
 * @property {(row: number, to: { x?: number, y?: number }) => void} [move]
 * @property {() => void} [drop] A move has ended.
 * @property {(at: { x: number, y: number }) => void} [add]
 * @property {(at: { x: number, y: number }) => void} [pick] A click anywhere. The arrow keys move a
 *   cursor, or with `select` the selection, and Enter picks there.
 * @property {string} [help] Keys that the chart's owner handles.
 * @property {(row: number) => void} [exclude]
 * @property {(range: { from: number, to: number }) => void} [span] A drag along the x axis.
 * @property {() => void} [zoom] The chart's own `zoom` has changed.
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 8;
const DRAG_THRESHOLD = 4;

/**
 * The points that stand for rows.
 * @param {ChartSpec} spec
 * @returns {Point[]}
 */
export const pointsOf = (spec) =>
  spec.series
    .flatMap(({ rows = [], x, y }) => Array.from(rows, (row, i) => ({ row, x: x[i], y: y[i] })))
    .filter(({ x, y }) => hasPlace(x, spec.x) && hasPlace(y, spec.y));

/**
 * The value at a pixel, with no more digits than a pixel can tell.
 * @param {import('chart.js').Scale} scale
 * @param {number} pixel
 */
export function valueAt(scale, pixel) {
  const [from, to] = scale.isHorizontal() ? [scale.left, scale.right] : [scale.top, scale.bottom];
  const inside = Math.min(Math.max(pixel, from), to);
  const value = Number(scale.getValueForPixel(inside));
  const unit =
    10 ** Math.floor(Math.log10(Math.abs(Number(scale.getValueForPixel(inside + 1)) - value)));
  return Number((Math.round(value / unit) * unit).toPrecision(15));
}

/**
 * @param {import('chart.js').Scale} scale
 * @param {number} pixel
 * @param {number} [step] gives the nearest multiple of this on the axis
 */
function placeAt(scale, pixel, step) {
  const value = valueAt(scale, pixel);
  if (!step) return value;
  const [least, most] = [Math.ceil(scale.min / step), Math.floor(scale.max / step)];
  return step * Math.min(Math.max(Math.round(value / step), least), most);
}

export class Gestures {
  #host;
  #chart;
  /** @type {{ point: Point | undefined, x: number, y: number, moved: boolean } | undefined} */
  #press;
  /** @type {Point | undefined} Where the keys have taken a point, ahead of the chart. */
  #nudged;
  /** @type {{ x: number, y: number, near: Point | undefined } | undefined} A press that did not move. */
  #tap;

  /**
   * @param {import('./chart.js').ChartElement} host
   * @param {Chart} chart
   * @param {AbortSignal} signal ends the listening
   */
  constructor(host, chart, signal) {
    this.#host = host;
    this.#chart = chart;
    const { canvas } = chart;
    const options = { signal, passive: false };
    canvas.addEventListener('pointerdown', (event) => this.#down(event), options);
    canvas.addEventListener('pointermove', (event) => this.#move(event), options);
    canvas.addEventListener('pointerup', (event) => this.#up(event), options);
    canvas.addEventListener('click', (event) => this.#click(event), options);
    canvas.addEventListener('pointercancel', () => this.#release(), options);
    canvas.addEventListener('pointerleave', () => host.hover(undefined), options);
    canvas.addEventListener(
      'touchstart',
      (event) => this.holding && event.preventDefault(),
      options,
    );
    canvas.addEventListener(
      'dblclick',
      (event) => host.adding || this.#near(event) || this.#add(event.offsetX, event.offsetY),
      options,
    );
    const frame = /** @type {HTMLElement} */ (canvas.parentElement);
    frame.addEventListener(
      'keydown',
      (event) => this.#key(event) && event.preventDefault(),
      options,
    );
    frame.addEventListener('blur', () => Object.assign(host, { cursor: undefined }), options);
    frame.addEventListener('keyup', () => this.#nudged && this.#release(), options);
  }

  /** A point is in hand, so the axes must hold still. */
  get holding() {
    return Boolean(this.#press?.point ?? this.#nudged);
  }

  /** @param {{ x: number, y: number }} point */
  pixelOf(point) {
    const { x, y } = this.#chart.scales;
    return { x: x.getPixelForValue(point.x), y: y.getPixelForValue(point.y) };
  }

  /** @param {MouseEvent & { pointerType?: string }} event */
  #near({ offsetX, offsetY, pointerType }) {
    let [nearest, least] = [
      /** @type {Point | undefined} */ (undefined),
      pointerType === 'touch' ? 22 : 12,
    ];
    for (const point of this.#host.points) {
      const { x, y } = this.pixelOf(point);
      const distance = Math.hypot(x - offsetX, y - offsetY);
      if (distance < least) [nearest, least] = [point, distance];
    }
    return nearest;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button !== 0) return;
    const { actions, selected } = this.#host;
    const near = this.#near(event);
    // A finger moves only the point that it has selected; otherwise it may be scrolling the page.
    const grabs = actions.move && (event.pointerType !== 'touch' || near?.row === selected);
    this.#press = {
      point: grabs ? near : undefined,
      x: event.offsetX,
      y: event.offsetY,
      moved: false,
    };
    if (this.#press.point) this.#chart.canvas.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const host = this.#host;
    const press = event.buttons ? this.#press : undefined;
    host.hover(press ? undefined : this.#near(event));
    if (!press) return;
    const [dx, dy] = [event.offsetX - press.x, event.offsetY - press.y];
    press.moved ||= Math.hypot(dx, dy) > DRAG_THRESHOLD;
    if (!press.moved || !press.point) return;
    const { x, y } = this.#chart.scales;
    if (host.selected !== press.point.row) host.actions.select?.(press.point.row);
    host.actions.move?.(press.point.row, {
      x: valueAt(x, event.offsetX),
      y: valueAt(y, event.offsetY),
    });
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const { offsetX: x, offsetY: y } = event;
    this.#tap = this.#press?.moved === false ? { x, y, near: this.#near(event) } : undefined;
    this.#release();
  }

  /**
   * Only a click knows whether it is the second of two, which must not act again.
   * @param {MouseEvent} event
   */
  #click({ detail: count }) {
    const { adding, actions } = this.#host;
    const tap = this.#tap;
    this.#tap = undefined;
    if (!tap || count > 1) return;
    if (adding) this.#add(tap.x, tap.y);
    else actions.select?.(tap.near?.row ?? null);
    actions.pick?.(this.#placeAt(tap.x, tap.y));
  }

  #release() {
    const { holding } = this;
    this.#press = this.#nudged = undefined;
    if (!holding) return;
    this.#host.actions.drop?.();
    this.#host.draw();
  }

  /**
   * @param {number} left
   * @param {number} top
   */
  #add(left, top) {
    const { x, y } = this.#chart.scales;
    this.#host.actions.add?.({ x: valueAt(x, left), y: valueAt(y, top) });
  }

  /**
   * @param {number} left
   * @param {number} top
   */
  #placeAt(left, top) {
    const { x, y } = this.#chart.scales;
    const { spec } = this.#host;
    return { x: placeAt(x, left, spec?.x.step), y: placeAt(y, top, spec?.y.step) };
  }

  /** @param {[number, number]} direction */
  #moveCursor([dx, dy]) {
    const { cursor, spec } = this.#host;
    const { left, right, top, bottom } = this.#chart.chartArea;
    const { x: across = 0, y: up = 0 } = { x: spec?.x.step, y: spec?.y.step };
    const from = cursor ?? this.#placeAt((left + right) / 2, (top + bottom) / 2);
    const { x, y } = this.pixelOf({ x: from.x + dx * across, y: from.y - dy * up });
    const stride = (right - left) / 40;
    const to = this.#placeAt(x + (across ? 0 : dx * stride), y + (up ? 0 : dy * stride));
    this.#host.cursor = { x: dx ? to.x : from.x, y: dy ? to.y : from.y };
  }

  /**
   * @param {Point} point
   * @param {[number, number]} direction
   */
  #nudge(point, [dx, dy]) {
    const from = this.#nudged ?? point;
    const pixel = this.pixelOf(from);
    const { x, y } = this.#chart.scales;
    const to = dx
      ? { x: valueAt(x, pixel.x + dx * KEY_STEP) }
      : { y: valueAt(y, pixel.y + dy * KEY_STEP) };
    this.#nudged = { ...from, ...to };
    this.#host.actions.move?.(point.row, to);
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} whether the key was used
   */
  #key({ key, shiftKey, ctrlKey, metaKey, altKey }) {
    const host = this.#host;
    const chart = this.#chart;
    const { actions, selected } = host;
    const point = host.points.find(({ row }) => row === selected);
    const aimed = host.cursor ?? point;
    const arrow = ARROWS[key];
    const modified = ctrlKey || metaKey || altKey;
    if (arrow && modified && actions.zoom) {
      host.moveView({ x: 5 * KEY_STEP * arrow[0], y: 5 * KEY_STEP * arrow[1] }, { x: 0, y: 0 });
    } else if (modified) return false;
    else if (arrow && shiftKey && point && actions.move) this.#nudge(point, arrow);
    else if (arrow && actions.pick && !actions.select) this.#moveCursor(arrow);
    else if (key === 'Enter' && actions.pick && aimed) actions.pick({ x: aimed.x, y: aimed.y });
    else if (arrow?.[0] && actions.select && host.points.length > 0) {
      const ordered = host.points.toSorted((a, b) => a.x - b.x || a.y - b.y);
      const next = point ? ordered.indexOf(point) + arrow[0] : Math.min(arrow[0], 0);
      actions.select(ordered.at(next % ordered.length)?.row ?? null);
    } else if (/^(Delete|Backspace)$/.test(key) && point && actions.exclude)
      actions.exclude(point.row);
    else if (key === 'Enter' && actions.add) this.#add(chart.width / 2, chart.height / 2);
    else if (key === 'Escape' && point) actions.select?.(null);
    else if (/^[-+=]$/.test(key) && actions.zoom) host.zoomBy(key === '-' ? -1 : 1);
    else if (key === '0' && actions.zoom) host.resetView();
    else return false;
    return true;
  }
}
