// Checks the options of a call, so that a slip is an error and never a silent default.
import { errorInWords } from '../glue/errors.js';

/**
 * @param {string} name
 * @param {string} expected
 * @param {unknown} value
 */
export function badOption(name, expected, value) {
  const kind = Array.isArray(value) ? `an array of ${value.length}` : `this ${typeof value}`;
  const shown =
    typeof value === 'string' ? `'${value}'` : Object(value) === value ? kind : String(value);
  return errorInWords('bad-option', `${name} must be ${expected}, not ${shown}.`);
}

/**
 * @param {unknown} options
 * @param {readonly string[]} known
 */
export function checkOptions(options, known) {
  if (typeof options !== 'object' || options === null) {
    throw badOption('The options', `an object with any of ${known.join(', ')}`, options);
  }
  for (const name of Object.keys(options)) {
    if (known.includes(name)) continue;
    const message = `There is no option “${name}” here. The options are ${known.join(', ')}.`;
    throw errorInWords('bad-option', message);
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {string} [expected]
 * @param {(value: number) => boolean} [accepts]
 */
export function numberOption(name, value, expected = 'a number', accepts = () => true) {
  if (typeof value === 'number' && Number.isFinite(value) && accepts(value)) return value;
  throw badOption(name, expected, value);
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {number} least
 */
export function wholeOption(name, value, least) {
  const accepts = (/** @type {number} */ count) => Number.isSafeInteger(count) && count >= least;
  return numberOption(name, value, `a whole number from ${least} up`, accepts);
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {readonly unknown[]} choices
 * @returns {number} which of them it is
 */
export function choiceOption(name, value, choices) {
  if (choices.includes(value)) return choices.indexOf(value);
  const listed = choices.map((choice) => (typeof choice === 'string' ? `'${choice}'` : choice));
  throw badOption(name, `${listed.slice(0, -1).join(', ')} or ${listed.at(-1)}`, value);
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
  const message = `${name} must be an array of ${terms.length} numbers, one for each term (${terms.slice(0, 8).join(', ')}).`;
  throw errorInWords('bad-option', message);
}
