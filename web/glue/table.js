// Reading delimited text. c/leastwise.h describes the exchange.
import { callOnce } from './bridge.js';

/** @import { Job, SharedBuffer } from './bridge.js' */

/**
 * @typedef {object} Layout
 * @property {string} [delimiter]
 * @property {string} [decimal]
 * @property {boolean} [header]
 * @property {number} [skip]
 * @property {readonly string[]} [names]
 * @property {readonly (string | number)[]} [missing]
 * @property {(typeof SECTIONS)[number]} [sections]
 * @property {boolean} [keepTotals]
 * @property {boolean} [keepSubtotals]
 * @property {boolean} [checkLayout]
 * @property {boolean} [plainNumbers]
 */

/**
 * @typedef {object} TableStep
 * @property {boolean} [rewind]
 * @property {{ count: number, width: number, stride: number, unread: number, values: SharedBuffer,
 *   sigmas?: Float64Array }} [rows]
 * @property {{ column: number, codeCount: number, text: string, codes: Float64Array }} [levels]
 * @property {SharedBuffer} [input]
 * @property {{ at: number }} [decode]
 * @property {any} [table] the facts of c/table/result.c
 */

// In the order of LW_FIRST_SECTION and LW_ALL_SECTIONS.
export const SECTIONS = /** @type {const} */ (['first', 'all']);
const DETECT = -1;
// Delimiters of two characters, by the core's codes for them.
const PAIRS = [undefined, '  ', ', '];

/** @param {string | undefined} mark */
const codeOf = (mark) => (mark?.[1] ? PAIRS.indexOf(mark) : (mark?.charCodeAt(0) ?? DETECT));

/** @param {number} code of a delimiter or a decimal mark */
export const markOf = (code) => PAIRS[code] ?? String.fromCharCode(code);

/**
 * Refuses a file of too many bytes, which can be asked before they are loaded.
 * @param {number} size
 */
export function checkFileSize(size) {
  callOnce('lw_table_start', size, false, DETECT, DETECT, DETECT, DETECT, false);
}

/**
 * @param {Job} job
 * @param {number} size in bytes
 * @param {boolean} decoded whether the text is known to be UTF-8 in composed form
 * @param {Layout} layout
 */
export function startTable(job, size, decoded, layout) {
  const { delimiter, decimal, header = DETECT, skip = DETECT, names = [], missing = [] } = layout;
  const { sections, keepTotals = false, keepSubtotals = false, checkLayout = true } = layout;
  const marks = [codeOf(delimiter), codeOf(decimal)];
  const lines = Math.min(skip, 2 ** 31 - 1);
  job.call('lw_table_start', size, decoded, ...marks, header, lines, keepTotals);
  if (sections || keepSubtotals || !checkLayout) {
    const kept = sections ? SECTIONS.indexOf(sections) : DETECT;
    job.call('lw_table_set_layout', kept, keepSubtotals, checkLayout);
  }
  if (layout.plainNumbers) job.call('lw_table_plain_numbers');
  if (names.length > 0 || missing.length > 0) {
    const spellings = { texts: missing.map(String) };
    job.call('lw_table_set_words', { texts: names }, names.length, spellings, missing.length);
  }
}

/** @type {(job: Job, written: number) => TableStep} */
export const stepTable = (job, written) => job.call('lw_table_step', written);
