/**
 * Rows and columns count from 0, in the table as it was read; added rows come after its last.
 * @typedef {object} RowEdits
 * @property {Record<number, string>} names
 * @property {{ row: number, column: number, value: number | string | null }[]} cells
 * @property {number} added
 * @property {number[]} excluded
 */

/** @typedef {RowEdits} LineEdits */

/** @type {RowEdits} */
export const NO_EDITS = { names: {}, cells: [], added: 0, excluded: [] };
