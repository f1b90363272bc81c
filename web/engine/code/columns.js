// The columns that a script reads, and the clean copy that holds just those.
import { fromReport, parseExpression, structureOf } from '../../core/stepwise.js';
import { fillRuns } from '../document/runs.js';
import { entryOf } from '../document/shaping.js';
import { csvSteps } from '../export/csv.js';
import { remark } from './script.js';
import { shapingFor } from './shaping.js';
import { namer } from './syntax.js';

/** @import { Expression } from '../../core/base/types.js' */
/** @import { Work } from '../work/work.js' */

/** @type {(expression: Expression) => string[]} */
export const columnsOfExpression = (expression) =>
  expression.kind === 'column'
    ? [expression.name]
    : expression.kind === 'level'
      ? columnsOfExpression(expression.of)
      : [...new Set('parts' in expression ? expression.parts.flatMap(columnsOfExpression) : [])];

/**
 * A clean copy is safe in a spreadsheet too. Where a level would not be, all the column's levels
 * get a number in front, which keeps their order and so the baseline.
 * @param {string[]} levels
 */
export function cleanLevels(levels) {
  const awkward = /(^|[,;])[\s"]*[-=+@＝＋－＠]|^\s|\s$|\p{C}/u;
  if (!levels.some((level) => awkward.test(level))) return levels;
  const digits = String(levels.length).length;
  return levels.map(
    (level, code) =>
      `level ${String(code + 1).padStart(digits, '0')} (${remark(level).replace(/[,;]/g, ' ')})`,
  );
}

/**
 * @param {string} text a column's name as it is, or else an expression
 * @param {string[]} names
 * @returns {Expression}
 */
function sigmaOf(text, names) {
  const name = names.includes(text)
    ? text
    : names.find((one) => one.toLowerCase() === text.toLowerCase());
  return name === undefined ? fromReport(parseExpression(text, names)) : { kind: 'column', name };
}

/**
 * Those that the formula mentions or the shaping reads, in the table's order and before any is made a
 * category. `id` is a column's name in the code. It is `fitted` if the model reads it, and `needed`
 * unless the formula only removes it.
 * @param {Work} work
 */
export function* columnsOf(work) {
  const { table } = yield* work.extended();
  const shown = (yield* work.table()).columns;
  const model = yield* work.model();
  const { sigma: ofY, sigmaX: ofX } = work.inputs.fitOptions;
  const names = table.columns.map(({ name }) => name);
  const [sigma, sigmaX] = [ofY, ofY && ofX].map((text) =>
    text ? sigmaOf(text, names) : undefined,
  );
  const mentioned = new Map(structureOf(model).columns.map((column) => [column.name, column]));
  const needed = new Set([
    ...columnsOfExpression(model.expressions().response),
    ...model.predictors.map(({ name }) => name),
    ...[sigma, sigmaX].flatMap((one) => (one ? columnsOfExpression(one) : [])),
  ]);
  const shaping = yield* shapingFor(work, [...mentioned.keys(), ...needed]);
  const idOf = namer();
  const columns = table.columns.flatMap((column, position) => {
    const { name } = column;
    const [fitted, isInput] = [needed.has(name), shaping.inputs.has(name)];
    if (!mentioned.has(name) && !fitted && !isInput) return [];
    const fittedLevels = mentioned.get(name)?.levels;
    const computed = shaping.added.find((added) => added.name === name);
    const reference = shown[position].levels && entryOf(work.shaping.categories, name);
    return [
      {
        name,
        id: idOf(name),
        position,
        column,
        fitted,
        needed: fitted || isInput,
        fittedLevels,
        computed,
        reference,
      },
    ];
  });
  return { columns, shaping, idOf, sigma, sigmaX };
}

/**
 * 1 for each row that is excluded, deleted or held out.
 * @param {Work} work
 */
export function* rowsLeftOut(work) {
  const { rowCount } = yield* work.table();
  const marks = Uint8Array.from((yield* work.heldOut()) ?? { length: rowCount });
  for (const row of work.inputs.edits.excluded) marks[row] = 1;
  return fillRuns(marks, work.inputs.edits.deleted, 1);
}

/**
 * Only the columns read, with dates and times as days. It has the rows fitted and, where the script
 * does the shaping, those that it drops.
 * @param {Work} work
 */
export function* cleanCopy(work) {
  const { columns: all, shaping } = yield* columnsOf(work);
  const columns = all.filter(({ computed }) => !computed);
  const leftOut = yield* rowsLeftOut(work);
  const needed = columns
    .filter(({ needed }) => needed && !shaping.isActive)
    .map(({ column }) => column.values);
  return yield* csvSteps(
    columns.map(({ id, column: { values, levels } }) => ({
      name: id,
      type: 'number',
      values,
      levels: levels && cleanLevels(levels),
    })),
    { keeps: (row) => !leftOut[row] && needed.every((values) => Number.isFinite(values[row])) },
  );
}
