// Small inputs that once gave a wrong answer in silence. Each must be right with no further options.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fit, fitCurve, readCsv } from 'leastwise';
import { assertClose } from './helpers.js';

const CALLS = { fit, fitCurve };
const cases = JSON.parse(readFileSync('tests/node/fixtures/faults/cases.json', 'utf8'));

function assertTable(table, { rows, names, firstColumn }) {
  assert.equal(table.rowCount, rows);
  if (names)
    assert.deepEqual(
      table.columns.map(({ name }) => name),
      names,
    );
  if (firstColumn) assert.deepEqual([...table.columns[0].values], firstColumn);
}

function assertModel(model, { rows, coefficients, sumOfSquares, parameters = {} }) {
  const { n, mse } = model.metrics;
  if (rows) assert.equal(n, rows);
  if (coefficients) assertClose(model.coefficients, coefficients, 1e-9);
  if (sumOfSquares) assertClose(mse * n, sumOfSquares, 1e-6);
  for (const [name, value] of Object.entries(parameters)) {
    assertClose(model.coefficients[model.terms.indexOf(name)], value, 1e-5);
  }
}

/** Whether the check passes. */
function passes(check) {
  try {
    check();
    return true;
  } catch {
    return false;
  }
}

for (const { name, csv, call, formula, options, right, mayRefuse } of cases) {
  test(name, () => {
    const table = readCsv(csv);
    if (!call) return assertTable(table, right);
    const check = (spelling) => assertModel(CALLS[call](table, spelling, options), right);
    try {
      check(formula);
    } catch (error) {
      if (!mayRefuse || !error.choices) throw error;
      const offered = error.choices.map((choice) => choice.formula);
      assert.ok(
        offered.some((spelling) => passes(() => check(spelling))),
        `${offered}`,
      );
    }
  });
}
