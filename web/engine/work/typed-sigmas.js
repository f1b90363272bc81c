// A cell that is typed as 2.5 ± 0.1 has its σ in another column, as one from a file does.
import { sigmaColumn } from '../../core/stepwise.js';
import { isIn } from '../document/runs.js';
import { typedValues } from './typed.js';

/** @import { Column } from '../../core/index.js' */

/**
 * @param {Column[]} columns with the edits, and so perhaps with other names
 * @param {readonly Column[]} read as they were in the file
 * @param {import('../document/edits.js').RowEdits} edits
 * @returns {Column[]}
 */
export function withTypedSigmas(columns, read, { cells, deleted }) {
  const all = [...columns];
  const taken = new Set(columns.map(({ name }) => name));
  for (const [index, column] of columns.entries()) {
    const own = cells.filter((cell) => cell.column === index && !isIn(deleted, cell.row));
    const texts = own.map(({ value }) => (typeof value === 'string' ? value : ''));
    const sigmas = column.type === 'number' ? typedValues(texts, column, 'sigmas') : [];
    let place = column.sigma ? read.findIndex(({ name }) => name === column.sigma) : -1;
    if (sigmas.some(Number.isFinite)) {
      const none = new Float64Array(column.values.length).fill(Number.NaN);
      if (place < 0) place = all.push(sigmaColumn(column, none, taken)) - 1;
      const values = all[place].values.slice();
      // What is typed in the column of σ itself counts for more.
      const settled = new Set(cells.filter((cell) => cell.column === place).map(({ row }) => row));
      own.forEach(({ row }, i) => {
        if (Number.isFinite(sigmas[i]) && !settled.has(row)) values[row] = sigmas[i];
      });
      all[place] = { ...all[place], values };
    }
    if (place >= 0) all[index] = { ...column, sigma: all[place].name };
  }
  return all;
}
