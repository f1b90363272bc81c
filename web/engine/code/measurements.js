// What a script needs to repeat a fit for a lab report: believed σ, errors in x, locks and bounds,
// the lines of Work out, and a reading taken back to x.
import {
  expressionSteps,
  fromReport,
  inferenceSteps,
  joined,
  kindOf,
  parseExpression,
} from '../../core/stepwise.js';
import { readBack } from '../fit/read-back.js';
import { quantitiesOf } from '../fit/report.js';
import { parameterNames, workOutLines } from '../fit/work-out.js';
import { attempt } from '../model/facts.js';
import { shapeOf } from '../model/shape.js';
import { columnsOfExpression } from './columns.js';
import { slopeOf, times } from './slope.js';

/** @import { Expression } from '../../core/base/types.js' */
/** @import { CurveOptions, Model } from '../../core/index.js' */
/** @import { ResultOf, Work } from '../work/work.js' */

/** @typedef {{ robust?: boolean, workOut?: string, back?: Parameters<typeof readBack>[1] }} Request */
/** @typedef {ResultOf<typeof import('./source.js').sourceSteps>} Source */

// Slopes are taken over this share of a standard error: far above rounding, and far below a bend.
const STEP = 1e-4;

/**
 * The response's σ, as the core has it: that of its column times the transform's slope, or the σ
 * given where the response is made of several columns.
 * @param {Expression} response
 * @param {Expression} sigma
 */
export function uncertaintyOf(response, sigma) {
  const carried = response.kind !== 'column' && columnsOfExpression(response).length === 1;
  const slope = carried && slopeOf(response);
  /** @type {Expression} */
  const expression = slope ? { kind: 'call', name: 'abs', parts: [times(sigma, slope)] } : sigma;
  return { expression, carried, isConstant: columnsOfExpression(expression).length === 0 };
}

/**
 * @param {Model} model
 * @param {Source} source
 */
function* parametersOf(model, { idOf }) {
  const { fixed = {}, bounds = {} } = /** @type {CurveOptions} */ (model.method);
  const { value: inference } = yield* attempt(inferenceSteps(model));
  return parameterNames(model).flatMap((name, j) => {
    const value = model.coefficients[j];
    if (value === null) return [];
    const [lower, upper] = Object.hasOwn(bounds, name) ? bounds[name] : [null, null];
    const size = Math.max(
      inference?.coefficients[j].standardError ?? 0,
      1e-3 * Math.abs(value) * STEP,
    );
    const step = (STEP * (size || 1)).toExponential(0);
    const isFixed = Object.hasOwn(fixed, name) || (lower !== null && lower === upper);
    return [{ name, id: idOf(name), term: model.terms[j], value, lower, upper, step, isFixed }];
  });
}

/**
 * The lines that have a value. In each, every name is a parameter or an earlier line.
 * @param {Model} model
 * @param {Source} source
 * @param {string} text
 */
function* linesOf(model, { idOf }, text) {
  const short = parameterNames(model);
  const lines = (yield* quantitiesOf(model, short, text)).filter(({ value }) => value);
  const meanings = new Map(model.terms.map((term, j) => [term, short[j]]));
  // The core knows these three in any model that has such a term.
  const constant = meanings.get('(Intercept)');
  const others = short.filter((name) => name !== constant);
  for (const [alias, name] of [
    ['intercept', constant],
    ['Intercept', constant],
    ['slope', others.length === 1 && others[0]],
  ])
    if (name && !meanings.has(String(alias))) meanings.set(String(alias), name);
  for (const name of short) meanings.set(name, name);
  /** @type {(node: Expression) => Expression} */
  const named = (node) => {
    if (node.kind === 'column') return { kind: 'parameter', name: String(meanings.get(node.name)) };
    return 'parts' in node ? { ...node, parts: node.parts.map(named) } : node;
  };
  return lines.map(({ name, expression: text, value }) => {
    const expression = named(fromReport(parseExpression(text, [...meanings.keys()])));
    meanings.set(name, name);
    const isNamed = name !== text;
    const hasError = value?.standardError !== null;
    return { name, id: idOf(isNamed ? name : 'value'), isNamed, text, expression, hasError };
  });
}

/**
 * @param {Work} work
 * @param {Source} source
 * @param {Request['back']} request
 */
function* readingOf(work, { sigma: stated }, request) {
  const found = request && (yield* readBack(work, request));
  if (!request || !found?.solutions?.length || found.value === undefined) return undefined;
  const model = yield* work.model();
  const { text, transformed, column } = model.response;
  const row = { [String(column)]: [found.value] };
  const [y] = transformed ? yield* expressionSteps(row, text) : [found.value];
  const isOfReading = stated && columnsOfExpression(stated).every((name) => name === column);
  const size = request.sigma ?? found.borrowed;
  /** @type {Expression | undefined} */
  const own = size ? { kind: 'number', text: String(size) } : undefined;
  const sigma = own ?? (isOfReading ? stated : undefined);
  return {
    ...{ y, readings: request.readings, sigma: size, held: found.held },
    response: { name: String(column), value: found.value },
    starts: found.solutions.map(({ estimate }) => estimate),
    /** The σ of one reading. Without it, a reading has the mean weight of the rows. */
    noise: sigma && uncertaintyOf(model.expressions().response, sigma).expression,
  };
}

/**
 * The right side, with a name for each coefficient.
 * @param {Model} model
 * @param {{ name: string, term: string }[]} parameters
 */
function rightSideOf(model, parameters) {
  const { curve, terms, offsets } = model.expressions();
  if (curve) return curve;
  const summands = parameters.map(({ name, term }) => {
    const factor = terms[model.terms.indexOf(term)];
    /** @type {Expression} */
    const parameter = { kind: 'parameter', name };
    return factor.kind === 'number' ? parameter : joined('product', [parameter, factor]);
  });
  return joined('sum', [...summands, ...offsets]);
}

/**
 * @param {Work} work
 * @param {Source} source
 * @param {Request} request
 */
export function* measurementsOf(work, source, { workOut = '', back }) {
  const model = yield* work.model();
  const { sigma, sigmaX, absolute, fixed, bounds, by } = work.inputs.fitOptions;
  const { can, link, options, formula } = kindOf(model);
  const lines = yield* linesOf(model, source, workOut);
  const reading = yield* readingOf(work, source, back);
  const x = (yield* shapeOf(work)).x?.column;
  const stated = Object.entries({ fixed, bounds, by }).filter(
    ([name, value]) => options.includes(name) && Object.keys(value ?? {}).length > 0,
  );
  const isBelieved = Boolean(sigma && absolute);
  const isAsked = isBelieved || source.sigmaX || stated.length || lines.length || reading;
  const needsOwnFit = Boolean(isAsked) && can.inference && link === 'identity';
  const parameters =
    needsOwnFit || formula === 'expression' ? yield* parametersOf(model, source) : [];
  const right = rightSideOf(model, parameters);
  return {
    ...{ parameters, lines, reading, right, x, isBelieved },
    response: model.expressions().response,
    slope: x === undefined ? undefined : slopeOf(right, x),
    aliases: workOutLines(model, '').aliases,
    /** As the package takes them. */
    weights: sigma && { sigma, ...(sigmaX && { sigmaX }), ...(absolute && { absolute }) },
    options: stated,
    /** The usual routines of Python and R cannot do it, so their scripts minimise χ² themselves. */
    needsOwnFit,
  };
}
