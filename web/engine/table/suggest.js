// A first formula for data that comes without one.
import { quoteName } from '../../core/formula.js';

/** @import { Summary } from '../../core/drawing.js' */

const ID_NAME = /(^|[\s_.-])(id|nr|no|index|rank|rownames?)\.?$|^(#|row|unnamed.*)$/i;
const TIME_NAME = /^(t|x|time|year|month|day|date)(?![a-z])/i;
const TIME_UNIT = /[([](m?s|sec|min|h)[)\]]$/i;
const UNCERTAINTY_NAME =
  /(^|[\s_.(-])(y?err(or)?|sigma|sd|std|stdev|sem|unc(ertainty)?)(?![a-z])|^[σ±]|^dy$/i;

/**
 * Whether a column only numbers the rows. Years count up too, but not from 0 or 1.
 * @param {string} name
 * @param {Summary} summary
 */
export function isIdentifier(name, { consecutive, min, count }) {
  if (TIME_NAME.test(name)) return false;
  return (
    ID_NAME.test(name) ||
    /[a-z](ID|Id)$/.test(name) ||
    (consecutive && count > 2 && (min === 0 || min === 1))
  );
}

/**
 * The column after a measured one, if its name says that it holds the uncertainties.
 * @param {string | null | undefined} measured
 * @param {{ name: string, type: string }[]} columns
 */
export function uncertaintyOf(measured, columns) {
  const next = columns.find((_, j) => j > 0 && columns[j - 1].name === measured);
  return next?.type === 'number' && UNCERTAINTY_NAME.test(next.name) && next.name;
}

/**
 * Tables tend to end with what was measured, and to begin with what it was measured against.
 * @param {{ name: string, type: string, clock?: boolean, identifier: boolean, summary: Summary }[]} columns
 */
export function suggestFormula(columns) {
  /** @typedef {(typeof columns)[number]} Candidate */
  /** @type {(list: Candidate[], ...wishes: ((column: Candidate) => unknown)[]) => Candidate | undefined} */
  const best = (list, ...wishes) =>
    wishes.reduce((left, wish) => (left.some(wish) ? left.filter(wish) : left), list)[0];
  /** @param {Candidate} column */
  const isElapsed = ({ name, summary }) => TIME_UNIT.test(name) && summary.increasing;
  /** @param {Candidate} column */
  const isTime = (column) =>
    column.type === 'date' || column.clock || TIME_NAME.test(column.name) || isElapsed(column);
  /** @param {number} least @returns {(column: Candidate) => boolean} */
  const takesValues =
    (least) =>
    ({ summary }) =>
      (summary.distinct?.length ?? least) >= least;
  const fullest = columns.reduce((most, { summary }) => Math.max(most, summary.count), 0);
  /** @type {((column: Candidate) => unknown)[]} */
  const usable = [
    takesValues(2),
    ({ type }) => type !== 'category',
    ({ identifier }) => !identifier,
    ({ summary }) => summary.count > fullest / 2,
    ({ name }) => columns.length < 3 || !UNCERTAINTY_NAME.test(name),
  ];

  const response = best(
    columns.toReversed(),
    ...usable,
    (column) => !isTime(column),
    takesValues(4),
  );
  if (!response) return '';
  const others = columns.filter((column) => column !== response);
  const predictor = best(others, ...usable, takesValues(4), isTime, isElapsed);
  return `${quoteName(response.name)} ~ ${predictor ? quoteName(predictor.name) : 1}`;
}
