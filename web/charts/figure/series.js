// A chart's series on paper. Shapes and dashes tell groups apart, so colour is never needed.
import { hasPlace } from '../spec.js';
import { SHAPES } from '../theme.js';
import { INK, PAPER, polyline, short } from './scene.js';

/** @import { Series } from '../spec.js' */
/** @import { Panel } from './panel.js' */
/** @import { Box, Shape } from './scene.js' */

/** @type {Record<string, { ink: string, dash?: number[] }>} By the name of the colour on the screen. */
const PENS = {
  accent: { ink: '#1f4e9c' },
  muted: { ink: '#666' },
  faint: { ink: '#ccc' },
  'series-0': { ink: '#005a8f' },
  'series-1': { ink: '#b84f00', dash: [6, 2.5] },
  'series-2': { ink: '#007050', dash: [1.5, 2] },
  'series-3': { ink: '#9c3f80', dash: [6, 2, 1.5, 2] },
  'series-4': { ink: '#7a6000', dash: [11, 3] },
  'series-5': { ink: '#333', dash: [3, 3] },
};
const BAND_OPACITY = 0.2;
/** Points that are smaller than this on the screen are a crowd, whose bars have no caps. */
const CROWDED_SIZE = 4;
/** SVG viewers fail on coordinates far beyond the page. */
const FAR = 1e5;

/** @type {Record<(typeof SHAPES)[number], [corners: number, turn: number, size: number]>} */
const POLYGONS = {
  circle: [0, 0, 1],
  triangle: [3, 0, 1.4],
  rect: [4, 0.5, 1.3],
  rectRot: [4, 0, 1.35],
  star: [3, 0.5, 1.4],
};

/** @type {(shape: number, x: number, y: number, radius: number) => string} */
function marker(shape, x, y, radius) {
  const [corners, turn, size] = POLYGONS[SHAPES[shape % SHAPES.length]];
  const half = (/** @type {number} */ side) => `a${radius} ${radius} 0 1 0 ${2 * side * radius} 0`;
  if (!corners) return `M${short(x - radius)} ${short(y)}${half(1)}${half(-1)}Z`;
  const angles = Array.from({ length: corners }, (_, i) => (2 * Math.PI * (i + turn)) / corners);
  const reach = size * radius;
  return `${polyline(angles.map((at) => [x + reach * Math.sin(at), y - reach * Math.cos(at)]))}Z`;
}

/**
 * The unbroken stretches of a line, each as its corners on the page.
 * @param {Panel} panel
 * @param {ArrayLike<number>} xs
 * @param {ArrayLike<number>[]} heights a corner has a y for each
 */
function stretches(panel, xs, ...heights) {
  /** @type {number[][][]} */
  const found = [[]];
  for (let i = 0; i < xs.length; i++) {
    const corner = [panel.x(xs[i]), ...heights.map((ys) => panel.y(ys[i]))];
    if (corner.some(Number.isNaN)) found.push([]);
    else found[found.length - 1].push(corner.map((at) => Math.max(-FAR, Math.min(FAR, at))));
  }
  return found.filter((corners) => corners.length > 1);
}

/** @type {(x1: number, y1: number, x2: number, y2: number, margin?: number) => Box} */
const around = (x1, y1, x2, y2, margin = 0) => ({
  left: Math.min(x1, x2) - margin,
  right: Math.max(x1, x2) + margin,
  top: Math.min(y1, y2) - margin,
  bottom: Math.max(y1, y2) + margin,
});

/**
 * @param {Series} series
 * @param {Panel} panel
 */
function drawPoints(
  { x: xs, y: ys, errors, errorsX, shape = 0, hollow, colour, size = 5, opacity = 1 },
  panel,
) {
  const { x, y, box, axes } = panel;
  const [radius, cap] = size < CROWDED_SIZE ? [1.3, 0] : [2.2, 2];
  const ink = PENS[colour]?.ink ?? INK;
  let [dots, bars] = ['', ''];
  /** @type {Box[]} */
  const covered = [];
  for (let i = 0; i < xs.length; i++) {
    if (!hasPlace(xs[i], axes.x) || !hasPlace(ys[i], axes.y)) continue;
    const [across, down] = [x(xs[i]), y(ys[i])];
    if (across < box.left || across > box.right || down < box.top || down > box.bottom) continue;
    dots += marker(shape, across, down, radius);
    covered.push(around(across, down, across, down, radius));
    /** @type {(place: Panel['x'], value: number, error: number) => number[]} */
    const ends = (place, value, error) =>
      [value - error, value + error].map((end) => short(Math.max(-FAR, Math.min(FAR, place(end)))));
    if (errors && errors[i] > 0) {
      const [low, high] = ends(y, ys[i], errors[i]);
      const caps = [low, high].map((end) => `M${short(across - cap)} ${end}h${2 * cap}`);
      bars += `M${short(across)} ${low}V${high}${cap ? caps.join('') : ''}`;
      covered.push(around(across, low, across, high, cap));
    }
    if (errorsX && errorsX[i] > 0) {
      const [low, high] = ends(x, xs[i], errorsX[i]);
      const caps = [low, high].map((end) => `M${end} ${short(down - cap)}v${2 * cap}`);
      bars += `M${low} ${short(down)}H${high}${cap ? caps.join('') : ''}`;
      covered.push(around(low, down, high, down, cap));
    }
  }
  // Points that are only a little transparent on the screen are solid on paper.
  const faint = opacity < 0.5 ? opacity : undefined;
  const shapes = [
    { path: bars, stroke: ink, width: cap ? 0.7 : 0.35, clip: box, opacity: faint },
    {
      path: dots,
      stroke: ink,
      fill: hollow ? PAPER : ink,
      width: hollow ? 0.7 : 0.2,
      opacity: faint,
    },
  ];
  return { shapes, covered };
}

/**
 * @param {Series} series
 * @param {Panel} panel
 */
function drawLine({ x, y, colour, dashed }, panel) {
  const { ink = INK, dash } = PENS[colour] ?? {};
  const lines = stretches(panel, x, y);
  const look = dashed ? { width: 0.6, dash: [2, 2] } : { width: 1.2, dash };
  return {
    shapes: [{ path: lines.map(polyline).join(''), stroke: ink, ...look, clip: panel.box }],
    covered: lines.flatMap((line) =>
      line.slice(1).map(([x2, y2], i) => around(line[i][0], line[i][1], x2, y2)),
    ),
  };
}

/**
 * @param {Series} series
 * @param {Panel} panel
 */
function drawBand({ x, y, upper = [], colour }, panel) {
  const bands = stretches(panel, x, y, upper);
  const outlines = bands.map(
    (band) => `${polyline([...band, ...band.map(([at, , top]) => [at, top]).reverse()])}Z`,
  );
  const fill = PENS[colour]?.ink ?? INK;
  return {
    shapes: [{ path: outlines.join(''), fill, opacity: BAND_OPACITY, clip: panel.box }],
    covered: bands.flat().map(([at, low, high]) => around(at, low, at, high)),
  };
}

const DRAWERS = { band: drawBand, line: drawLine, points: drawPoints };

/**
 * Bands lie beneath lines, and lines beneath points. `covered` is where there is ink.
 * @param {Series[]} series
 * @param {Panel} panel
 * @returns {{ shapes: Shape[], covered: Box[] }}
 */
export function drawSeries(series, panel) {
  const drawn = Object.entries(DRAWERS).flatMap(([name, draw]) =>
    series.filter(({ mark }) => mark === name).map((one) => draw(one, panel)),
  );
  return {
    shapes: drawn
      .flatMap(({ shapes }) => /** @type {Shape[]} */ (shapes))
      .filter(({ path }) => path),
    covered: drawn.flatMap(({ covered }) => covered),
  };
}
