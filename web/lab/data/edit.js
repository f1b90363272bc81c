// The changes that a user can make to the data. Each can be undone.
import { freeName } from '../model/curves.js';
import { renameInFormula } from '../model/formula.js';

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
  lab.change({ edits: withValues(lab.document.edits, row, values) }, gesture);
}

/**
 * @param {Lab} lab
 * @param {Values} values
 */
export function addRow(lab, values) {
  const { edits } = lab.document;
  if (!lab.table.value) return;
  const row = lab.table.value.fileRows + edits.added;
  lab.change({
    edits: withValues({ ...edits, added: edits.added + 1 }, row, values),
    selection: row,
  });
}

/**
 * @param {Lab} lab
 * @param {number} row
 */
export function toggleExcluded(lab, row) {
  const { edits } = lab.document;
  const others = edits.excluded.filter((other) => other !== row);
  const excluded = others.length < edits.excluded.length ? others : [...others, row];
  lab.change({ edits: { ...edits, excluded } });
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
  const { edits, formula, fitOptions } = lab.document;
  const { curve, sigma, start } = fitOptions;
  const renamed = new Map([[names[column], name]]);
  // A parameter of that name would be read as the column from now on, so it makes way.
  if (curve) renamed.set(name, freeName(name, [...names, name, ...(formula.match(/\w+/g) ?? [])]));
  lab.setFitOptions(
    {
      sigma: sigma === names[column] ? name : sigma,
      start: start && Object.hasOwn(start, name) ? undefined : start,
    },
    {
      edits: { ...edits, names: { ...edits.names, [column]: name } },
      formula: renameInFormula(formula, curve ? [...names, name] : names, renamed, curve),
    },
  );
  return '';
}
