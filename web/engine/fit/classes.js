// Which class each drawn row is in. It needs no fit, since separated classes have none.
import { expressionSteps } from '../../core/stepwise.js';
import { classNames } from '../model/classes.js';
import { columnNamed } from '../model/rows.js';
import { shapeOf } from '../model/shape.js';

/** @import { Model, Table } from '../../core/index.js' */
/** @import { ResultOf, Work } from '../work/work.js' */

/** @typedef {NonNullable<ResultOf<typeof classesOf>>['outcome']} Outcome */

/**
 * A filter may leave two levels of many.
 * @param {Work} work
 * @param {string} name of a category
 */
function* levelsInUse(work, name) {
  const { values, levels } = columnNamed(yield* work.table(), name);
  const inUse = yield* work.rowsInUse();
  const codes = new Set(inUse ? values.filter((_, row) => inUse[row]) : values);
  return levels?.filter((_, code) => codes.has(code));
}

/**
 * The `values` are 0, 1, a share between them, or NaN. Nothing if the response is not yes or no.
 * @param {Work} work
 * @param {Table} points with the response's columns
 * @param {Model} [model]
 */
export function* classesOf(work, points, model) {
  const { text, column: name } = (yield* shapeOf(work)).response;
  const column = columnNamed(points, name);
  if (!column) return undefined;
  const isColumn = model ? !model.response.transformed : [name, `\`${name}\``].includes(text);
  const { levels: all } = column;
  const levels =
    isColumn && all ? (model?.response.levels ?? (yield* levelsInUse(work, name))) : undefined;
  if (levels && levels.length !== 2) return undefined;
  const values = levels
    ? column.values.map((code) => levels.indexOf(all?.[code] ?? ''))
    : yield* expressionSteps(points, text);
  const outcome = {
    names: classNames({ text: isColumn ? name : text, transformed: !isColumn, levels }),
    /** What the response's cell holds for each class. A comparison has no such cell. */
    cells: isColumn ? (levels ?? [0, 1]) : undefined,
    column: name,
  };
  return {
    outcome,
    values: values.map((value) => (value >= 0 && value <= 1 ? value : Number.NaN)),
  };
}
