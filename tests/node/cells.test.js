// Cells that come from no file, and the printer of cells.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { fit, readCsv } from 'leastwise';
import { kindOf, TIME_WRITERS } from '../../web/charts/times.js';
import { parseCells, printCells } from '../../web/core/stepwise.js';
import { assertClose, assertRefused, noteCodes, sequence } from './helpers.js';

const DAY = 86_400_000;
const NUMBER = { type: 'number' };

test('numbers are printed as JavaScript prints them', () => {
  const edges = sequence(2098, (i) => 2 ** (i - 1074)).flatMap((x) => [x, x * (1 + 2 ** -52)]);
  const tens = sequence(632, (i) => Number(`1e${i - 323}`));
  const words = fc.sample(fc.noBias(fc.integer()), { seed: 1, numRuns: 100_000 });
  const random = [...new Float64Array(Uint32Array.from(words).buffer)].filter(Number.isFinite);
  const short = sequence(5000, (i) => (i - 2500) / 10 ** (i % 9));
  const values = [...edges, ...tens, ...random, ...short, Number.MAX_VALUE, 9007199254740991];
  assert.deepEqual(printCells(values, NUMBER), values.map(String));
});

test('dates are printed as ISO, and read back', () => {
  const range = { min: new Date('0001-01-01'), max: new Date('9999-12-31'), noInvalidDate: true };
  const dates = fc.sample(fc.date(range), { seed: 1, numRuns: 3000 });
  const days = dates.map((date) => date / DAY);
  const texts = printCells(days, { type: 'date' });
  assert.deepEqual(
    texts.map((text) => new Date(text.length > 10 ? `${text.replace(' ', 'T')}Z` : text)),
    dates,
  );
  assert.deepEqual([...parseCells(texts, { type: 'date' })], days);
  const clock = { type: 'date', clock: true };
  assert.deepEqual(printCells([250_000 / DAY, -1.5], clock), ['0:04:10', '-36:00:00']);
});

test('a date for a prediction must be on the calendar, and in no doubt', () => {
  const model = fit({ d: [new Date('2024-02-01'), new Date('2024-02-11')], y: [0, 10] }, 'y ~ d');
  for (const d of ['2024-02-29', '29/02/2024', 'Feb 29, 2024', '2024-02-29T01:00+01:00']) {
    assertClose(model.predict({ d }), 28);
  }
  for (const d of [
    '2024-02-30',
    '2023-02-29',
    '2024-04-31 10:00',
    '2024-02-01 25:00',
    '03/04/2024',
  ]) {
    assertRefused(() => model.predict({ d }), 'not-numeric', /needs a date/);
  }
});

test('a row may hold lists that the model does not use', () => {
  const model = fit({ x: [1, 2, 3], y: [2, 4, 6] }, 'y ~ x');
  assertClose(model.predict({ x: 2, tags: ['a', 'b'] }), 4);
  assert.equal(typeof model.predict({ x: 2, tags: [] }), 'number');
  assertClose(model.predict({ x: [2, 3], note: 'a' }), [4, 6]);
});

test('text in a table’s column of numbers is refused', () => {
  const table = readCsv('x,y\n1,2\n2,4\n3,7\n');
  table.columns[0].values = [1, 'two', 3];
  assertRefused(() => fit(table, 'y ~ x'), 'bad-data', /“x” hold text/);
});

test('C() keeps apart texts that are the same number', () => {
  const data = { g: ['1.1', '1.10', '1.1', '1.10', 'NA', '1.2'], y: [1, 5, 3, 7, 0, 9] };
  const model = fit(data, 'y ~ C(g)');
  assertClose(model.coefficients, [2, 4, 7]);
  assertClose(model.predict({ g: '1.10' }), 6);
  assert.equal(fit(data, 'y ~ g').terms.length, 2);
});

test('levels in arrays are merged as in a file, and predicted for in any case', () => {
  const model = fit({ sex: ['male', 'Male', 'female', 'female'], y: [1, 3, 6, 8] }, 'y ~ sex');
  assertClose(model.coefficients, [7, -5]);
  assertClose(model.predict({ sex: 'MALE' }), 2);
  assert.deepEqual(noteCodes(model), ['levels-merged']);
});

test('a time is shown as its column would read it back', () => {
  const shown = {
    hm: ['0:05', '0:04:10', '1:10', '−0:00:30.500'],
    ms: ['5:00', '4:10', '1:10:00', '−0:30.500'],
  };
  const days = [300, 250, 4200, -30.5].map((seconds) => (seconds * 1000) / DAY);
  for (const [clock, texts] of Object.entries(shown)) {
    const column = { type: 'date', clock: true, form: { clock } };
    assert.deepEqual(days.map(TIME_WRITERS[kindOf(column)]), texts);
    assert.deepEqual([...parseCells(texts, column)], days);
  }
});
