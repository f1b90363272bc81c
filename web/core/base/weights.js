// The `weights` option.
import { allocateDoubles, LeastwiseError } from '../../glue/errors.js';
import { possibleColumns } from '../../glue/formula.js';
import { WEIGHTING } from '../../glue/model.js';
import { complete } from '../../glue/steps.js';
import { findColumn, isList, openData, refuseAmbiguous, toColumn } from './data.js';
import { valueSteps } from './evaluate.js';
import { checkOptions, choiceOption } from './options.js';

/** @import { Steps } from '../../glue/steps.js' */
/** @import { Source } from './data.js' */
/** @import { Data, Sigma, Uncertainties, Weights } from './types.js' */

/**
 * What a model keeps of its uncertainties. Null stands for an array, which other data cannot have.
 * @typedef {{ sigma: string | number | null, sigmaX?: string | number | null, absolute?: boolean }} NamedSigmas
 */

/** @typedef {string | NamedSigmas | null} NamedWeights Weights that can be found in other data. */

const WITHIN = Symbol('the rows to use');
const ONE_NAME = /^[\p{L}_][\p{L}\p{Nd}_. ]*$/u;

/**
 * Uncertainties, in the rows that are marked with 1 only. Unlike an array of them, they let the
 * model know where they came from.
 * @type {(uncertainties: Uncertainties, marks: Float64Array) => Uncertainties}
 */
export const sigmaWithin = (uncertainties, marks) =>
  Object.assign({ ...uncertainties }, { [WITHIN]: marks });

/**
 * @template {object} Stated
 * @param {Stated | string | ArrayLike<unknown> | null | undefined} weights
 * @returns {Stated | undefined} the weights, if they are uncertainties
 */
export const uncertaintiesIn = (weights) =>
  typeof weights === 'object' && weights !== null && !isList(weights)
    ? /** @type {Stated} */ (weights)
    : undefined;

/** @type {(source: Source, name: string) => boolean} */
const hasColumn = ({ names }, name) =>
  names.some((other) => other.toLowerCase() === name.toLowerCase());

/**
 * @param {Source} source
 * @param {unknown} given
 * @param {string} option
 */
function numbers(source, given, option) {
  const column =
    typeof given === 'string'
      ? findColumn(source, given)
      : isList(given) && toColumn(option, given, []);
  if (column && typeof given === 'string') refuseAmbiguous(source, column.name);
  if (column && column.type === 'number' && column.values.length === source.rowCount)
    return column.values;
  if (typeof given === 'string')
    throw new LeastwiseError('bad-weights.column', { name: given }, { column: given });
  const id = option === 'weights' ? 'bad-weights.form' : 'bad-weights.sigma-form';
  throw new LeastwiseError(id, { option, count: source.rowCount });
}

/**
 * @param {Source} source
 * @param {unknown} sigma
 * @param {string} option
 * @returns {Steps<Float64Array>}
 */
function* sigmaSteps(source, sigma, option) {
  if (Number.isFinite(sigma)) return allocateDoubles(source.rowCount).fill(Number(sigma));
  if (typeof sigma !== 'string' || hasColumn(source, sigma) || ONE_NAME.test(sigma))
    return numbers(source, sigma, option);
  try {
    return yield* valueSteps(source, sigma);
  } catch (error) {
    if (!(error instanceof LeastwiseError) || error.code === 'out-of-memory') throw error;
    // Its position and its choices would be taken for those of the model's formula.
    const { id, values, code, column } = error;
    const within = { text: sigma, cause: { id, values } };
    throw Object.assign(new LeastwiseError('bad-weights.expression', within, { column }), { code });
  }
}

/** @type {(data: Data, sigma: Sigma) => Steps<Float64Array>} Its value in each row. */
export const uncertaintySteps = (data, sigma) => sigmaSteps(openData(data), sigma, 'sigma');

/**
 * @param {Source} source
 * @param {Weights | null | undefined} weights
 * @param {{ sigmaAsWritten?: boolean, takesX?: boolean }} [options] Whether σ belongs to the
 *   response after its transform, and whether the call can allow for `sigmaX`.
 * @returns {{ weighting: number, columns: Float64Array[] }} with the columns to feed
 */
export function openWeights(source, weights, { sigmaAsWritten = false, takesX = false } = {}) {
  if (weights === undefined || weights === null) return { weighting: WEIGHTING.none, columns: [] };
  const stated = uncertaintiesIn(weights);
  if (!stated)
    return { weighting: WEIGHTING.weights, columns: [numbers(source, weights, 'weights')] };
  checkOptions(stated, ['sigma', 'sigmaX', 'absolute']);
  if (stated.sigmaX !== undefined && (!takesX || stated.sigma === undefined))
    throw new LeastwiseError(takesX ? 'bad-weights.x-alone' : 'bad-weights.x-here');
  choiceOption('absolute', stated.absolute ?? false, [false, true]);
  const sigmas = complete(sigmaSteps(source, stated.sigma, 'sigma'));
  const { [WITHIN]: marks } = /** @type {{ [WITHIN]?: Float64Array }} */ (stated);
  const used = marks ? sigmas.map((sigma, row) => (marks[row] ? sigma : Infinity)) : sigmas;
  if (stated.sigmaX === undefined) {
    const weighting = sigmaAsWritten ? WEIGHTING.sigmasAsWritten : WEIGHTING.sigmas;
    return { weighting, columns: [used] };
  }
  const ofX = complete(sigmaSteps(source, stated.sigmaX, 'sigmaX'));
  const withBoth = used.map((sigma, row) => (Number.isNaN(ofX[row]) ? Number.NaN : sigma));
  return { weighting: WEIGHTING.sigmasWithX, columns: [withBoth, ofX] };
}

/** @type {(weights: Weights | NamedWeights | undefined) => boolean} */
export const hasSigmaX = (weights) => uncertaintiesIn(weights)?.sigmaX !== undefined;

/** @type {(weights: Weights | undefined) => Weights | undefined} For rows whose x is exact. */
export function withoutSigmaX(weights) {
  const stated = uncertaintiesIn(weights);
  return stated ? { ...stated, sigmaX: undefined } : weights;
}

/** @param {Sigma} sigma */
const named = (sigma) => (typeof sigma === 'object' ? null : sigma);

/** @type {(weights: Weights | undefined) => NamedWeights} */
export function namedWeights(weights) {
  if (typeof weights === 'string') return weights;
  const stated = uncertaintiesIn(weights);
  if (!stated) return null;
  const { sigma, sigmaX, absolute } = stated;
  if (named(sigma) === null && sigmaX === undefined && !absolute) return null;
  return {
    sigma: named(sigma),
    ...(sigmaX !== undefined && { sigmaX: named(sigmaX) }),
    ...(absolute && { absolute }),
  };
}

/**
 * @param {Source} source
 * @param {string | number | null | undefined} sigma
 * @returns {sigma is string | number}
 */
export function canGive(source, sigma) {
  if (typeof sigma !== 'string') return typeof sigma === 'number';
  if (hasColumn(source, sigma)) return true;
  try {
    return Boolean(complete(sigmaSteps({ ...source, rowCount: 0 }, sigma, 'sigma')));
  } catch (error) {
    if (error instanceof LeastwiseError && error.code !== 'out-of-memory') return false;
    throw error;
  }
}

/** @type {(source: Source, weights: NamedWeights) => Weights | undefined} */
export function weightsIfPresent(source, weights) {
  if (weights === null) return undefined;
  if (typeof weights === 'string') return hasColumn(source, weights) ? weights : undefined;
  const { sigma, sigmaX } = weights;
  if (!canGive(source, sigma)) return undefined;
  return canGive(source, sigmaX) ? { sigma, sigmaX } : { sigma };
}

/**
 * The columns that the weights are read from.
 * @type {(names: readonly string[], weights: Weights | undefined) => string[]}
 */
export function weighingColumns(names, weights) {
  const stated = uncertaintiesIn(weights);
  return (stated ? [stated.sigma, stated.sigmaX] : [weights]).flatMap((text) => {
    if (typeof text !== 'string') return [];
    const alike = names.filter((name) => name.toLowerCase() === text.toLowerCase());
    return alike.length ? alike : possibleColumns(text, names).map((index) => names[index]);
  });
}
