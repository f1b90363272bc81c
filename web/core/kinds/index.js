// The list of the kinds of model.
import { choiceOption } from '../base/options.js';
import { curve } from './curve.js';
import { binomial, poisson } from './glm.js';
import { linear } from './linear.js';

/** @import { Kind, KindDescription, ModelKind } from './kind.js' */

export const KINDS = [linear, curve, binomial, poisson];

export const FAMILIES = [...new Set(KINDS.map(({ family }) => family))];

/** @type {(name: string) => KindDescription} */
export const kindNamed = (name) =>
  /** @type {KindDescription} */ (KINDS.find((kind) => kind.name === name));

/** @type {(method: { kind: string, family?: string }) => KindDescription} */
export const kindByMethod = ({ kind, family = 'gaussian' }) =>
  /** @type {KindDescription} */ (
    KINDS.find((one) => one.family === family && one.fitting.methods.includes(kind))
  );

/** @type {(description: KindDescription) => Kind} */
export const plain = ({ fitting: _, ...kind }) => kind;

/**
 * The name of the kind that `family` asks for; empty where the response is to decide.
 * @param {unknown} family
 */
export function kindOfFamily(family) {
  if (family === undefined) return '';
  choiceOption('family', family, FAMILIES);
  return String(KINDS.find((kind) => kind.family === family)?.name);
}

/**
 * The kind that these options of a lab, or of a candidate, ask for, if the response is a number.
 * @param {{ curve?: boolean, family?: string }} options
 */
export const kindFor = (options) =>
  plain(options.curve ? curve : kindNamed(kindOfFamily(options.family) || linear.name));

/**
 * What one model can do. A penalty, or a descent that has not converged, takes away its errors.
 * @param {{ method: { kind: string, family?: string, converged?: boolean } }} model
 * @returns {ModelKind}
 */
export function kindOf({ method }) {
  const kind = plain(kindByMethod(method));
  const penalised = method.kind === 'penalised';
  const inference = kind.can.inference && !penalised && method.converged !== false;
  return { ...kind, can: { ...kind.can, inference }, penalised };
}
