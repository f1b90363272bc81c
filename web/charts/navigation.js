// Panning by drag, and zooming by pinch or by Ctrl with the wheel.

/** @typedef {{ x: number, y: number }} Pixel */

const DRAG_THRESHOLD = 5;
// Any narrower, and neighbouring pixels would be the same double.
const FINEST_SHARE = 1e-12;

/**
 * The range that a scale shows once pixel `from` has moved to `to`, and all has grown around it.
 * Undefined where doubles could not draw it.
 * @param {import('chart.js').Scale} scale
 * @param {number} from
 * @param {number} to
 * @param {number} growth
 * @returns {import('../engine/drawing/range.js').Range | undefined}
 */
export function movedRange(scale, from, to, growth) {
  const [min, max] = [0, 1].map((end) =>
    Number(scale.getValueForPixel(from + (scale.getPixelForDecimal(end) - to) / growth)),
  );
  const size = Math.abs(min) + Math.abs(max);
  return max - min > FINEST_SHARE * size && size < 1e300 ? [min, max] : undefined;
}

/** @param {Pixel[]} pointers */
function grip([a, b = a]) {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.hypot(a.x - b.x, a.y - b.y) || 1 };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {() => boolean} isFree whether the view may move now
 * @param {(from: Pixel, to: Pixel, growth: number) => void} moveView
 * @param {AbortSignal} signal ends the listening
 */
export function navigate(canvas, isFree, moveView, signal) {
  /** @type {Map<number, Pixel>} */
  const pointers = new Map();
  let dragging = false;
  /** @type {<Type extends keyof HTMLElementEventMap>(type: Type, listener: (event: HTMLElementEventMap[Type]) => void) => void} */
  const on = (type, listener) =>
    canvas.addEventListener(type, listener, { signal, passive: false });
  const pixelOf = (/** @type {MouseEvent} */ event) => ({ x: event.offsetX, y: event.offsetY });

  on('pointerdown', (event) => {
    dragging = false;
    if (event.button === 0) pointers.set(event.pointerId, pixelOf(event));
  });
  on('pointermove', (event) => {
    const last = pointers.get(event.pointerId);
    const now = pixelOf(event);
    if (!last || !event.buttons || !isFree()) return;
    dragging ||= Math.hypot(now.x - last.x, now.y - last.y) > DRAG_THRESHOLD;
    if (!dragging) return;
    canvas.setPointerCapture(event.pointerId);
    const before = grip([...pointers.values()]);
    const after = grip([...pointers.set(event.pointerId, now).values()]);
    moveView(before, after, after.span / before.span);
  });
  // This follows a lifted finger and a cancel too; a captured pointer does not leave.
  on('pointerleave', (event) => pointers.delete(event.pointerId));
  on('pointerup', (event) => pointers.delete(event.pointerId));
  // Two fingers pinch, where one may scroll the page.
  on('touchmove', (event) => pointers.size > 1 && isFree() && event.preventDefault());
  // The wheel alone belongs to the host page. A trackpad's pinch also arrives with ctrlKey.
  on('wheel', (event) => {
    if (!event.ctrlKey || !isFree()) return;
    event.preventDefault();
    const turned = Math.min(Math.max(event.deltaY, -20), 20);
    moveView(pixelOf(event), pixelOf(event), 1.01 ** -turned);
  });
}
