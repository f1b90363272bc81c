// Checks the options of readCsv, and passes them to the core in the terms of c/leastwise.h.
import { errorInWords } from '../../glue/errors.js';
import { badOption, checkOptions, choiceOption, wholeOption } from '../options.js';
import { encodingName } from './encoding.js';

/** @typedef {import('../types.js').ReadOptions} ReadOptions */
/** @typedef {(name: string, value: unknown) => unknown} Rule throws if the value will not do */

export const TYPES = /** @type {const} */ (['number', 'date', 'category']);
export const DATE_ORDERS = /** @type {const} */ (['dmy', 'mdy', 'ymd']);
const DETECT = -1;
// Delimiters of two characters, by the core's codes for them.
const PAIRS = [undefined, '  ', ', '];

/** @param {unknown} value */
const isText = (value) => typeof value === 'string';
/** @param {unknown} value */
const isRecord = (value) => Object.prototype.toString.call(value) === '[object Object]';

/** @param {readonly unknown[]} choices @returns {Rule} */
const oneOf = (choices) => (name, value) => choiceOption(name, value, choices);

/** @param {string} expected @param {(value: any) => unknown} passes @returns {Rule} */
const rule = (expected, passes) => (name, value) => {
  if (!passes(value)) throw badOption(name, expected, value);
};

const COLUMN_RULES = {
  type: oneOf(TYPES),
  decimal: oneOf(['.', ',']),
  dateOrder: oneOf(DATE_ORDERS),
};

/** @type {Record<string, Rule>} */
const RULES = {
  encoding: rule(
    "a name such as 'utf-8' or 'windows-1252'",
    (value) => isText(value) && encodingName(value),
  ),
  delimiter: rule(
    "a tab, one or two spaces, or one punctuation mark such as ','",
    (value) => isText(value) && /^([\t !#-/:-@[-`{-~]|[ ,] )$/.test(value),
  ),
  decimal: COLUMN_RULES.decimal,
  header: oneOf([true, false]),
  skip: (name, value) => wholeOption(name, value, 0),
  names: rule('an array of names', (value) => Array.isArray(value) && [...value].every(isText)),
  missing: rule(
    'an array of texts or numbers',
    (value) =>
      Array.isArray(value) && [...value].every((item) => isText(item) || typeof item === 'number'),
  ),
  keepTotals: oneOf([true, false]),
  columns: rule("an object such as { when: { dateOrder: 'dmy' } }", isRecord),
};

/**
 * @param {object} options
 * @param {Record<string, Rule>} rules
 */
function check(options, rules, owner = '') {
  checkOptions(options, Object.keys(rules));
  for (const [key, value] of Object.entries(options)) {
    if (value !== undefined) rules[key](key + owner, value);
  }
}

/** @param {ReadOptions} options */
export function checkReadOptions(options) {
  check(options, RULES);
  for (const [name, own] of Object.entries(options.columns ?? {})) {
    check(own, COLUMN_RULES, ` of “${name}”`);
  }
}

/**
 * @param {ReadOptions} options
 * @param {readonly { name: string }[]} columns as they were read
 */
export function checkColumnNames(options, columns) {
  if (!options.columns) return;
  const names = new Set(columns.map(({ name }) => name));
  const column = Object.keys(options.columns).find((name) => !names.has(name));
  if (column === undefined) return;
  const known = [...names].slice(0, 20).join(', ') + (names.size > 20 ? ', …' : '');
  throw errorInWords(
    'bad-option',
    `The option columns names “${column}”, but the file's columns are ${known}.`,
    { column },
  );
}

/** @param {string | undefined} mark */
const codeOf = (mark) => (mark?.[1] ? PAIRS.indexOf(mark) : (mark?.charCodeAt(0) ?? DETECT));

/** @param {number} code */
export const markOf = (code) => PAIRS[code] ?? String.fromCharCode(code);

/**
 * @param {import('../../glue/bridge.js').Job} job
 * @param {number} size
 * @param {boolean} decoded
 * @param {ReadOptions} options
 */
export function startReading(job, size, decoded, options) {
  const { delimiter, decimal, header = DETECT, skip = DETECT, names = [], missing = [] } = options;
  const lines = Math.min(skip, 2 ** 31 - 1);
  const marks = [codeOf(delimiter), codeOf(decimal)];
  job.call('lw_table_start', size, decoded, ...marks, header, lines, options.keepTotals ?? false);
  if (names.length > 0 || missing.length > 0) {
    const spellings = { texts: missing.map(String) };
    job.call('lw_table_set_words', { texts: names }, names.length, spellings, missing.length);
  }
  if (options.columns) {
    const texts = Object.keys(options.columns);
    const settings = Object.values(options.columns).flatMap(({ type, decimal, dateOrder }) => [
      type ? TYPES.indexOf(type) : DETECT,
      codeOf(decimal),
      dateOrder ? DATE_ORDERS.indexOf(dateOrder) : DETECT,
    ]);
    job.call('lw_table_set_columns', { texts }, settings, texts.length);
  }
}
