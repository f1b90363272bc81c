// Reads the open file another way, and keeps what was settled about its columns.

/** @import { ReadOptions } from '../../core/base/types.js' */
/** @import { Reading } from '../../engine/document/document.js' */
/** @import { Lab } from '../state/lab.js' */

/** @param {ReadOptions} options */
const layoutOf = ({ columns, ...layout }) => layout;

/**
 * A column's options go by its name, which another encoding or header may change. Where a name has
 * gone, they pass to the column in the same place of a table that is as wide.
 * @param {Lab} lab
 * @param {Reading} data
 */
async function carriedColumns(lab, data) {
  const before = lab.table.value;
  const trial = { data: { ...data, options: layoutOf(data.options) }, edits: {} };
  // Reading it in earnest will meet the same failure, and show it.
  const after = await lab.run('describeTable', undefined, trial).result.catch(() => undefined);
  if (!before || !after) return undefined;
  const samePlaces =
    after.sheet === before.sheet && after.fileNames.length === before.fileNames.length;
  const carried = Object.entries(data.options.columns ?? {}).flatMap(([name, own]) => {
    if (after.fileNames.includes(name)) return [[name, own]];
    const index = before.fileNames.indexOf(name);
    return samePlaces && index >= 0 ? [[after.fileNames[index], own]] : [];
  });
  return Object.fromEntries(carried);
}

/**
 * @param {Lab} lab
 * @param {ReadOptions} options all of them
 * @param {number} [sheet] another one
 */
export async function rereadWith(lab, options, sheet) {
  const { data } = lab.document;
  if (!data) return;
  const patch = { options, ...(sheet !== undefined && { sheet }) };
  const relaid =
    sheet !== undefined ||
    JSON.stringify(layoutOf(options)) !== JSON.stringify(layoutOf(data.options));
  if (relaid && options.columns) {
    patch.options = { ...options, columns: await carriedColumns(lab, { ...data, ...patch }) };
  }
  // Other data may have been opened meanwhile.
  if (lab.document.data === data) await lab.reread(patch);
}

/**
 * @param {Lab} lab
 * @param {ReadOptions} change
 */
export const changeOptions = (lab, change) =>
  rereadWith(lab, { ...lab.document.data?.options, ...change });

/**
 * @param {Lab} lab
 * @param {number} sheet
 */
export function openSheet(lab, sheet) {
  // These three describe the top of one sheet.
  const { skip, header, names, ...general } = lab.document.data?.options ?? {};
  return rereadWith(lab, general, sheet);
}
