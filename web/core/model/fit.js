// Fits a model of any kind.
import { Job } from '../../glue/bridge.js';
import { bindModel, defaultKind, startFit, WEIGHTING } from '../../glue/model.js';
import { complete, feedRows } from '../../glue/steps.js';
import { openData } from '../base/data.js';
import { checkFormula, explainingAmbiguity, inputValues, schemaFor } from '../base/formula.js';
import { checkOptions } from '../base/options.js';
import { openWeights } from '../base/weights.js';
import { curve } from '../kinds/curve.js';
import { kindFor, kindNamed, kindOfFamily, plain } from '../kinds/index.js';
import { linear } from '../kinds/linear.js';
import { allowForSigmaX } from './errors-in-x.js';
import { fitGroups } from './groups.js';
import { Model } from './model.js';
import { recordFit } from './record.js';
import { withNames } from './refusals.js';

/** @import { Steps } from '../../glue/steps.js' */
/** @import { Family, Kind } from '../kinds/kind.js' */
/** @import { Data, Weights } from '../base/types.js' */

/**
 * @typedef {object} FitOptions
 * @property {Weights} [weights]
 * @property {Family} [family] By default 'binomial' if the response is a category or a comparison,
 *   and otherwise 'gaussian', which is least squares.
 * @property {number} [ridge] λ in loss + λ·Σb², for the standardised coefficients b.
 * @property {number} [lasso] λ in loss + λ·Σ|b|.
 */

/**
 * @typedef {object} CurveOptions
 * @property {Readonly<Record<string, number>>} [start] Values by name, for any of the parameters.
 *   The others are searched for.
 * @property {Readonly<Record<string, number>>} [fixed] Parameters to hold at these values.
 * @property {Readonly<Record<string, readonly [number | null, number | null]>>} [bounds] The least
 *   and the greatest value of any parameter; null for no limit.
 * @property {string} [by] A column. Each of its values gets a curve, with parameters such as `k_A`.
 * @property {Weights} [weights]
 */

/**
 * @param {{ name: string }} kind without a name, the response decides
 * @param {Data} data
 * @param {string} formula
 * @param {{ weights?: Weights, family?: string }} options
 * @param {typeof startFit} start the kind's own fit, or a job that goes on from it
 * @returns {Steps<{ record: import('./record.js').ModelRecord, report: any }>}
 */
export function* fitRows({ name }, data, formula, options, start = startFit) {
  const source = openData(data);
  const schema = schemaFor(source, checkFormula(formula));
  const job = new Job();
  try {
    const {
      kind,
      mentioned,
      parameters = [],
    } = explainingAmbiguity(source, () => bindModel(job, name, formula, schema));
    const { fitting } = kindNamed(kind);
    const opened = openWeights(source, options.weights, { takesX: start === startFit });
    // Errors in x are allowed for in a second stage, which starts from the fit without them.
    const withX = opened.weighting === WEIGHTING.sigmasWithX;
    const weighting = withX ? WEIGHTING.sigmas : opened.weighting;
    const settings = fitting.settings(options, parameters);
    const started = start(job, source.rowCount, weighting, settings);
    const inputs = [...inputValues(source, started.inputs), ...opened.columns.slice(0, 1)];
    const report = yield* feedRows(job, started, inputs, source.rowCount);
    const rows = { data, weights: options.weights, checksum: report.checksum };
    const read = { source, mentioned, inputs: started.inputs, weighting };
    const method = fitting.method(options, report);
    const first = recordFit(formula, method, report, read, rows);
    const record = withX ? yield* allowForSigmaX(first, settings) : first;
    const { terms, coefficients } = record.description;
    record.notes.push(...(fitting.notes?.({ terms, coefficients, method }) ?? []));
    return { record, report };
  } catch (error) {
    throw withNames(error, { source, formula, family: options.family });
  } finally {
    job.free();
  }
}

/**
 * @param {Kind} kind
 * @param {Data} data
 * @param {string} formula
 * @param {FitOptions | CurveOptions} [options]
 * @returns {Steps<Model>}
 */
export function* fitKindSteps(kind, data, formula, options = {}) {
  checkOptions(options, ['weights', ...kind.options]);
  if (!('by' in options) || options.by === undefined)
    return new Model((yield* fitRows(kind, data, formula, options)).record);
  /** @type {import('./groups.js').Fit} */
  const fitOne = (text, own) => fitRows(kind, data, text, own);
  return new Model(yield* fitGroups(fitOne, data, formula, options));
}

/**
 * The kind that a fit would have, even if the formula's right side is not finished.
 * @param {Data} data
 * @param {string} formula
 * @param {{ curve?: boolean, family?: string }} options
 */
export function kindForData(data, formula, options) {
  if (options.curve || options.family !== undefined) return kindFor(options);
  return plain(kindNamed(defaultKind(formula, schemaFor(openData(data), checkFormula(formula)))));
}

/**
 * @param {Data} data
 * @param {string} formula
 * @param {FitOptions} [options]
 * @returns {Steps<Model>}
 */
export function* fitSteps(data, formula, options = {}) {
  checkOptions(options, ['weights', ...linear.options]);
  const kind = { name: kindOfFamily(options.family) };
  return new Model((yield* fitRows(kind, data, formula, options)).record);
}

/** @type {(data: Data, formula: string, options?: CurveOptions) => Steps<Model>} */
export const fitCurveSteps = (data, formula, options) =>
  fitKindSteps(curve, data, formula, options);

/**
 * Fits a sum of terms: by least squares, or for yes or no and for counts by maximum likelihood.
 * @param {Data} data
 * @param {string} formula Such as `'heartrate ~ poly(speed, 2)'`.
 * @param {FitOptions} [options]
 * @returns {Model}
 */
export function fit(data, formula, options) {
  return complete(fitSteps(data, formula, options));
}

/**
 * Fits any curve by least squares. A name is a parameter unless it is exactly a column, a function,
 * `pi` or `e`. Throws if the fit does not converge.
 * @param {Data} data
 * @param {string} formula Such as `'y ~ a * exp(-k * t) + c'`.
 * @param {CurveOptions} [options]
 * @returns {Model}
 */
export function fitCurve(data, formula, options) {
  return complete(fitCurveSteps(data, formula, options));
}
