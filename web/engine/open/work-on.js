import { byRow, NO_EDITS } from '../document/edits.js';
import { Work } from '../work/work.js';

/** Some tasks, such as those on a saved model, read no data. */
const NO_DATA = { source: { id: '', name: '', content: '' }, options: {} };

/**
 * What a task on this document works with: its edits by the rows of the table as it is read.
 * @param {Work['memory']} memory
 * @param {import('../document/document.js').Request} request
 */
export function* workOn(memory, { data, edits, ...model }) {
  const unedited = new Work(memory, { ...model, data: data ?? NO_DATA, edits: NO_EDITS });
  if (!data || Object.keys(edits).length === 0) return unedited;
  const { table, sheet = 0 } = yield* unedited.file();
  const fileNames = table.columns.map(({ name }) => name);
  const layout = { lines: table.lines, fileRows: table.rowCount, fileNames };
  return new Work(memory, { ...model, data, edits: byRow(edits[sheet], layout) });
}
