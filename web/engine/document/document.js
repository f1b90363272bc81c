// A lab is one document. It is JSON but for the data's bytes, and is replaced, never changed.

/** @import { ReadOptions } from '../../core/types.js' */
/** @import { LineEdits, RowEdits } from './edits.js' */

/**
 * @typedef {object} Source
 * @property {string} id Differs wherever the content does.
 * @property {string} name
 * @property {string | Blob} content
 * @property {string} [credit]
 * @property {string} [truth] The formula that made the data up.
 */

/**
 * @typedef {object} Reading
 * @property {Source} source
 * @property {ReadOptions} options
 * @property {number | string} [sheet] Its name, or its place among the sheets that hold anything.
 * @property {boolean} [rawCells] Leaves a sheet's percentages as fractions, and merged cells empty.
 */

/**
 * @typedef {object} FitOptions
 * @property {number} [ridge]
 * @property {number} [lasso]
 * @property {string} [sigma] A column of uncertainties, which weight the rows by 1/σ².
 * @property {number} [test] The share of the rows that is held out.
 * @property {number} [seed] Chooses those rows.
 * @property {boolean} [curve] The formula's right side is arithmetic with parameters.
 * @property {Record<string, number>} [start] Where the search for those parameters begins.
 */

/**
 * What a task works on.
 * @typedef {{ data: Reading, edits: RowEdits, formula: string, fitOptions: FitOptions }} Inputs
 */

export {};
