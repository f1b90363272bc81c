// Errors and notes are data: an id, values and choices. Their sentence here is for a programmer.
import { english } from '../messages/package.js';

/** @import { Message, Values } from '../messages/language.js' */

/**
 * A way to settle an error or a note: read the file with these `options`, fit this `formula`, or
 * fit with these `fitOptions` as well.
 * @typedef {Message & { label: string, options?: any, formula?: string, fitOptions?: object }} Choice
 */

/**
 * @typedef {object} Details
 * @property {number} [line]
 * @property {string} [column]
 * @property {number} [position]
 * @property {readonly Omit<Choice, 'label'>[]} [choices]
 */

/** @param {string} id */
const codeOf = (id) => id.split('.')[0];

/** @type {(id: string, values: Values) => string} */
function withAdvice(id, values) {
  const sentence = english.say({ id, values });
  const advice = `${id}:advice`;
  return english.has(advice) ? `${sentence} ${english.say({ id: advice, values })}` : sentence;
}

/** @type {(choices: NonNullable<Details['choices']>) => Choice[]} */
const labelled = (choices) => choices.map((choice) => ({ label: english.say(choice), ...choice }));

/** Thrown by any call that cannot give a right answer. The next call works as usual. */
export class LeastwiseError extends Error {
  /**
   * @param {string} id Of its sentence: the code, then a dot and the case.
   * @param {Values} [values]
   * @param {Details} [details]
   */
  constructor(id, values = {}, { line, column, position, choices } = {}) {
    super(withAdvice(id, values));
    this.name = 'LeastwiseError';
    /** Stable, for programs; the manual lists the codes. */
    this.code = codeOf(id);
    this.id = id;
    this.values = values;
    /** The line of the file, from 1. */
    this.line = line;
    /** The name of the column at fault. */
    this.column = column;
    /** The index into the formula, from 0. */
    this.position = position;
    /** The ways to settle it, if the user can. */
    this.choices = choices && labelled(choices);
  }
}

/**
 * What qualifies a result.
 * @template {object} More
 * @param {string} id
 * @param {Values} [values]
 * @param {More & Details} [details]
 */
export function noteOf(id, values = {}, details = /** @type {More} */ ({})) {
  const { choices, ...rest } = /** @type {More & Details} */ (details);
  const note = { code: codeOf(id), message: withAdvice(id, values), id, values, ...rest };
  return { ...note, ...(choices && { choices: labelled(choices) }) };
}

export const outOfMemory = () => new LeastwiseError('out-of-memory');

/**
 * A column's worth of doubles.
 * @param {number} length
 */
export function allocateDoubles(length) {
  try {
    return new Float64Array(length);
  } catch {
    throw outOfMemory();
  }
}
