// The list of the kinds of model.
import { curve } from './curve.js';
import { linear } from './linear.js';

/** @import { Kind, KindDescription, ModelKind } from './kind.js' */

export const KINDS = [linear, curve];

/** @type {(name: string) => KindDescription} */
export const kindNamed = (name) =>
  /** @type {KindDescription} */ (KINDS.find((kind) => kind.name === name));

/** @type {(method: { kind: string }) => KindDescription} */
export const kindByMethod = (method) =>
  /** @type {KindDescription} */ (
    KINDS.find(({ fitting }) => fitting.methods.includes(method.kind))
  );

/** @type {(description: KindDescription) => Kind} */
const plain = ({ fitting: _, ...kind }) => kind;

/**
 * The kind that these options of a lab, or of a candidate, ask for.
 * @param {{ curve?: boolean }} options
 */
export const kindFor = (options) => plain(options.curve ? curve : linear);

/**
 * What one model can do. A penalty, or a descent that has not converged, takes away its errors.
 * @param {{ method: { kind: string, converged?: boolean } }} model
 * @returns {ModelKind}
 */
export function kindOf({ method }) {
  const kind = plain(kindByMethod(method));
  const penalised = method.kind === 'penalised';
  const inference = kind.can.inference && !penalised && method.converged !== false;
  return { ...kind, can: { ...kind.can, inference }, penalised };
}
