import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readCsv } from 'leastwise';
import { sheetText } from '../../../web/engine/workbook/workbook.js';
import { contentOf, day } from './cases.js';

const serial = (days) => new Date(Date.UTC(1899, 11, 30) + days * 86_400_000);

test('a sheet’s cells keep their values on the way through text', () => {
  const data = [
    ['say "x"', 'number', 'when', 'taken'],
    ['a\tb', 1.234, new Date('2024-01-31'), serial(0.25)],
    ['c\nd', 1000, new Date('2024-01-31T10:20:29.999Z'), serial(1.5)],
    [null, 2.345, new Date(Number.NaN), serial(3)],
  ];
  assert.deepEqual(contentOf(readCsv(sheetText({ data }), { delimiter: '\t' })), [
    ['say "x"', ['a\tb', 'c\nd', null]],
    ['number', [1.234, 1000, 2.345]],
    ['when', [day('2024-01-31'), day('2024-01-31T10:20:30'), null]],
    ['taken', [0.25, 1.5, 3]],
  ]);
});
