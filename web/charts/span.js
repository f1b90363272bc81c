// Choosing a range by a drag along the x axis, under the plot.
import { valueAt } from './gestures.js';

const SHORTEST_DRAG = 6;

/**
 * It listens before the canvas does, so that such a drag does not also pan the view.
 * @param {import('chart.js').Chart} chart
 * @param {() => import('./gestures.js').Actions} actions
 * @param {AbortSignal} signal ends the listening
 */
export function chooseSpan(chart, actions, signal) {
  const frame = /** @type {HTMLElement} */ (chart.canvas.parentElement);
  const shade = /** @type {HTMLElement} */ (frame.querySelector('.span'));
  /** @type {number | undefined} */
  let start;
  /** @type {<Type extends keyof HTMLElementEventMap>(type: Type, listener: (event: HTMLElementEventMap[Type]) => void) => void} */
  const on = (type, listener) => frame.addEventListener(type, listener, { signal, capture: true });
  /** @param {PointerEvent} event */
  const isOnAxis = (event) =>
    Boolean(actions().span) &&
    event.target === chart.canvas &&
    event.offsetY > chart.chartArea.bottom;
  /** @type {(event: PointerEvent) => number[]} */
  const ends = ({ offsetX }) =>
    [start ?? offsetX, offsetX]
      .map((pixel) => Math.min(Math.max(pixel, chart.chartArea.left), chart.chartArea.right))
      .sort((a, b) => a - b);
  function stop() {
    start = undefined;
    shade.hidden = true;
  }

  on('pointerdown', (event) => {
    if (event.button !== 0 || !isOnAxis(event)) return;
    event.stopPropagation();
    start = event.offsetX;
    chart.canvas.setPointerCapture(event.pointerId);
  });
  on('pointermove', (event) => {
    chart.canvas.style.cursor = start !== undefined || isOnAxis(event) ? 'ew-resize' : '';
    if (start === undefined) return;
    const [left, right] = ends(event);
    const { top, height } = chart.chartArea;
    const box = Object.entries({ left, top, width: right - left, height });
    for (const [side, pixels] of box) shade.style.setProperty(side, `${pixels}px`);
    shade.hidden = false;
  });
  on('pointerup', (event) => {
    const [left, right] = ends(event);
    if (start !== undefined && right - left >= SHORTEST_DRAG) {
      actions().span?.({ from: valueAt(chart.scales.x, left), to: valueAt(chart.scales.x, right) });
    }
    stop();
  });
  on('pointercancel', stop);
}
