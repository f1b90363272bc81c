// Small tables for tasks that draw: a sample of the rows, and made-up rows to predict for.
import { sampleSteps, structureOf } from '../../core/stepwise.js';

/** @import { Column, Table } from '../../core/types.js' */
/** @import { Work } from '../work/work.js' */

/** @typedef {{ name: string, value: number | string | Float64Array }} Setting */

const DRAWN_ROWS = 2000;

/**
 * @param {Table} table
 * @param {string} name
 */
export const columnNamed = ({ columns }, name) =>
  /** @type {Column} */ (columns.find((column) => column.name === name));

/**
 * The rows to draw, among those that have all that the model needs. The sample is taken before
 * edits, so that it holds still while a point is dragged; edited rows are always in it.
 * @param {Work} work
 * @param {string} xName
 * @param {string} yName
 */
export function* drawnRows(work, xName, yName) {
  const table = yield* work.table();
  const { table: file } = yield* work.file();
  const model = yield* work.model();
  const { cells, excluded } = work.inputs.edits;
  const [x, y] = [xName, yName].map((name) => table.columns.indexOf(columnNamed(table, name)));
  const sample = yield* work.memory.keep('sample', [work.fileKey, x, y], () =>
    sampleSteps(file.columns[x].values, file.columns[y].values, DRAWN_ROWS),
  );
  const needed = [...model.predictors.map(({ name }) => name), yName].map((name) =>
    columnNamed(table, name),
  );
  if (!model.response.column)
    needed.push(...structureOf(model).columns.map(({ name }) => columnNamed(table, name)));
  const left = new Set(excluded);
  const rows = [...new Set([...sample, ...cells.map(({ row }) => row), ...excluded])]
    .filter((row) => needed.every(({ values }) => Number.isFinite(values[row])))
    .filter((row) => model.response.column || !left.has(row));
  return { rows, sampled: sample.length >= DRAWN_ROWS && file.rowCount > sample.length };
}

/**
 * @param {Table} table
 * @param {ArrayLike<number>} rows
 * @param {readonly { name: string }[]} wanted columns
 * @returns {Table}
 */
export function pickRows(table, rows, wanted) {
  const columns = wanted.map(({ name }) => {
    const column = columnNamed(table, name);
    const values = new Float64Array(rows.length);
    for (let i = 0; i < rows.length; i++) values[i] = column.values[rows[i]];
    return { ...column, values };
  });
  return { rowCount: rows.length, columns, notes: [] };
}

/**
 * Rows with these values; a single value stands for every row, and a later setting wins.
 * @param {Table} table
 * @param {number} rowCount
 * @param {readonly Setting[]} settings
 * @returns {Table}
 */
export function tableAt(table, rowCount, settings) {
  const latest = new Map(settings.map(({ name, value }) => [name, value]));
  const columns = [...latest].map(([name, value]) => {
    const column = columnNamed(table, name);
    if (typeof value === 'object') return { ...column, values: value };
    const values = new Float64Array(rowCount);
    return typeof value === 'string'
      ? { ...column, values, levels: [value] }
      : { ...column, values: values.fill(value) };
  });
  return { rowCount, columns, notes: [] };
}

/**
 * For each predictor, its mean or its first level.
 * @param {Work} work
 */
export function* typicalValues(work) {
  const table = yield* work.table();
  /** @type {{ name: string, value: number | string }[]} */
  const settings = [];
  for (const { name, levels, values } of (yield* work.model()).predictors) {
    const value = (levels ?? values)?.[0] ?? (yield* work.summary(columnNamed(table, name))).mean;
    settings.push({ name, value: value ?? 0 });
  }
  return settings;
}

/**
 * Predictions in the units of the response's column, if it has one; NaN where there is none.
 * @param {import('../../core/model/model.js').Model} model
 * @param {Table} table
 * @param {number[]} [coefficients] in place of the fitted ones
 */
export function predictOnDataScale(model, table, coefficients) {
  const values = model.predict(table, { strict: false, coefficients });
  return model.response.transformed && model.response.column ? model.backTransform(values) : values;
}
