// Chooses the rows that are held out.
import { LeastwiseError } from '../../core/index.js';
import { classSteps, parseFormula, testRowSteps } from '../../core/stepwise.js';

/** @import { Table } from '../../core/base/types.js' */

/**
 * @param {Table} table
 * @param {string} formula
 */
function* classesOf(table, formula) {
  const { response } = parseFormula(
    formula,
    table.columns.map(({ name }) => name),
  );
  const inner = ['C', 'factor'].includes(String(response.name)) ? response.parts?.[0] : undefined;
  const { kind, name, start, end } = inner ?? response;
  try {
    return yield* classSteps(table, kind === 'column' ? name : formula.slice(start, end));
  } catch (error) {
    // The fit will say what is wrong with the response.
    if (error instanceof LeastwiseError) return undefined;
    throw error;
  }
}

/**
 * Whether a class is missing from the training rows, or from the test rows though it could spare one.
 * @param {Float64Array} isTest
 * @param {{ values: Float64Array, count: number }} classes
 */
function losesClass(isTest, { values, count }) {
  const counts = [new Uint32Array(count), new Uint32Array(count)];
  for (let row = 0; row < isTest.length; row++) {
    if (values[row] >= 0) counts[isTest[row]][Math.round(values[row])]++;
  }
  return counts[0].some((trained, k) => (counts[1][k] ? trained === 0 : trained > 1));
}

/**
 * 1 for each test row. Yes or no is split like any other response, so that every model is tested on
 * the same rows, unless that loses a class. Then each class gets its share.
 * @param {number} rowCount
 * @param {{ test: number, seed?: number }} options
 * @param {{ table: Table, formula: string, inUse?: Float64Array }} [yesOrNo]
 */
export function* splitSteps(rowCount, options, yesOrNo) {
  const isTest = yield* testRowSteps(rowCount, options);
  const classes = yesOrNo && (yield* classesOf(yesOrNo.table, yesOrNo.formula));
  if (!classes) return isTest;
  const { inUse } = yesOrNo;
  const values = inUse
    ? classes.values.map((code, row) => (inUse[row] ? code : NaN))
    : classes.values;
  const used = { ...classes, values };
  return losesClass(isTest, used) ? yield* testRowSteps(rowCount, options, used) : isTest;
}
