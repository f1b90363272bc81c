// The core's calls on the values of columns: their options, and cells to and from text.

/** @import { Job } from './bridge.js' */

// In the order of lw_column_type, lw_date_order and the clocks of lw_column_setting.
export const TYPES = /** @type {const} */ (['number', 'date', 'category']);
export const DATE_ORDERS = /** @type {const} */ (['dmy', 'mdy', 'ymd']);
export const CLOCKS = /** @type {const} */ (['hm', 'ms']);

/**
 * @typedef {object} Notation
 * @property {'.' | ','} [decimal]
 * @property {'dmy' | 'mdy' | 'ymd'} [dateOrder]
 * @property {'hm' | 'ms'} [clock]
 */

/**
 * @typedef {Notation & { type?: (typeof TYPES)[number], missing?: readonly (string | number)[],
 *   suffixIsUnit?: boolean, usual: Notation & { firstShortYear?: number } }} ColumnSettings
 */

/**
 * What is not given becomes -1, which is LW_DETECT.
 * @type {(list: readonly unknown[], value: unknown) => number}
 */
const codeIn = (list, value) => list.indexOf(value);

/** @param {Notation} notation */
const codesOf = ({ decimal, dateOrder, clock }) => [
  decimal?.charCodeAt(0) ?? -1,
  codeIn(DATE_ORDERS, dateOrder),
  codeIn(CLOCKS, clock),
];

/**
 * @param {Job} job that is about to read a table
 * @param {string[]} names
 * @param {ColumnSettings[]} settings for each name, and then for all other columns
 */
export function setColumnOptions(job, names, settings) {
  const numbers = settings.flatMap((own) => [
    codeIn(TYPES, own.type),
    ...codesOf(own),
    ...codesOf(own.usual),
    Number(own.usual.firstShortYear === 1930),
    Number(own.suffixIsUnit ?? false),
    own.missing?.length ?? 0,
  ]);
  const texts = settings.flatMap(({ missing = [] }) => missing.map(String));
  job.call('lw_table_set_columns', { texts: names }, numbers, { texts }, names.length);
}
