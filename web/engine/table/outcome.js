// Which columns could be the response of a model of yes or no, or of counts.

/** @import { Summary } from '../../glue/drawing.js' */

/** @typedef {{ name: string, type: string, summary: Summary, identifier?: boolean }} Column */

const OUTCOME_NAME =
  /^(y|outcome|result|response|target|label|class|direction|diagnosis|default(ed)?|surviv(ed|al)|died|admit(ted)?|accepted|approved|pass(ed)?|fail(ed|ure)?|success|churn(ed)?|spam|fraud|purchased?|won|win)$/i;
const GROUP_NAME =
  /(^|[\s_.-])(sex|gender|(fe)?male|group|treat(ment|ed)?|condition|control)(?![a-z])/i;

/** @param {Column} column */
export const isZeroOne = ({ type, summary: { distinct, min, max } }) =>
  type === 'number' && distinct?.length === 2 && min === 0 && max === 1;

/** @param {Column} column */
const hasTwoClasses = (column) =>
  column.type === 'category' ? column.summary.distinct?.length === 2 : isZeroOne(column);

/**
 * The column that the table was made to predict, if that is yes or no: one that is named as an
 * outcome, or else a last column that is the only one of 0 and 1. Any other more likely groups the rows.
 * @template {Column} Candidate
 * @param {Candidate[]} columns
 */
export function outcomeAmong(columns) {
  // Two rows always have two values.
  const classes = columns.filter((column) => hasTwoClasses(column) && column.summary.count > 3);
  const last = columns[columns.length - 1];
  const named = classes.findLast(({ name }) => OUTCOME_NAME.test(name));
  const isLast = classes.length === 1 && classes[0] === last && isZeroOne(last);
  return named ?? (isLast && !GROUP_NAME.test(last.name) ? last : undefined);
}
