// The changes that a user can make to the data. Each can be undone.

/** @import { Lab } from '../state/lab.js' */
/** @import { RowEdits as Edits } from '../../engine/document/edits.js' */

/** @typedef {Omit<Edits['cells'][number], 'row'>[]} Values */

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
 * Renames a column, in the formula and the fit's options too.
 * @param {Lab} lab
 * @param {number} column
 * @param {string} name
 * @returns {string} why it cannot be done, if so
 */
export function renameColumn(lab, column, name) {
  const names = lab.table.value?.columns.map((other) => other.name) ?? [];
  if (name === names[column]) return '';
  if (!name) return 'A column needs a name.';
  if (names.includes(name)) return `There is already a column “${name}”.`;
  renameInDocument(lab, column, names[column], name);
  return '';
}

/** @type {(lab: Lab, column: number, from: string, to: string) => Promise<void>} */
async function renameInDocument(lab, column, from, to) {
  const { revision, document } = lab;
  const { formula, start } = await lab.run('renameInFormula', { from, to }).result;
  if (lab.document.id !== document.id) return;
  if (lab.revision !== revision) return renameInDocument(lab, column, from, to);
  const { sigma } = document.fitOptions;
  const fitOptions = {
    ...document.fitOptions,
    ...(start && { start }),
    ...(sigma === from && { sigma: to }),
  };
  lab.edit({ ...lab.edits, names: { ...lab.edits.names, [column]: to } }, { formula, fitOptions });
}
