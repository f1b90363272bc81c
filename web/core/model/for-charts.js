// What a chart needs of a model, beyond its predictions.
import { startResiduals, startTypical } from '../../glue/model.js';
import { runOnRows } from './jobs.js';
import { openFor } from './new-rows.js';
import { runOnOwnRows } from './own-rows.js';

/** @import { Steps } from '../../glue/steps.js' */
/** @import { ModelRecord } from './record.js' */

/** @typedef {number | string} Value A number, or the name of a level. */

/**
 * For each row, on the scale of the response as written, and NaN where there is none. A partial
 * residual is the residual plus the prediction with some predictors held still.
 * @param {ModelRecord} record
 * @param {import('../base/types.js').Data} data
 * @param {readonly { name: string, value: Value }[]} [held]
 * @returns {Steps<Record<'response' | 'fitted' | 'residuals' | 'partial', Float64Array>>}
 */
export function* partialResidualSteps(record, data, held = []) {
  const codes = record.columns.map(({ name, levels }) => {
    const value = held.findLast((setting) => setting.name === name)?.value ?? null;
    return typeof value === 'string' ? (levels?.indexOf(value) ?? null) : value;
  });
  const { outputs } = yield* runOnRows(
    record,
    openFor(record, data),
    (job, rowCount) => startResiduals(job, rowCount, codes),
    { outputs: 4, lenient: true },
  );
  const [response, fitted, residuals, partial] = outputs;
  return { response, fitted, residuals, partial };
}

/**
 * Of the rows that were fitted.
 * @typedef {object} Typical
 * @property {{ name: string, mean: number, values?: Value[] }[]} predictors `values`, in ascending
 *   order, belong to a category and to a number that takes only one or two.
 * @property {{ level: Value, count: number, ranges: Record<string, [number, number]> }[]} groups
 *   For each such value of the column `by`, the range of each numeric predictor.
 */

/**
 * @param {ModelRecord} record
 * @param {string} [by]
 * @returns {Steps<Typical>}
 */
export function* typicalSteps(record, by) {
  const { columns, description } = record;
  const groupColumn = columns.findIndex(({ name }) => name === by);
  /** @type {{ report: { columns: any[], groups?: any[] } }} */
  const { report } = yield* runOnOwnRows(record, (job, ...rows) =>
    startTypical(job, ...rows, groupColumn),
  );
  /** @type {(column: number, value: number) => Value} */
  const named = (column, value) => columns[column].levels?.[value] ?? value;
  const inputs = new Map(report.columns.map(({ column }, input) => [columns[column].name, input]));

  const predictors = description.predictors.map(({ name }) => {
    const { column, mean, values } = report.columns[Number(inputs.get(name))];
    if (!values) return { name, mean };
    const ascending = Array.from(Float64Array.from(values).sort(), (value) => named(column, value));
    return { name, mean, values: ascending };
  });
  const numeric = description.predictors.filter(({ type }) => type !== 'category');
  const groups = (report.groups ?? [])
    .toSorted((a, b) => a.value - b.value)
    .map(({ value, count, ranges }) => {
      const entries = numeric.map(({ name }) => {
        const at = 2 * Number(inputs.get(name));
        return [name, [ranges[at], ranges[at + 1]]];
      });
      return { level: named(groupColumn, value), count, ranges: Object.fromEntries(entries) };
    });
  return { predictors, groups };
}
