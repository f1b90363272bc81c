// A first formula for data that comes without one.
import { quoteName } from '../../core/index.js';
import { usualUnit } from '../document/time-units.js';
import { isZeroOne, outcomeAmong } from './outcome.js';

/** @import { Note } from '../../core/index.js' */
/** @import { Summary } from '../../glue/drawing.js' */

/** More than a summary lists. */
const MANY_VALUES = 9;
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
 * The column with the σ of a measured one's cells; or the one after it, if its name says so.
 * @param {string | null | undefined} measured
 * @param {{ name: string, type: string, sigma?: string }[]} columns
 */
export function uncertaintyOf(measured, columns) {
  const stated = columns.find(({ name }) => name === measured)?.sigma;
  if (stated) return stated;
  const next = columns.find((_, j) => j > 0 && columns[j - 1].name === measured);
  return next?.type === 'number' && UNCERTAINTY_NAME.test(next.name) && next.name;
}

/**
 * @typedef {object} Candidate
 * @property {string} name
 * @property {string} type
 * @property {boolean} [clock]
 * @property {string} [sigma]
 * @property {boolean} identifier
 * @property {Summary} summary
 * @property {boolean} [undecided] It holds dates whose order has yet to be chosen.
 */
/** @typedef {(column: Candidate) => unknown} Preference */

/**
 * Each preference in turn narrows the choice, unless it would leave none.
 * @type {(columns: Candidate[], ...preferences: Preference[]) => Candidate | undefined}
 */
const best = (columns, ...preferences) =>
  preferences.reduce((left, holds) => (left.some(holds) ? left.filter(holds) : left), columns)[0];

/** @type {Preference} */
const isElapsed = ({ name, summary }) => TIME_UNIT.test(name) && summary.increasing;

/** @type {Preference} */
const isTime = (column) =>
  column.type === 'date' || TIME_NAME.test(column.name) || isElapsed(column);

/** @type {(least: number) => Preference} */
const takesValues =
  (least) =>
  ({ summary }) =>
    (summary.distinct?.length ?? least) >= least;

/**
 * A column that is a category only until a question is answered, as what it will then be.
 * @param {Candidate} column
 * @param {readonly Note[]} notes
 * @returns {Candidate}
 */
function onceAnswered(column, notes) {
  const asked = notes.filter((note) => note.column === column.name).map(({ id }) => id);
  const undecided = asked.includes('ambiguous-column.order');
  if (!undecided && !asked.includes('ambiguous-column.mark')) return column;
  return { ...column, type: undecided ? 'date' : 'number', identifier: false, undecided };
}

/**
 * Tables tend to end with what was measured, and to begin with what it was measured against.
 * @param {Candidate[]} read
 * @param {readonly Note[]} notes
 * @returns {{ formula: string, family?: 'binomial' }}
 */
export function suggestFormula(read, notes) {
  const sigmas = new Set(read.map(({ sigma }) => sigma));
  const columns = read
    .filter(({ name }) => !sigmas.has(name))
    .map((column) => onceAnswered(column, notes));
  const fullest = columns.reduce((most, { summary }) => Math.max(most, summary.count), 0);
  /** @type {Preference[]} */
  const usable = [
    takesValues(2),
    ({ type }) => type !== 'category',
    ({ identifier }) => !identifier,
    ({ summary }) => summary.count > fullest / 2,
    ({ name }) => columns.length < 3 || !UNCERTAINTY_NAME.test(name),
  ];

  const outcome = outcomeAmong(columns);
  if (outcome && columns.length > 1) {
    const others = columns.filter((column) => column !== outcome && !column.identifier);
    // Two measurements and nothing else are a plane with two classes in it.
    const isPlane =
      others.length === 2 && others.every((one) => one.type === 'number' && takesValues(4)(one));
    const predictor = best(others, ...usable, takesValues(4), takesValues(MANY_VALUES));
    const predictors = isPlane ? others : predictor ? [predictor] : [];
    const right = predictors.map(({ name }) => quoteName(name)).join(' + ') || 1;
    return {
      formula: `${quoteName(outcome.name)} ~ ${right}`,
      ...(isZeroOne(outcome) && { family: /** @type {const} */ ('binomial') }),
    };
  }

  const response = best(
    columns.toReversed(),
    ...usable,
    (column) => !isTime(column),
    takesValues(4),
  );
  if (!response) return { formula: '' };
  const others = columns.filter((column) => column !== response);
  const predictor = best(
    others,
    ...usable,
    takesValues(4),
    ({ undecided }) => !undecided,
    isTime,
    isElapsed,
  );
  const x = predictor ? quoteName(predictor.name) : 1;
  const unit = usualUnit(predictor ?? {});
  return { formula: `${quoteName(response.name)} ~ ${unit === 'days' ? x : `${unit}(${x})`}` };
}
