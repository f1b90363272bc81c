// Words for the response's units, in which misses and losses are measured.
import { kindNamed } from '../../ui/axis.js';

/** @import { Kind } from '../../../charts/times.js' */
/** @import { Lab } from '../../state/lab.js' */

/**
 * Whether the response, as the formula writes it, is a number, a date or a time.
 * @param {Lab} lab
 */
export function responseKind(lab) {
  const response = lab.fit.value?.response;
  return response?.transformed ? 'number' : kindNamed(lab, response?.column);
}

/**
 * The loss's name. Dates and times are fitted as days, which it has to say.
 * @param {Lab} lab
 * @param {string} loss as the kind of model names it
 */
export const lossLabel = (lab, loss) =>
  lab.say(`figures.loss.${/** @type {'mse' | 'loss'} */ (loss)}`, {
    days: responseKind(lab) !== 'number',
  });

/**
 * A difference between two values: a time for times, and so many days for dates.
 * @param {Lab} lab
 * @param {number} miss
 * @param {Kind} [kind]
 * @param {number} [digits]
 */
export const missText = ({ say, format }, miss, kind, digits = 4) =>
  kind === 'date'
    ? say('figures.days', { days: format.number(miss, digits) })
    : format.value(miss, kind, digits);
