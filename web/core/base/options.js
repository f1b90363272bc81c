// Checks the options of a call, so that a slip is an error and never a silent default.
import { LeastwiseError } from '../../glue/errors.js';

/** @typedef {string | import('../../messages/language.js').Message} Expected What would do: a message, or its id. */

/** @param {unknown} value */
const literal = (value) => (typeof value === 'string' ? `'${value}'` : String(value));

/** @param {unknown} value */
function shown(value) {
  if (Array.isArray(value)) return { id: 'given.array', values: { count: value.length } };
  return Object(value) === value
    ? { id: 'given.other', values: { type: typeof value } }
    : literal(value);
}

/**
 * @param {string} name
 * @param {Expected} expected
 * @param {unknown} value
 */
export function badOption(name, expected, value) {
  const wanted = typeof expected === 'string' ? { id: expected } : expected;
  return new LeastwiseError('bad-option.value', { name, expected: wanted, given: shown(value) });
}

/**
 * @param {unknown} options
 * @param {readonly string[]} known
 */
export function checkOptions(options, known) {
  const isObject = typeof options === 'object' && options !== null;
  const name = isObject ? Object.keys(options).find((key) => !known.includes(key)) : undefined;
  if (isObject && name === undefined) return;
  if (known.length === 0) throw new LeastwiseError('bad-option.takes-none');
  throw isObject
    ? new LeastwiseError('bad-option.unknown', { name, known: known.join(', ') })
    : new LeastwiseError('bad-option.not-object', {
        known: known.join(', '),
        given: shown(options),
      });
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {Expected} [expected]
 * @param {(value: number) => boolean} [accepts]
 */
export function numberOption(name, value, expected = 'expected.number', accepts = () => true) {
  if (typeof value === 'number' && Number.isFinite(value) && accepts(value)) return value;
  throw badOption(name, expected, value);
}

/** @type {(name: string, value: unknown, least: number) => number} */
export const wholeOption = (name, value, least) =>
  numberOption(
    name,
    value,
    { id: 'expected.whole', values: { least } },
    (count) => Number.isSafeInteger(count) && count >= least,
  );

/** @type {(name: string, value: unknown, bound: number) => number} */
export const aboveOption = (name, value, bound) =>
  numberOption(name, value, { id: 'expected.above', values: { bound } }, (given) => given > bound);

/** @type {(name: string, value: unknown) => number} */
export const sizeOption = (name, value) =>
  numberOption(name, value, 'expected.size', (size) => size >= 0);

/** @type {(name: string, value: unknown, example: number) => number} */
export const shareOption = (name, value, example) =>
  numberOption(
    name,
    value,
    { id: 'expected.share', values: { example } },
    (share) => share > 0 && share < 1,
  );

/**
 * @param {string} name
 * @param {unknown} value
 * @param {readonly unknown[]} choices
 * @returns {number} which of them it is
 */
export function choiceOption(name, value, choices) {
  if (choices.includes(value)) return choices.indexOf(value);
  const values = { choices: { anyOf: choices.map(literal) } };
  throw badOption(name, { id: 'expected.one-of', values }, value);
}

/**
 * @param {string} name
 * @param {any} values
 * @param {readonly string[]} terms it must have a number for each
 * @returns {number[]}
 */
export function numbersOption(name, values, terms) {
  const numbers = values?.length === terms.length ? Array.from(values) : [];
  if (numbers.length > 0 && numbers.every(Number.isFinite)) return numbers;
  throw new LeastwiseError('bad-option.one-for-each-term', { name, count: terms.length, terms });
}
