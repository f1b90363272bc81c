// The lines of a script that add the lab's columns, apply its filter and make its categories.
import { quoteName } from '../../core/index.js';
import {
  categoryCall,
  columnsIn,
  expressionText,
  fromReport,
  parseExpression,
} from '../../core/stepwise.js';
import { entryOf } from '../document/shaping.js';
import { PythonWriter, RWriter } from './arithmetic.js';
import { quoted } from './script.js';
import { bracketed, literal } from './syntax.js';

/** @import { Work } from '../work/work.js' */
/** @import { Plan } from './plan.js' */

/**
 * The filter and the added columns that a fit of these columns depends on, and all that they read.
 * @param {Work} work
 * @param {Iterable<string | undefined>} used
 */
export function* shapingFor(work, used) {
  const { table } = yield* work.extended();
  const ownCount = (yield* work.edited()).columns.length;
  const names = table.columns.map(({ name }) => name);
  /** @type {Set<string>} */
  const inputs = new Set();
  /** @type {(text: string, known: string[]) => import('../../core/base/types.js').Expression} */
  function parsed(text, known) {
    const tree = parseExpression(categoryCall(text)?.inner ?? text, known);
    for (const name of columnsIn(tree)) inputs.add(name);
    return fromReport(tree);
  }
  const { filter: text, columns } = work.shaping;
  const filter = text ? { text, condition: parsed(text, names) } : undefined;
  const wanted = new Set(used);
  const added = [];
  for (let index = names.length - 1; index >= ownCount; index--) {
    const name = names[index];
    if (!wanted.has(name) && !inputs.has(name)) continue;
    const text = String(entryOf(columns, name));
    const undefinedSomewhere = table.notes.some(
      (note) => note.code === 'undefined-values' && note.column === name,
    );
    added.unshift({ name, text, value: parsed(text, names.slice(0, index)), undefinedSomewhere });
  }
  return { filter, added, inputs, isActive: Boolean(filter) || added.length > 0 };
}

/** @type {(plan: Plan, name: string) => Plan['columns'][number]} */
const columnNamed = ({ columns }, name) => columns.filter((column) => column.name === name)[0];

/** @param {Plan} plan */
const modelColumns = ({ columns }) => columns.filter(({ fitted }) => fitted);

/** @param {Plan} plan */
export function shapingInPython(plan) {
  const { added, filter } = plan.shaping;
  const writer = new PythonWriter({ columns: plan.columns, incomplete: true });
  return [
    added.map(({ name, value, undefinedSomewhere }) => {
      const { id, levels } = columnNamed(plan, name);
      return [
        `data["${id}"] = ${levels ? writer.text(value) : writer.number(value)}`,
        undefinedSomewhere && `data["${id}"] = data["${id}"].where(np.isfinite(data["${id}"]))`,
      ];
    }),
    filter && `data = data[${writer.condition(filter.condition)}]`,
    bracketed(
      'data = data.dropna(subset=[',
      modelColumns(plan).map(({ id }) => `"${id}"`),
      '])',
    ),
  ];
}

/** @param {Plan} plan */
export function shapingInR(plan) {
  const { added, filter } = plan.shaping;
  const writer = new RWriter(plan);
  return [
    added.map(({ name, value, undefinedSomewhere }) => {
      const { id, levels } = columnNamed(plan, name);
      return [
        `data$${id} <- with(data, ${levels ? writer.text(value) : writer.number(value)})`,
        undefinedSomewhere && `data$${id}[!is.finite(data$${id})] <- NA`,
      ];
    }),
    filter && `data <- subset(data, ${writer.condition(filter.condition)})`,
    bracketed(
      'data <- data[c(',
      modelColumns(plan).map(({ id }) => quoted(id)),
      ')]',
    ),
  ];
}

/**
 * The package's calls: those that add the columns, and those that come after rows are left out.
 * @param {Plan} plan
 */
export function shapingInJavaScript({ shaping: { added, filter }, columns }) {
  /** @param {string[][]} pairs */
  const adding = (pairs) =>
    pairs.length &&
    bracketed(
      'table = addColumns(table, {',
      pairs.map(([name, text]) => literal({ [name]: text }).slice(1, -1)),
      '});',
    );
  const categories = columns.flatMap(({ name, reference, fittedLevels }) => {
    if (reference === undefined) return [];
    const named =
      fittedLevels?.[0] === reference
        ? `, ref = ${expressionText({ kind: 'text', text: reference })}`
        : '';
    return [[name, `C(${quoteName(name)}${named})`]];
  });
  return {
    imports: [added.length + categories.length > 0 && 'addColumns', filter && 'filter'],
    before: adding(added.map(({ name, text }) => [name, text])),
    after: [filter && `table = filter(table, ${literal(filter.text)});`, adding(categories)],
  };
}
