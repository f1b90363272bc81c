// Checks the options of readCsv, and passes them to the core in the terms of c/leastwise.h.
import { CLOCKS, DATE_ORDERS, setColumnOptions, TYPES } from '../../glue/cells.js';
import { LeastwiseError } from '../../glue/errors.js';
import { SECTIONS, startTable } from '../../glue/table.js';
import { badOption, checkOptions, choiceOption, wholeOption } from '../base/options.js';
import { encodingName } from './encoding.js';
import { settingsOf } from './form.js';

/** @import { PlainOptions, ReadOptions } from '../base/types.js' */
/** @typedef {(name: string, value: unknown) => unknown} Rule throws if the value will not do */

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

const yesOrNo = oneOf([true, false]);

// These can be given for the whole file, or for one column.
const VALUE_RULES = {
  decimal: oneOf(['.', ',']),
  clock: oneOf(CLOCKS),
  missing: rule(
    'expected.texts-or-numbers',
    (value) =>
      Array.isArray(value) && [...value].every((item) => isText(item) || typeof item === 'number'),
  ),
  keepCodes: yesOrNo,
  keepCase: yesOrNo,
  suffixIsUnit: yesOrNo,
};
const COLUMN_RULES = { type: oneOf(TYPES), dateOrder: oneOf(DATE_ORDERS), ...VALUE_RULES };
/** @type {Rule} */
const count = (name, value) => wholeOption(name, value, 0);
const FORM_RULES = {
  ...COLUMN_RULES,
  firstShortYear: oneOf([1930, 1950]),
  heading: rule('expected.text', isText),
  position: count,
  width: count,
};

/** @type {Record<string, Rule>} */
const RULES = {
  encoding: rule('expected.encoding', (value) => isText(value) && encodingName(value)),
  delimiter: rule(
    'expected.delimiter',
    (value) => isText(value) && /^([\t !#-/:-@[-`{-~]|[ ,] )$/.test(value),
  ),
  header: yesOrNo,
  skip: count,
  names: rule('expected.names', (value) => Array.isArray(value) && [...value].every(isText)),
  ...VALUE_RULES,
  sections: oneOf(SECTIONS),
  keepTotals: yesOrNo,
  keepSubtotals: yesOrNo,
  checkLayout: yesOrNo,
  plainNumbers: yesOrNo,
  columns: rule('expected.column-options', isRecord),
  like: rule('expected.like', (value) => {
    const columns = (value?.toJSON?.() ?? value)?.columns;
    return Array.isArray(columns) && columns.every((one) => isText(one?.name) && isForm(one.form));
  }),
};

/**
 * @param {object} options
 * @param {Record<string, Rule>} rules
 */
function check(options, rules, owner = '') {
  checkOptions(options, Object.keys(rules));
  for (const [key, value] of Object.entries(options)) {
    if (value !== undefined) rules[key](owner + key, value);
  }
}

/**
 * Whether this can be a column's form. A column need not have one.
 * @param {any} form
 */
export function isForm(form = {}) {
  try {
    check(form, FORM_RULES);
    return true;
  } catch {
    return false;
  }
}

/** @param {ReadOptions} options */
export function checkReadOptions(options) {
  check(options, RULES);
  for (const [name, own] of Object.entries(options.columns ?? {})) {
    check(own, COLUMN_RULES, `columns[${JSON.stringify(name)}].`);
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
  throw new LeastwiseError('bad-option.column', { column, names: [...names] }, { column });
}

/**
 * @param {import('../../glue/bridge.js').Job} job
 * @param {number} size
 * @param {boolean} decoded
 * @param {PlainOptions} options
 */
export function startReading(job, size, decoded, options) {
  startTable(job, size, decoded, options);
  const { columns = {}, like, clock, suffixIsUnit } = options;
  const named = [...Object.keys(columns), ...(like?.columns ?? []).map(({ name }) => name)];
  if (named.length > 0 || clock || suffixIsUnit) {
    setColumnOptions(job, named, [...named, undefined].map(settingsOf(options)));
  }
}
