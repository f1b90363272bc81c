// The `weights` option.

import { errorInWords } from '../glue/errors.js';
import { findColumn, isList, refuseAmbiguous, toColumn } from './data.js';

/** @import { Source } from './data.js' */
/** @import { Weights } from './types.js' */

/** @param {any} weights */
const uncertaintiesOf = (weights) => (isList(weights) ? undefined : weights?.sigma);

/**
 * @param {Source} source
 * @param {unknown} given
 */
function numbers(source, given) {
  const column =
    typeof given === 'string'
      ? findColumn(source, given)
      : isList(given) && toColumn('weights', given, []);
  if (column && typeof given === 'string') refuseAmbiguous(source, column.name);
  if (column && column.type === 'number' && column.values.length === source.rowCount)
    return column.values;
  const message = `weights must be the name of a column of numbers, or an array of ${source.rowCount} numbers.`;
  throw errorInWords('bad-weights', message);
}

/**
 * @param {Source} source
 * @param {Weights | null | undefined} weights
 * @returns {Float64Array[]} none, or the one column of weights
 */
export function weightColumns(source, weights) {
  if (weights === undefined || weights === null) return [];
  const sigma = uncertaintiesOf(weights);
  if (sigma === undefined) return [numbers(source, weights)];
  const inverseSquares = numbers(source, sigma).map((value, row) => {
    if (!(value <= 0)) return 1 / (value * value);
    throw errorInWords(
      'bad-weights',
      `The uncertainty in row ${row + 1} is ${value}. It must be above 0.`,
    );
  });
  return [inverseSquares];
}

/**
 * The weights if they name a column, so that they can be found in other data.
 * @param {Weights | undefined} weights
 * @returns {string | { sigma: string } | null}
 */
export function namedWeights(weights) {
  const sigma = uncertaintiesOf(weights);
  return typeof weights === 'string' ? weights : typeof sigma === 'string' ? { sigma } : null;
}

/**
 * @param {Source} source
 * @param {ReturnType<typeof namedWeights>} weights
 */
export function weightsIfPresent({ names }, weights) {
  const name = (uncertaintiesOf(weights) ?? weights)?.toLowerCase();
  return weights !== null && names.some((other) => other.toLowerCase() === name)
    ? weights
    : undefined;
}
