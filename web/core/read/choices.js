// What the notes on rows and on columns share: their places in the file, and their answers.

/** @import { ColumnOptions, ReadOptions } from '../base/types.js' */
/** @import { Values } from '../../messages/language.js' */
/** @typedef {{ count: number, pairs: Float64Array }} Places each pair is a line and a row */

const MOST_LINES_NAMED = 5;

/**
 * The details of a note, and `where`: a message such as “lines 3, 8 and 9”.
 * @param {Places} places
 */
export function located({ count, pairs }) {
  const [lines, rows] = [0, 1].map((side) => [...pairs].filter((_, index) => index % 2 === side));
  const named = lines.slice(0, MOST_LINES_NAMED).map(String);
  const more = { id: 'list.more', values: { count: count - named.length } };
  const list = count > named.length ? [...named, more] : named;
  return { where: { id: 'read.lines', values: { count, lines: list } }, count, lines, rows };
}

/**
 * Makes each choice a whole set of options, so that it keeps what was settled before.
 * @param {ReadOptions} options
 */
export function choicesFrom(options) {
  const { columns = {} } = options;
  /** @type {(id: string, change: ReadOptions, values?: Values) => { id: string, values: Values, options: ReadOptions }} */
  const file = (id, change, values = {}) => ({ id, values, options: { ...options, ...change } });
  return {
    file,
    /** @param {string} id @param {string} name @param {ColumnOptions} setting @param {Values} [values] */
    column: (id, name, setting, values) =>
      file(id, { columns: { ...columns, [name]: { ...columns[name], ...setting } } }, values),
  };
}
