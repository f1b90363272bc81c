// The `weights` option.
import { LeastwiseError } from '../../glue/errors.js';
import { WEIGHTING } from '../../glue/model.js';
import { findColumn, isList, refuseAmbiguous, toColumn } from './data.js';
import { checkOptions } from './options.js';

/** @import { Source } from './data.js' */
/** @import { Weights } from './types.js' */

/** @typedef {string | { sigma: string } | null} NamedWeights Weights that can be found in other data. */

const WITHIN = Symbol('the rows to use');

/**
 * A column of uncertainties, in the rows that are marked with 1 only. Unlike an array of them, it
 * lets the model know the column's name.
 * @type {(sigma: string, marks: Float64Array) => { sigma: string }}
 */
export const sigmaWithin = (sigma, marks) => Object.assign({ sigma }, { [WITHIN]: marks });

/**
 * @param {unknown} weights
 * @returns {weights is { sigma: unknown }}
 */
const areUncertainties = (weights) =>
  typeof weights === 'object' && weights !== null && !isList(weights);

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
  throw typeof given === 'string'
    ? new LeastwiseError('bad-weights.column', { name: given }, { column: given })
    : new LeastwiseError('bad-weights.form', { count: source.rowCount });
}

/**
 * @param {Source} source
 * @param {Weights | null | undefined} weights
 * @param {boolean} [sigmaAsWritten] σ belongs to the response after its transform
 * @returns {{ weighting: number, columns: Float64Array[] }} no column, or the one to feed
 */
export function openWeights(source, weights, sigmaAsWritten = false) {
  if (weights === undefined || weights === null) return { weighting: WEIGHTING.none, columns: [] };
  if (!areUncertainties(weights))
    return { weighting: WEIGHTING.weights, columns: [numbers(source, weights)] };
  checkOptions(weights, ['sigma']);
  const sigmas = numbers(source, weights.sigma);
  const { [WITHIN]: marks } = /** @type {{ [WITHIN]?: Float64Array }} */ (weights);
  return {
    weighting: sigmaAsWritten ? WEIGHTING.sigmasAsWritten : WEIGHTING.sigmas,
    columns: [marks ? sigmas.map((sigma, row) => (marks[row] ? sigma : Infinity)) : sigmas],
  };
}

/** @type {(weights: Weights | undefined) => NamedWeights} */
export function namedWeights(weights) {
  if (typeof weights === 'string') return weights;
  return areUncertainties(weights) && typeof weights.sigma === 'string'
    ? { sigma: weights.sigma }
    : null;
}

/** @type {(source: Source, weights: NamedWeights) => Weights | undefined} */
export function weightsIfPresent({ names }, weights) {
  if (weights === null) return undefined;
  const name = (typeof weights === 'string' ? weights : weights.sigma).toLowerCase();
  return names.some((other) => other.toLowerCase() === name) ? weights : undefined;
}
