// The columns that the fit's options name: in its uncertainties, and as its groups.
import { columnsRead, shapingWithNames } from './names.js';

/** @import { FitOptions } from '../document/document.js' */

const NAMING = /** @type {const} */ (['sigma', 'sigmaX', 'by']);

/** @type {(text: string, names: readonly string[]) => string | undefined} */
const columnCalled = (text, names) =>
  names.includes(text) ? text : names.find((name) => name.toLowerCase() === text.toLowerCase());

/**
 * @param {FitOptions} options
 * @param {readonly string[]} names of all columns
 */
export const columnsInOptions = (options, names) =>
  NAMING.flatMap((option) => {
    const text = options[option];
    return text ? (columnCalled(text, names) ?? columnsRead({ filter: text }, names)) : [];
  });

/**
 * @param {FitOptions} options
 * @param {readonly string[]} names of all columns, as they were
 * @param {Map<string, string>} renamed
 * @returns {FitOptions}
 */
export function optionsWithNames(options, names, renamed) {
  const followed = { ...options };
  for (const option of NAMING) {
    const text = options[option];
    if (!text) continue;
    const column = columnCalled(text, names);
    followed[option] = column
      ? (renamed.get(column) ?? text)
      : shapingWithNames({ filter: text }, names, renamed).filter;
  }
  return followed;
}

/**
 * @param {import('../work/work.js').Work} work
 * @param {{ from: string, to: string }} change
 */
export function* renameInOptions(work, { from, to }) {
  const { columns } = yield* work.table();
  const names = columns.map(({ name }) => name);
  const renamed = new Map([[from, to]]);
  // The column of typed σ is named after the one that they were typed in.
  const place = names.indexOf(columns.find(({ name }) => name === from)?.sigma ?? '');
  if (place >= (yield* work.file()).table.columns.length) renamed.set(names[place], `σ_${to}`);
  return optionsWithNames(work.inputs.fitOptions, names, renamed);
}
