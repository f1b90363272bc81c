// The figure's part of the document.

/** @import { Range } from '../../engine/drawing/range.js' */
/** @import { Lab } from '../state/lab.js' */

const PARTS = { band: true, residuals: true, box: true };
/** Empty text, and a limit that is NaN, are left to the figure. */
const WORDING = {
  ...{ title: '', xLabel: '', yLabel: '' },
  ...{ xMin: Number.NaN, xMax: Number.NaN, yMin: Number.NaN, yMax: Number.NaN },
};

/** @typedef {ReturnType<typeof figureSettings>} Settings */

/**
 * Labels and limits hold only while the same two columns are drawn. Those are kept by their
 * places, which outlast a rename.
 * @param {Lab} lab
 */
export function figureSettings(lab) {
  const { shape, response } = lab.fit.value ?? {};
  const names = lab.table.value?.columns.map(({ name }) => name) ?? [];
  const drawn = [(shape?.x ?? shape?.group)?.column, response?.column];
  const columns = String(drawn.map((name) => names.indexOf(name ?? '')));
  const stored = lab.settings('figure', { ...PARTS, ...WORDING, columns });
  const isStale = stored.columns !== columns;
  /** @param {Partial<typeof PARTS & typeof WORDING>} patch */
  const set = (patch) => {
    const cleared = isStale ? Object.entries(WORDING) : [];
    const entries = [...cleared, ...Object.entries(patch)];
    const kept = entries.map(([key, value]) => [key, Number.isNaN(value) ? undefined : value]);
    lab.configure('figure', { ...Object.fromEntries(kept), columns });
  };
  return { ...stored, ...(isStale && WORDING), set };
}

/**
 * An axis with the limits that were set. Limits that leave nothing to draw are `refused`.
 * @param {Range} natural
 * @param {number} min
 * @param {number} max
 * @param {boolean} [log]
 * @returns {{ range: Range, refused: boolean }}
 */
export function limited(natural, min, max, log) {
  const [low, high] = [min, max].map((limit, end) => (Number.isNaN(limit) ? natural[end] : limit));
  const span = high - low;
  const holds = span > 1e-13 * Math.abs(high) && span < Infinity && (low > 0 || !log);
  return { range: holds ? [low, high] : natural, refused: !holds };
}
