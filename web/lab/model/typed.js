// The formula box's part of the document.

/** @import { Lab } from '../state/lab.js' */

/**
 * The `text` as it was typed, for as long as the `formula` that it was read as is the lab's. Its x
 * and y are the axes of the formula `before`. See `Reading` for the rest.
 * @param {Lab} lab
 */
export function typedFormula(lab) {
  const texts = { text: '', formula: '', before: '', trial: '', asTrial: '' };
  const typed = lab.settings('typed', { ...texts, beforeCurve: false });
  const holds =
    typed.formula === lab.document.formula && (!typed.trial || typed.trial === trialOf(lab));
  return holds && lab.document.settings.typed ? typed : undefined;
}

/**
 * A curve with no parameters that is set beside the fit, or ''.
 * @param {Lab} lab
 */
export const trialOf = (lab) => lab.settings('trial', { formula: '' }).formula;
