// What a lab makes of its table, in this order: it adds columns, chooses rows, and makes categories.
// So an expression can still do arithmetic on a column that has been made a category.

/**
 * @typedef {object} Shaping
 * @property {Record<string, string>} [columns] The expression of each added column, by its name.
 * @property {string} [filter] Only the rows where it is true are used.
 * @property {Record<string, string>} [categories] Each one's reference level; '' for its first.
 */

/**
 * Leaves out each part that is empty, so that one shaping has one spelling.
 * @param {Shaping} shaping
 * @returns {Shaping}
 */
export const tidied = (shaping) =>
  Object.fromEntries(
    Object.entries(shaping).filter(([, part]) => Object.keys(part ?? '').length > 0),
  );

/** @type {(record: Record<string, string> | undefined, name: string) => string | undefined} */
export const entryOf = (record = {}, name) =>
  Object.hasOwn(record, name) ? record[name] : undefined;

/** @type {(record: Record<string, string> | undefined, name: string) => Record<string, string>} */
export const without = (record = {}, name) =>
  Object.fromEntries(Object.entries(record).filter(([other]) => other !== name));
