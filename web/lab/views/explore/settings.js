// The Explore view's part of the document. Columns are kept by their places, which a new name leaves alone.
import { withMinus } from '../../../charts/formats.js';

/** @param {import('../../state/lab.js').Lab} lab */
export const exploreSettings = (lab) =>
  lab.settings('explore', {
    showsPairs: false,
    ofRanks: false,
    search: '',
    page: 0,
    matrix: /** @type {unknown[]} */ ([]),
    ranksAll: false,
  });

/**
 * A column's name and, for a category, the level that counts as 1.
 * @param {import('../../state/lab.js').Lab} lab
 * @param {{ name: string, level?: string }} column
 */
export const nameOf = ({ say }, { name, level }) =>
  level === undefined ? name : say('explore.level', { name, level });

/**
 * @param {import('../../state/lab.js').Lab} lab
 * @param {number | null} r
 */
export const correlationText = ({ say }, r) =>
  r === null ? '–' : withMinus(say('explore.r', { r: Number(r.toFixed(2)) || 0 }));
