import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fit, quoteName, readCsv } from 'leastwise';
import { assertClose, noteCodes } from '../node/helpers.js';

const wild = (name) => readFileSync(join(process.env.REFERENCE_DATA, 'wild', name));
const listed = JSON.parse(wild('expected.json'));

function assertFit(table, { response, predictors }, { n, coefficients }) {
  // A number is a column's position, from 1.
  const quoted = (column) =>
    quoteName(typeof column === 'number' ? table.columns[column - 1].name : column);
  const model = fit(table, `${quoted(response)} ~ ${predictors.map(quoted).join(' + ')}`);
  assert.equal(model.metrics.n, n);
  assertClose(model.coefficients, coefficients, 1e-11);
  return model;
}

test('all of the files are there', () => assert.equal(listed.length, 18));

for (const { file, withMissing, ...expected } of listed) {
  test(file, () => {
    const table = readCsv(wild(file));
    const model = assertFit(table, expected, withMissing ?? expected);
    assert.equal(noteCodes(model).includes('likely-sentinel'), Boolean(withMissing));
    assert.deepEqual(readCsv(wild(file), table.format).columns, table.columns);
    if (withMissing) {
      assertFit(readCsv(wild(file), { keepCodes: true }), expected, expected);
    }
  });
}
