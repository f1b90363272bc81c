// The two classes of a yes-or-no response, and the probabilities at which they may be parted.
// The page imports this, so it imports nothing.

/** @import { Message } from '../../messages/language.js' */

/** @typedef {{ text: string, transformed: boolean, levels?: readonly string[] }} Response */

/**
 * 0.01, 0.02 … 0.99. All that depends on the threshold is worked out for each of them at once, so
 * that a slider moves it all in the same frame.
 */
export const THRESHOLDS = Array.from({ length: 99 }, (_, i) => (i + 1) / 100);

/** @param {number} threshold */
export const thresholdIndex = (threshold) =>
  Math.min(Math.max(Math.round(100 * threshold) - 1, 0), THRESHOLDS.length - 1);

/** @param {string} text of a response such as I(wage > 250) */
export const conditionOf = (text) => text.replace(/^I\((.*)\)$/s, '$1');

/**
 * The class that counts as 0, then the one that counts as 1.
 * @param {Response} response
 * @returns {Message[]}
 */
export function classNames({ text, transformed, levels }) {
  if (levels || !transformed)
    return (levels ?? ['0', '1']).map((level) => ({
      id: 'class.level',
      values: { text, level, holds: '' },
    }));
  const condition = conditionOf(text);
  return [false, true].map((holds) => ({ id: 'class.condition', values: { condition, holds } }));
}

/**
 * The two predictors that span the plane of the classes, if the formula has just two with a scale.
 * @param {import('./shape.js').Shape} shape
 * @param {readonly { name: string, type: string }[]} columns
 */
export function planeNames({ x, others }, columns) {
  const names = [...new Set([x, ...others].map((piece) => piece?.column))].flatMap((name) =>
    columns.filter((column) => column.name === name && column.type !== 'category'),
  );
  return names.length === 2 ? names.map(({ name }) => name) : undefined;
}
