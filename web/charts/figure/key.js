// The box of results and the legend, and a place for it that covers nothing.
import { panelOf } from './panel.js';
import { INK, outline, PAPER, wrapRuns } from './scene.js';
import { drawSeries } from './series.js';

/** @import { Series } from '../spec.js' */
/** @import { Box, Measure, Run, Shape, Text } from './scene.js' */

/** @typedef {ReturnType<typeof keyOf>} Key */

const SIZE = 9;
const LINE = 1.42 * SIZE;
const PADDING = 5;
const SAMPLE_WIDTH = 20;
/** From the frame, and from the nearest ink. */
const CLEARANCE = 7;

/**
 * @param {Run[][]} results a line for each
 * @param {Series[]} series those with `legend` are named beneath the results
 * @param {number} room the most width that it may take
 * @param {Measure} measure
 */
export function keyOf(results, series, room, measure) {
  const widthOf = (/** @type {Run[]} */ runs) => measure(runs, SIZE);
  const entries = [
    ...results.map((runs) => ({ runs, indent: 0, samples: [] })),
    ...series
      .filter(({ legend }) => legend)
      .map((named) => ({
        runs: [{ text: named.label }],
        indent: SAMPLE_WIDTH + PADDING,
        // A group's points stand for its line too.
        samples: series.filter(
          (one) =>
            one === named ||
            (named.mark === 'points' &&
              one.mark === 'line' &&
              !one.dashed &&
              one.colour === named.colour),
        ),
      })),
  ];
  const lines = entries.flatMap(({ runs, indent, samples }) =>
    wrapRuns(runs, room - 2 * PADDING - indent, widthOf).map((runs, i) => ({
      runs,
      indent,
      samples: i ? [] : samples,
    })),
  );
  const widths = lines.map(({ runs, indent }) => indent + widthOf(runs));
  return {
    lines,
    rows: lines.length,
    width: Math.max(0, ...widths) + 2 * PADDING,
    height: lines.length * LINE + 2 * PADDING,
  };
}

/**
 * The key across the whole of a width, in as many columns as fit there.
 * @param {Key} key
 * @param {number} width
 * @returns {Key}
 */
export function inColumns(key, width) {
  const rows = Math.ceil(key.lines.length / Math.max(1, Math.floor(width / key.width)));
  return { ...key, rows, width, height: rows * LINE + 2 * PADDING };
}

/**
 * A corner of the frame, or else the middle of a side, where the key touches no ink.
 * @param {Key} key
 * @param {Box} frame
 * @param {Box[]} covered
 */
export function freePlace({ width, height }, frame, covered) {
  const spareX = frame.right - frame.left - width - 2 * CLEARANCE;
  const spareY = frame.bottom - frame.top - height - 2 * CLEARANCE;
  if (spareX < 0 || spareY < 0) return undefined;
  const shares = [0, 1, 0.5].flatMap((down) => [1, 0, 0.5].map((across) => [across, down]));
  return shares
    .map(([across, down]) => ({
      left: frame.left + CLEARANCE + across * spareX,
      top: frame.top + CLEARANCE + down * spareY,
    }))
    .find(({ left, top }) =>
      covered.every(
        (ink) =>
          ink.right < left - CLEARANCE / 2 ||
          ink.left > left + width + CLEARANCE / 2 ||
          ink.bottom < top - CLEARANCE / 2 ||
          ink.top > top + height + CLEARANCE / 2,
      ),
    );
}

/** @type {Record<Series['mark'], Partial<Series>>} In a panel that runs from 0 to 1 each way. */
const SAMPLES = {
  points: { x: [0.5], y: [0.5], errors: undefined, errorsX: undefined },
  line: { x: [0, 1], y: [0.5, 0.5] },
  band: { x: [0, 1], y: [0.2, 0.2], upper: [0.8, 0.8] },
};

/**
 * @param {Key} key
 * @param {{ left: number, top: number }} place
 * @returns {(Shape | Text)[]}
 */
export function drawKey({ lines, rows, width, height }, { left, top }) {
  const frame = outline({ left, top, right: left + width, bottom: top + height });
  /** @type {import('../axes.js').Axis} */
  const unit = { label: '', range: [0, 1] };
  const marks = lines.flatMap(({ runs, indent, samples }, i) => {
    const x = left + PADDING + (Math.floor(i / rows) * width) / Math.ceil(lines.length / rows);
    const y = top + PADDING + (i % rows) * LINE;
    const box = { left: x, right: x + SAMPLE_WIDTH, top: y, bottom: y + LINE };
    const { shapes } = drawSeries(
      samples.map((series) => ({ ...series, ...SAMPLES[series.mark] })),
      panelOf(box, { x: unit, y: unit }),
    );
    const text = { runs, x: x + indent, y: y + LINE / 2 + 0.35 * SIZE, size: SIZE };
    return [...shapes.map(({ clip, ...shape }) => shape), text];
  });
  return [{ path: frame, fill: PAPER, stroke: INK, width: 0.5 }, ...marks];
}
