// Words what the user should know about a fit.
import { noteOf } from '../../glue/errors.js';

/** @import { Note } from '../types.js' */
/** @import { Description, Method } from './record.js' */

// Past this squared condition number, double-double leaves standard errors under nine digits.
const MAX_INFLATION = 1e21;

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/**
 * @param {readonly string[]} items
 * @param {string} [conjunction]
 */
export function listed(items, conjunction = 'and') {
  const shown = items.length > 6 ? [...items.slice(0, 5), `${items.length - 5} more`] : items;
  if (shown.length < 2) return shown.join('');
  return `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

/**
 * @param {{ count: number, weightless: boolean, columns: string[] } | undefined} leftOut
 * @returns {Note[]}
 */
export function droppedRowNotes(leftOut) {
  if (!leftOut) return [];
  const { count, weightless, columns } = leftOut;
  const reasons = [];
  if (columns.length) reasons.push(`a missing value in ${listed(columns, 'or')}`);
  if (weightless) reasons.push('no weight');
  const message = `${counted(count, 'row')} with ${reasons.join(' or ')} ${count === 1 ? 'was' : 'were'} left out.`;
  return [{ code: 'rows-dropped', message, count }];
}

/**
 * Such as “1 − is_male”.
 * @param {number[]} weights
 * @param {Description} description
 */
function combinationText(weights, { terms, parts }) {
  const used = weights.flatMap((weight, j) => (weight ? [j] : []));
  if (used.length === 0) return '0 in every row';
  if (used.length > 4) return `determined by ${listed(used.map((j) => terms[j]))}`;
  const pieces = used.map((j, place) => {
    const size = String(Number(Math.abs(weights[j]).toPrecision(6)));
    const body = !parts[j].length ? size : size === '1' ? terms[j] : `${size} · ${terms[j]}`;
    return place === 0
      ? `${weights[j] < 0 ? '−' : ''}${body}`
      : ` ${weights[j] < 0 ? '−' : '+'} ${body}`;
  });
  return pieces.join('');
}

/**
 * @param {{ term: number, variable?: number, distinct: number, combination?: number[],
 *   blurred?: boolean }} reason
 * @param {Description} description
 */
function redundancyMessage({ term, variable, distinct, combination, blurred }, description) {
  const name = description.terms[term];
  if (blurred) return `${name} has no coefficient: only rounding tells it from earlier terms.`;
  if (combination) {
    return `${name} is ${combinationText(combination, description)}, so it adds nothing and has no coefficient.`;
  }
  if (variable === undefined) {
    const { n } = description.metrics;
    return `${name} has no coefficient: ${counted(n, 'row')} can determine only ${counted(n, 'term')}.`;
  }
  const { label } = description.variables[variable];
  const cause =
    distinct === 1 ? 'has the same value in every row' : `has only ${distinct} distinct values`;
  return `${name} has no coefficient: ${label} ${cause}.`;
}

/**
 * @param {Description} description
 * @param {Method} method
 * @param {any} report
 * @returns {Note[]}
 */
export function fitNotes(
  description,
  method,
  { leftOut, redundant = [], notes: fromCore = [], inflation },
) {
  const { terms, coefficients, metrics, variables, response, intercept } = description;
  const notes = droppedRowNotes(leftOut);
  /** @type {(code: string, message: string) => void} */
  const note = (code, message) => notes.push({ code, message });

  for (const { id, values } of fromCore) notes.push(noteOf(id, values));
  for (const reason of redundant) note('redundant-term', redundancyMessage(reason, description));
  const unexplained = terms.filter((_, j) => coefficients[j] === null).slice(redundant.length);
  if (unexplained.length) {
    note('redundant-term', `Earlier terms also determine ${listed(unexplained)}.`);
  }
  if (inflation > MAX_INFLATION) {
    note(
      'ill-conditioned',
      'Some terms so nearly repeat others that the coefficients and their errors may have few correct digits. Use fewer terms, or subtract a typical value from a column that is far from 0.',
    );
  }
  for (const { label, levels } of variables) {
    if (levels?.length !== 1) continue;
    note('single-level', `${label} is “${levels[0]}” in every row, so it tells no rows apart.`);
  }
  const estimated = coefficients.length - redundant.length - unexplained.length;
  if (estimated >= metrics.n && method.kind !== 'penalised') {
    const culprit = variables.find(({ levels }) => levels?.length === metrics.n);
    const cause = culprit
      ? `${culprit.label} is different in every row`
      : 'There are as many coefficients as rows';
    note(
      'saturated',
      `${cause}, so the model can match any data. Its errors say nothing about new rows.`,
    );
  }
  if (metrics.r2 === null) {
    note('constant-response', `${response.text} is the same in every row, so R² is not defined.`);
  } else if (!intercept) {
    note(
      'uncentred-r2',
      'Without an intercept R² is uncentred: it is measured about 0, not the mean, and cannot be compared with that of a model that has one.',
    );
  }
  return notes;
}
