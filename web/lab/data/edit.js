// The changes that a user can make to the data. Each can be undone.

/** @import { Lab } from '../state/lab.js' */
/** @import { RowEdits as Edits } from '../../engine/document/edits.js' */

/** @typedef {Omit<Edits['cells'][number], 'row'>[]} Values */

/** The row of names. */
export const HEADER = -1;

/**
 * @param {Edits} edits
 * @param {number} row
 * @param {Values} values
 * @returns {Edits}
 */
function withValues(edits, row, values) {
  const kept = edits.cells.filter(
    (cell) => cell.row !== row || !values.some(({ column }) => column === cell.column),
  );
  return { ...edits, cells: [...kept, ...values.map((value) => ({ ...value, row }))] };
}

/**
 * @param {Lab} lab
 * @param {number} row
 * @param {Values} values
 * @param {string} [gesture]
 */
export function setCells(lab, row, values, gesture) {
  lab.edit(withValues(lab.edits, row, values), {}, gesture);
}

/**
 * @param {Lab} lab
 * @param {Values} values
 */
export function addRow(lab, values) {
  const { edits } = lab;
  if (!lab.table.value) return;
  const row = lab.table.value.fileRows + edits.added;
  lab.edit(withValues({ ...edits, added: edits.added + 1 }, row, values), { selection: row });
}

/**
 * @param {Lab} lab
 * @param {number} row
 */
export function toggleExcluded(lab, row) {
  const { edits } = lab;
  const others = edits.excluded.filter((other) => other !== row);
  const excluded = others.length < edits.excluded.length ? others : [...others, row];
  lab.edit({ ...edits, excluded });
}

/**
 * Takes what was typed over a cell, or over a column's name.
 * @param {Lab} lab
 * @param {{ row: number, column: number, text: string }} typed
 * @returns {Promise<string>} why it was not taken, if so
 */
export async function enterText(lab, { row, column, text: untrimmed }) {
  const text = untrimmed.trim();
  if (row === HEADER)
    return refusalOfName(lab, column, text) || rename(lab, column, text).then(() => '');
  if (text && lab.table.value?.columns[column].type !== 'category') {
    const { data } = lab.document;
    const { refusal } = await lab
      .run('checkTyped', { column, text })
      .result.catch((failure) => ({ refusal: failure }));
    if (lab.document.data !== data) return '';
    if (refusal) return lab.say('grid.refused', { text, reason: refusal });
  }
  setCells(lab, row, [{ column, value: text || null }]);
  return '';
}

/** @type {(lab: Lab, column: number, name: string) => string} */
function refusalOfName(lab, column, name) {
  if (!name) return lab.say('grid.name-empty');
  const taken = lab.table.value?.columns.some((other, j) => j !== column && other.name === name);
  return taken ? lab.say('grid.name-taken', { name }) : '';
}

/**
 * Renames a column, in the formula and the fit's options too.
 * @param {Lab} lab
 * @param {number} column
 * @param {string} name
 * @returns {string} why it cannot be done, if so
 */
export function renameColumn(lab, column, name) {
  const refusal = refusalOfName(lab, column, name);
  if (!refusal) rename(lab, column, name);
  return refusal;
}

/** @type {(lab: Lab, column: number, to: string) => Promise<void>} */
async function rename(lab, column, to) {
  const from = lab.edits.names[column] ?? lab.table.value?.fileNames[column] ?? to;
  if (from === to) return;
  const { revision, document } = lab;
  const change = { from, to, trial: lab.settings('trial', { formula: '' }).formula };
  const { formula, start, trial } = await lab.run('renameInFormula', change).result;
  if (lab.document.id !== document.id) return;
  if (lab.revision !== revision) return rename(lab, column, to);
  const { sigma } = document.fitOptions;
  const fitOptions = {
    ...document.fitOptions,
    ...(start && { start }),
    ...(sigma === from && { sigma: to }),
  };
  const settings = { ...lab.document.settings, ...(trial && { trial: { formula: trial } }) };
  lab.edit(
    { ...lab.edits, names: { ...lab.edits.names, [column]: to } },
    { formula, fitOptions, settings },
  );
}
