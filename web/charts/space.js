// Points and surfaces in three dimensions, painted from back to front inside a box with axes.
import { drawPoint } from 'chart.js/helpers';
import { namedTicks } from './axes.js';
import { SHAPES } from './theme.js';

/** @import { Axis } from './axes.js' */
/** @import { Canvas } from './spec.js' */

/**
 * @typedef {object} Scene
 * @property {Axis[]} axes Two on the floor, then the upright one.
 * @property {{ at: number[], fitted: number, row: number, shape: number, colour: string, hollow: boolean }[]} points
 * @property {{ colour: string, corners: number[][], rim: number[] }[]} tiles The surfaces, as
 *   quadrilaterals, each with those of its sides that are its surface's edge.
 */

/** @typedef {{ turn: number, tilt: number }} Camera In degrees. */
/** @typedef {{ x: number, y: number, depth: number, scale: number }} Pixel */

// The box reaches from −1 to 1 on each axis.
const EYE_DISTANCE = 8;

/**
 * From the box to the canvas, in perspective, as large as leaves room for the labels.
 * @param {Camera} camera
 * @param {Canvas} canvas
 * @returns {(place: number[]) => Pixel}
 */
function projection({ turn, tilt }, { area, theme }) {
  const [[sinTurn, cosTurn], [sinTilt, cosTilt]] = [turn, tilt].map((degrees) =>
    [Math.sin, Math.cos].map((part) => part((degrees * Math.PI) / 180)),
  );
  const em = theme.font.size;
  // It is lower than it is wide, as far as suits the canvas.
  const height = Math.min(Math.max((1.15 * area.height) / area.width, 0.55), 1);
  const halfHeight = 1.5 * sinTilt + 1.04 * height * cosTilt;
  const size = Math.min((area.width - 5 * em) / 3, (area.height - 2.5 * em) / (2 * halfHeight));
  const middle = area.top + area.height / 2 - em - 0.28 * size * sinTilt * cosTilt;
  return ([a, b, c]) => {
    const away = a * sinTurn + b * cosTurn;
    const depth = away * cosTilt - height * c * sinTilt;
    const scale = EYE_DISTANCE / (EYE_DISTANCE + depth);
    return {
      x: area.left + area.width / 2 + 1.3 * em + size * scale * (a * cosTurn - b * sinTurn),
      y: middle - size * scale * (away * sinTilt + height * c * cosTilt),
      depth,
      scale,
    };
  };
}

/**
 * @param {number} value
 * @param {Axis} axis
 */
const inBox = (value, { range: [min, max] }) => (2 * (value - min)) / (max - min) - 1;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Pixel[]} pixels
 */
function trace(context, pixels) {
  context.beginPath();
  for (const { x, y } of pixels) context.lineTo(x, y);
  context.closePath();
}

/**
 * The floor and the two far walls, and along the near edges the ticks and titles.
 * @param {Axis[]} axes
 * @param {ReturnType<typeof projection>} project
 * @param {Canvas} canvas
 */
function paintBox(axes, project, { context, theme, format, area }) {
  const { size: em, family } = theme.font;
  /** @type {number[]} The side of each axis on which its wall stands. */
  const far = [
    [1, 0, 0],
    [0, 1, 0],
  ].map((place) => (project(place).depth > project([0, 0, 0]).depth ? 1 : -1));
  far.push(-1);
  for (const wall of [0, 1, 2]) {
    const corners = [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ];
    trace(
      context,
      corners.map((corner) => project(corner.toSpliced(wall, 0, far[wall]))),
    );
    context.fillStyle = theme.colour('grid', [0.25, 0.45, 0.8][wall]);
    context.strokeStyle = theme.colour('line');
    context.fill();
    context.stroke();
  }
  const sides = [
    [far[0], -far[1], 0],
    [-far[0], far[1], 0],
  ];
  const leftmost = sides[project(sides[0]).x < project(sides[1]).x ? 0 : 1];
  const edges = [[0, -far[1], -1], [-far[0], 0, -1], leftmost];
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  for (const [index, axis] of axes.entries()) {
    const onEdge = (/** @type {number} */ place) => project(edges[index].with(index, place));
    const [from, middle, to] = [-1, 0, 1].map(onEdge);
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    // An axis that points at the eye has no room for text.
    const legible = length > Math.min(area.width, area.height) / 6;
    // Text runs along the edge, never upside down, on the side away from the box.
    const angle = index === 2 ? -Math.PI / 2 : Math.atan((to.y - from.y) / (to.x - from.x));
    const centre = project([0, 0, 0]);
    const normal = [-Math.sin(angle), Math.cos(angle)];
    const side = Math.sign(normal[0] * (middle.x - centre.x) + normal[1] * (middle.y - centre.y));
    const [outX, outY] = normal.map((part) => side * part);
    const step = axis.kind === 'number' ? Number.MIN_VALUE : 0;
    const ticks = namedTicks({ ...axis, step }, ...axis.range, step ? 2.5 : 4, format) ?? [];
    context.font = `${em}px ${family}`;
    const widest = Math.max(0, ...ticks.map(({ text }) => context.measureText(text).width));
    const reach = Math.abs(outX) * widest + Math.abs(outY) * em;
    const room = Math.abs(outY) * widest + 1.3 * em;
    const every = Math.ceil((room * ticks.length) / length);
    context.fillStyle = theme.colour('muted');
    for (const [count, { value, text }] of ticks.entries()) {
      const place = inBox(value, axis);
      for (const across of [0, 1, 2].filter((other) => other !== index)) {
        const corner = far.with(index, place);
        trace(context, [corner, corner.with(across, -far[across])].map(project));
        context.stroke();
      }
      const { x, y } = onEdge(place);
      const gap = 6 + reach / 2;
      if (legible && count % every === 0) context.fillText(text, x + outX * gap, y + outY * gap);
    }
    if (!legible) continue;
    context.save();
    const gap = reach + 1.5 * em;
    context.translate(Math.max(middle.x + outX * gap, area.left + em / 2), middle.y + outY * gap);
    context.rotate(angle);
    context.font = `600 ${em}px ${family}`;
    context.fillStyle = theme.colour('text');
    context.fillText(axis.label, 0, 0, Math.max(length, 9 * em));
    context.restore();
  }
}

/**
 * Depth shows in perspective, in what hides what, in far points being smaller and fainter, and in
 * shadows on the floor. A stem joins each point to its fitted value.
 * @param {Scene} scene
 * @param {Camera} camera
 * @param {number | null} selected a row
 * @param {Canvas} canvas
 * @returns {Pixel[]} where each point is
 */
export function paintSpace({ axes, points, tiles }, camera, selected, canvas) {
  const { context, theme, area } = canvas;
  const project = projection(camera, canvas);
  /** @param {number[]} values */
  const pixelOf = (values) =>
    project(values.map((value, i) => Math.min(Math.max(inBox(value, axes[i]), -1), 1)));
  paintBox(axes, project, canvas);

  // Veils of opposite colours would add up to grey, so only the lines tell surfaces apart.
  const veil = 0.2 / new Set(tiles.map(({ colour }) => colour)).size;
  const layers = tiles.map(({ colour, corners, rim }) => {
    const pixels = corners.map(pixelOf);
    const { depth } = pixels[0];
    const paint = () => {
      trace(context, pixels);
      context.fillStyle = theme.colour('accent');
      context.strokeStyle = theme.colour(colour);
      context.lineWidth = 0.6;
      context.globalAlpha = veil * (1 - 0.3 * depth);
      context.fill();
      context.globalAlpha = 0.22;
      context.stroke();
      context.globalAlpha = 0.9;
      context.lineWidth = 1.5;
      for (const side of rim) {
        trace(context, [pixels[side], pixels[(side + 1) % 4]]);
        context.stroke();
      }
    };
    return { depth: (depth + pixels[2].depth) / 2, paint };
  });

  const few = points.length <= 150;
  const radius =
    (few ? 6 : points.length > 600 ? 2.4 : 3.4) *
    (Math.min(area.width, area.height) < 320 ? 0.7 : 1);
  const places = points.map(({ at, fitted, row, shape, colour, hollow }) => {
    const pixel = pixelOf(at);
    const { x, y, depth, scale } = pixel;
    const shadow = pixelOf(at.with(2, -Infinity));
    if (few) {
      context.beginPath();
      context.ellipse(shadow.x, shadow.y, 0.8 * radius, 0.35 * radius, 0, 0, 2 * Math.PI);
      context.fillStyle = theme.colour(colour, 0.25);
      context.fill();
    }
    const paint = () => {
      const ink = theme.colour(colour);
      context.globalAlpha = Math.min(1, (few ? 0.9 : 0.7) - 0.15 * depth);
      context.lineWidth = 1.5;
      context.strokeStyle = ink;
      if (few && Number.isFinite(fitted)) {
        trace(context, [pixel, pixelOf(at.with(2, fitted))]);
        context.stroke();
      }
      const pointStyle = SHAPES[shape % SHAPES.length];
      const outlined = hollow || pointStyle === 'star';
      context.fillStyle = hollow ? 'transparent' : ink;
      if (!outlined) context.strokeStyle = theme.colour('surface');
      context.lineWidth = 1;
      const size = radius * scale ** 1.5 * (shape ? 1.25 : 1);
      drawPoint(context, { pointStyle, radius: size, borderWidth: Number(few || outlined) }, x, y);
      if (row !== selected) return;
      context.globalAlpha = 1;
      context.strokeStyle = theme.colour('text');
      trace(context, [pixel, shadow]);
      context.arc(x, y, 12, Math.PI / 2, 2.5 * Math.PI);
      context.stroke();
    };
    layers.push({ depth, paint });
    return pixel;
  });
  for (const { paint } of layers.sort((a, b) => b.depth - a.depth)) paint();
  return places;
}
