// The engine's tasks that say how a shaping fares, and try one before it is adopted.
import { asCategory, columnsIn, nodesIn, parseFormula } from '../../core/stepwise.js';
import { countIn } from '../document/runs.js';
import { entryOf, tidied, without } from '../document/shaping.js';
import { columnNames, withBackticks } from '../model/rewrite.js';
import { hasParameters, unlessRefused } from '../model/shape.js';
import { describeTable } from '../table/facts.js';
import { rowsMeeting } from '../work/shaped.js';
import { Work } from '../work/work.js';
import { columnsRead, shapingWithNames } from './names.js';

/** @import { Shaping } from '../document/shaping.js' */

/** A menu of reference levels has no more than these. */
const MOST_LISTED = 1000;

/** @param {Work} work */
export function* describeShaping(work) {
  const { table, faults } = yield* work.extended();
  const chosen = yield* work.filtered();
  return {
    filter: chosen && {
      text: work.shaping.filter,
      kept: chosen.kept,
      total: table.rowCount - countIn(work.inputs.edits.deleted),
      fault: chosen.fault,
    },
    columnFaults: faults,
    categoryFaults: (yield* work.categorised()).faults,
    notes: [
      ...(chosen?.notes ?? []),
      ...table.notes.filter(({ code }) => code === 'unknown-level' || code === 'undefined-values'),
    ],
  };
}

/**
 * The text with any backticks that it lacks, and why it cannot be a filter, if so.
 * @param {Work} work
 * @param {string} text
 */
export function* checkFilter(work, text) {
  const spelled = withBackticks(text, yield* columnNames(work));
  const { table } = yield* work.extended();
  return { spelled, fault: text ? (yield* rowsMeeting(table, spelled)).fault : undefined };
}

/**
 * A name that would change what the formula or another expression means is as good as taken.
 * @param {Work} work
 * @param {string} name
 */
function* refusalOfName(work, name) {
  const names = yield* columnNames(work);
  // An object would put such a name before all others, and so before the columns that it needs.
  if (!/\D/.test(name)) return { id: 'reshape.name-needs-letter', values: {} };
  if (names.includes(name)) return { id: 'grid.name-taken', values: { name } };
  const { response, right } = parseFormula(work.inputs.formula, names, {
    curve: hasParameters(work),
  });
  const isSpecial = [response, right]
    .flatMap(nodesIn)
    .some((node) => node.name === name && (node.kind === 'parameter' || node.kind === 'constant'));
  return isSpecial ? { id: 'reshape.name-in-formula', values: { name } } : undefined;
}

/**
 * The shaping with a column added, or with the column `replaces` given this expression; or the fault.
 * @param {Work} work
 * @param {{ name: string, expression: string, replaces?: string }} column
 * @returns {import('../work/work.js').TaskSteps<{ spelled: string, shaping?: Shaping, fault?: import('../work/shaped.js').Fault }>}
 */
export function* withColumn(work, { name, expression, replaces }) {
  const spelled = withBackticks(expression, yield* columnNames(work));
  const refusal = name === replaces || !expression ? undefined : yield* refusalOfName(work, name);
  if (refusal) return { spelled, fault: refusal };
  const own = replaces ?? (name || '?');
  const shaping = { ...work.shaping, columns: { ...work.shaping.columns, [own]: spelled } };
  const { faults } = yield* new Work(work.memory, { ...work.inputs, shaping }).extended();
  const fault = faults.find((other) => other.name === own)?.fault;
  return fault ? { spelled, fault } : { spelled, shaping };
}

/**
 * The shaping without an added column, and a formula that does without it.
 * @param {Work} work
 * @param {string} name
 */
export function* withoutColumn(work, name) {
  const { columns, categories, filter } = work.shaping;
  const names = yield* columnNames(work);
  const shaping = tidied({
    columns: without(columns, name),
    filter,
    categories: without(categories, name),
  });
  if (columnsRead(shaping, names).includes(name)) {
    return { fault: { id: 'reshape.column-in-use', values: { name } } };
  }
  const { formula, fitOptions } = work.inputs;
  const { response, right } = parseFormula(formula, names, { curve: hasParameters(work) });
  const weighing = [fitOptions.sigma, fitOptions.sigmaX].flatMap((text) =>
    text === name ? name : columnsRead({ filter: text }, names),
  );
  if (![...columnsIn(response), ...columnsIn(right), ...weighing].includes(name))
    return { change: { shaping } };
  const { suggestion, suggestedFamily: family } = yield* describeTable(
    new Work(work.memory, { ...work.inputs, shaping }),
  );
  return { change: { shaping, formula: suggestion, fitOptions: family ? { family } : {} } };
}

/**
 * @param {Work} work
 * @param {{ from: string, to: string }} change
 */
export function* renameInShaping(work, { from, to }) {
  return shapingWithNames(work.shaping, yield* columnNames(work), new Map([[from, to]]));
}

/**
 * A category's levels, in their own order.
 * @param {Work} work
 * @param {string} name
 */
export function* listLevels(work, name) {
  const { table } = yield* work.extended();
  const column = table.columns.find((other) => other.name === name);
  const isCategory = column?.levels || entryOf(work.shaping.categories, name) !== undefined;
  const levels = column && isCategory ? unlessRefused(() => asCategory(column))?.levels : undefined;
  return { name, levels: levels?.slice(0, MOST_LISTED) ?? [] };
}

/**
 * Throws if the column cannot be a category.
 * @param {Work} work
 * @param {string} name
 */
export function* checkCategory(work, name) {
  const column = (yield* work.extended()).table.columns.find((other) => other.name === name);
  if (column) asCategory(column);
}
