// How a column and its values are shown.
import { kindOf } from '../../charts/times.js';

/** @import { Lab } from '../state/lab.js' */

/**
 * @param {Lab} lab
 * @param {string | null | undefined} name
 */
const columnNamed = (lab, name) => lab.table.value?.columns.find((column) => column.name === name);

/**
 * @param {Lab} lab
 * @param {string | null | undefined} name
 */
export const kindNamed = (lab, name) => kindOf(columnNamed(lab, name));

/**
 * @param {Lab} lab
 * @param {string} label with the column's unit added, if it lacks it
 * @param {import('../../engine/drawing/range.js').Range} range
 * @param {string | null} [name] of the column, if the label is not that
 */
export function axisOf(lab, label, range, name = label) {
  const { unit } = columnNamed(lab, name) ?? {};
  const suffix = unit && !label.includes(unit) ? ` (${unit})` : '';
  return { label: label + suffix, kind: kindNamed(lab, name), range };
}

/**
 * Each as “age = 40”.
 * @param {Lab} lab
 * @param {readonly { name: string, value: number | string }[]} inputs
 */
export const inputTexts = (lab, inputs, digits = 4) =>
  inputs.map(
    ({ name, value }) => `${name} = ${lab.format.value(value, kindNamed(lab, name), digits)}`,
  );

/**
 * The data of a saved model's predictor may not be open, or be other data with the same names.
 * @param {Lab} lab
 * @param {{ name: string, type: string }} predictor
 */
export function kindOfPredictor(lab, predictor) {
  const column = columnNamed(lab, predictor.name);
  return kindOf(column?.type === predictor.type ? column : predictor);
}
