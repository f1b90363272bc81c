// A picture for paper, as plain data: paths and lines of text, measured in points (1/72 inch).

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */

/**
 * A stretch of text in one style. `level` is 1 for a superscript and −1 for a subscript.
 * @typedef {{ text: string, italic?: boolean, level?: number }} Run
 */

/**
 * @typedef {object} Shape
 * @property {string} path As SVG's `d`.
 * @property {string} [stroke]
 * @property {string} [fill]
 * @property {number} [width]
 * @property {number[]} [dash]
 * @property {number} [opacity]
 * @property {Box} [clip]
 */

/**
 * @typedef {object} Text
 * @property {Run[]} runs
 * @property {number} x
 * @property {number} y Of the baseline.
 * @property {number} size
 * @property {'start' | 'middle' | 'end'} [anchor]
 * @property {boolean} [bold]
 * @property {boolean} [upright] It is read from the bottom to the top.
 */

/** @typedef {{ width: number, height: number, summary: string, marks: (Shape | Text)[] }} Scene */

/** @typedef {(runs: Run[], size: number, bold?: boolean) => number} Measure Gives their width. */

/** These three have the same widths, and every system has one of them. */
export const FONT_FAMILY = 'Arial, Helvetica, "Liberation Sans", sans-serif';
export const INK = '#000';
export const PAPER = '#fff';

/**
 * The size of a run's letters, and how far its baseline lies below the line's.
 * @param {Run} run
 * @param {number} size of the line
 */
export const scriptOf = ({ level = 0 }, size) => ({
  size: level ? 0.72 * size : size,
  drop: (level > 0 ? -0.38 : -0.2) * level * size,
});

/** @type {(run: Run, size: number, bold?: boolean) => string} As CSS. */
export const fontOf = (run, size, bold) =>
  `${run.italic ? 'italic' : ''} ${bold ? 'bold' : ''} ${scriptOf(run, size).size}px ${FONT_FAMILY}`;

/** @returns {Measure} */
export function textMeasure() {
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(1, 1).getContext('2d')
  );
  // Small letters are fitted to the screen's pixels, which changes their widths.
  const enlargement = 10;
  return (runs, size, bold) =>
    runs.reduce((width, run) => {
      context.font = fontOf(run, enlargement * size, bold);
      return width + context.measureText(run.text).width / enlargement;
    }, 0);
}

/**
 * Lines no wider than `room`. They break after a space, and inside a word that is too long alone.
 * @param {Run[]} runs
 * @param {number} room
 * @param {(runs: Run[]) => number} widthOf
 */
export function wrapRuns(runs, room, widthOf) {
  if (widthOf(runs) <= room) return [runs];
  /** @type {Run[][]} */
  const words = [[]];
  for (const run of runs) {
    for (const text of run.text.split(/(?<= )/)) {
      words[words.length - 1].push({ ...run, text });
      if (text.endsWith(' ')) words.push([]);
    }
  }
  const letters = (/** @type {Run} */ run) => [...run.text].map((text) => [{ ...run, text }]);
  const pieces = words.flatMap((word) => (widthOf(word) > room ? word.flatMap(letters) : [word]));
  /** @type {Run[][]} */
  const lines = [[]];
  for (const piece of pieces) {
    const line = lines[lines.length - 1];
    if (widthOf([...line, ...piece]) > room) lines.push(piece);
    else line.push(...piece);
  }
  return lines;
}

/** A hundredth of a point is finer than any printer. @param {number} length */
export const short = (length) => Math.round(100 * length) / 100;

/** @param {readonly (readonly number[])[]} corners */
export const polyline = (corners) =>
  corners.map(([x, y], i) => `${i ? 'L' : 'M'}${short(x)} ${short(y)}`).join('');

/** @param {Box} box */
export const outline = ({ left, top, right, bottom }) =>
  `M${short(left)} ${short(top)}H${short(right)}V${short(bottom)}H${short(left)}Z`;
