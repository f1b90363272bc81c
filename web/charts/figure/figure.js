// Lays a figure out for a report: the title, the chart, the strip of residuals and the key.
import { drawKey, freePlace, inColumns, keyOf } from './key.js';
import { drawFrame, panelOf, TICK_GAP, TICK_SIZE, ticksOf } from './panel.js';
import { INK, short, wrapRuns } from './scene.js';
import { drawSeries } from './series.js';

/** @import { Axis } from '../axes.js' */
/** @import { Formats } from '../formats.js' */
/** @import { Series } from '../spec.js' */
/** @import { Measure, Run, Scene, Text } from './scene.js' */

/**
 * @typedef {object} Figure
 * @property {string} title
 * @property {string} summary
 * @property {Axis} x
 * @property {Axis} y
 * @property {boolean} stretchy The y axis may reach higher, to make room for the key.
 * @property {Series[]} series
 * @property {{ y: Axis, series: Series[] }} [residuals]
 * @property {Run[][]} results The key's lines.
 */

/** 16 cm, the width of the text on A4 or Letter. */
const WIDTH = (16 * 72) / 2.54;
const MARGIN = 8;
const [CHART_HEIGHT, STRIP_HEIGHT, STRIP_GAP] = [230, 62, 8];
const [TITLE_SIZE, LABEL_SIZE, LEADING] = [12, 10, 1.25];
/** The shares by which the y axis is lengthened, until the key has a place. */
const HEADROOMS = [0, 0.12, 0.25, 0.4, 0.6];
const MOST_TICKS = 9;

/**
 * @param {Axis} axis
 * @param {number} share
 * @returns {Axis}
 */
function lengthened(axis, share) {
  const [low, high] = axis.range;
  const top = axis.log ? high * (high / low) ** share : high + share * (high - low);
  return { ...axis, range: [low, top] };
}

/**
 * Text that is centred on a place and wrapped to fit. It takes up `depth`.
 * @param {string} text
 * @param {number} room
 * @param {Pick<Text, 'size' | 'bold' | 'upright'>} style
 * @param {Measure} measure
 */
function label(text, room, style, measure) {
  const { size, bold, upright } = style;
  const lines = text.trim() ? wrapRuns([{ text }], room, (runs) => measure(runs, size, bold)) : [];
  /** @type {(middle: number, edge: number) => Text[]} `edge` is the top of the first line. */
  const at = (middle, edge) =>
    lines.map((runs, i) => {
      const baseline = edge + (0.9 + LEADING * i) * size;
      const [x, y] = upright ? [baseline, middle] : [middle, baseline];
      return { runs, x, y, anchor: 'middle', ...style };
    });
  return { at, depth: lines.length * LEADING * size };
}

/**
 * @param {Figure} figure
 * @param {number} headroom
 * @param {Formats} format
 * @param {Measure} measure
 */
function arrange(figure, headroom, format, measure) {
  const { x, series, residuals } = figure;
  const title = label(figure.title, WIDTH - 8 * MARGIN, { size: TITLE_SIZE, bold: true }, measure);
  const y = lengthened(figure.y, headroom);
  const top = MARGIN + title.depth + 6;
  const below = top + CHART_HEIGHT + STRIP_GAP;
  const rows = [
    { y, series, top, height: CHART_HEIGHT, most: MOST_TICKS },
    ...(residuals ? [{ ...residuals, top: below, height: STRIP_HEIGHT, most: 5 }] : []),
  ].map((row) => ({
    ...row,
    ticks: ticksOf(row.y, row.most, format),
    name: label(row.y.label, row.height + STRIP_GAP, { size: LABEL_SIZE, upright: true }, measure),
  }));
  const widest = (/** @type {{ text: string }[]} */ ticks) =>
    Math.max(0, ...ticks.map((tick) => measure([tick], TICK_SIZE)));
  const namesEnd = MARGIN + Math.max(...rows.map(({ name }) => name.depth));
  const left = namesEnd + widest(rows.flatMap(({ ticks }) => ticks)) + 2 * TICK_GAP;

  let ticksX = ticksOf(x, MOST_TICKS, format);
  const right = WIDTH - Math.max(MARGIN, widest(ticksX) / 2 + 2);
  while (ticksX.length > 2 && ticksX.length * (widest(ticksX) + 2 * TICK_GAP) > right - left)
    ticksX = ticksX.filter((_, i) => i % 2 === 0);

  const panels = rows.map(({ y, series, top, height, ticks, name }, i) => {
    const panel = panelOf({ left, right, top, bottom: top + height }, { x, y });
    const { shapes, covered } = drawSeries(series, panel);
    const zero = `M${short(left)} ${short(panel.y(0))}H${short(right)}`;
    const marks = [
      ...(i > 0 ? [{ path: zero, stroke: INK, width: 0.5, dash: [3, 2] }] : []),
      ...shapes,
      ...drawFrame(panel, { x: ticksX, y: ticks }, i === rows.length - 1),
      ...name.at(top + height / 2, namesEnd - name.depth),
    ];
    return { box: panel.box, covered, marks };
  });
  const name = label(x.label, right - left, { size: LABEL_SIZE }, measure);
  const nameTop = panels[panels.length - 1].box.bottom + 2 * TICK_GAP + TICK_SIZE;
  const marks = [
    ...title.at(WIDTH / 2, MARGIN),
    ...panels.flatMap(({ marks }) => marks),
    ...name.at((left + right) / 2, nameTop),
  ];
  return { ...panels[0], marks, height: nameTop + name.depth + MARGIN };
}

/**
 * The key goes where the chart is empty, or where a longer y axis makes it so, or else beneath.
 * @param {Figure} figure
 * @param {Formats} format
 * @param {Measure} measure
 * @returns {Scene}
 */
export function sceneOf(figure, format, measure) {
  const plain = arrange(figure, 0, format, measure);
  const page = { width: WIDTH, height: plain.height, summary: figure.summary };
  const room = plain.box.right - plain.box.left;
  const key = keyOf(figure.results, figure.series, 0.62 * room, measure);
  if (key.lines.length === 0) return { ...page, marks: plain.marks };
  for (const headroom of figure.stretchy ? HEADROOMS : [0]) {
    const { box, covered, marks } = headroom ? arrange(figure, headroom, format, measure) : plain;
    const place = freePlace(key, box, covered);
    if (place) return { ...page, marks: [...marks, ...drawKey(key, place)] };
  }
  const wide = inColumns(keyOf(figure.results, figure.series, room / 2 - 1, measure), room);
  const beneath = drawKey(wide, { left: plain.box.left, top: plain.height });
  return {
    ...page,
    height: plain.height + wide.height + MARGIN,
    marks: [...plain.marks, ...beneath],
  };
}
