// The list of the kinds of model.
import { curve } from './curve.js';
import { linear } from './linear.js';

/**
 * The kind that these options of a lab, or of a candidate, ask for.
 * @param {{ curve?: boolean }} options
 */
export const kindFor = (options) => (options.curve ? curve : linear);

/**
 * What one model can do. A penalty, or a descent that has not converged, takes away its errors.
 * @param {{ method: { kind: string, converged?: boolean } }} model
 * @returns {import('./kind.js').ModelKind}
 */
export function kindOf({ method }) {
  const kind = kindFor({ curve: method.kind === 'curve' });
  const penalised = method.kind === 'penalised';
  const inference = kind.can.inference && !penalised && method.converged !== false;
  return { ...kind, can: { ...kind.can, inference }, penalised };
}
