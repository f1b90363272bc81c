import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fit, readCsv } from 'leastwise';
import { assertRefused, noteCodes, sequence } from '../helpers.js';
import { cellsOf, testColumns, testFiles, withCells } from './cases.js';

const UNREADABLE = ['unreadable-cells'];
const MISSING = ['', 'NA', 'N/A', 'n/a', 'NaN', 'null', '?', '-', '***', '#N/A', '#DIV/0!', '.'];

testColumns('number', [
  ['exponents', ['1e3', '-2.5E-2', '1.5D+02', '+.5', '7.'], [1000, -0.025, 150, 0.5, 7]],
  ['decimal commas', ['1,5', '-0,25', '3', '1,5e2'], [1.5, -0.25, 3, 150]],
  ['thousands in commas', ['1,234', '1,234,567.5', '12,34,567'], [1234, 1234567.5, 1234567]],
  ['thousands in points', ['1.234', '1.234.567,5'], [1234, 1234567.5]],
  ['thousands in spaces', ['1 234,5', '12\u202f345', '1\u00a0000'], [1234.5, 12345, 1000]],
  ['thousands in apostrophes', ["1'234.5", '12’345'], [1234.5, 12345]],
  ['1,234 beside 0,5', ['1,234', '0,5'], [1.234, 0.5]],
  ['dollars', ['$1,200', '-$3.50', '($20.00)', '$0'], [1200, -3.5, -20, 0]],
  ['euros', ['1.200,50 €', '3 €'], [1200.5, 3]],
  ['per cent', ['5%', '12.5 %', '-1%'], [5, 12.5, -1]],
  ['other minus signs', ['−1.5', '–2', '3-'], [-1.5, -2, -3]],
  ['infinity', ['Inf', '-inf', '1'], [Infinity, -Infinity, 1]],
  ['a unit after every number', ['12 kg', '13.5kg', '9 kg'], [12, 13.5, 9]],
  ['a unit of two words', ['900 sq ft', '850 sq ft'], [900, 850]],
  [
    'a sentinel beside another',
    [20, -999, 30, -888],
    [20, null, 30, null],
    ['likely-sentinel', 'likely-sentinel'],
  ],
  ['one number in another unit', ['12 kg', '900 g', '9 kg'], [12, null, 9], UNREADABLE],
  ['a bound', ['0.2', '<0.05', '0.4'], [0.2, null, 0.4], UNREADABLE],
  ['missing values', [1, ...MISSING, 2], [1, ...MISSING.map(() => null), 2]],
  ['a stray word', [1, 2, 'broken', 4], [1, 2, null, 4], UNREADABLE],
  ['both decimal marks', ['1.5', '2,5', '3.5'], [1.5, 2.5, 3.5], ['mixed-decimals']],
]);

testColumns('category', [
  ['words with a missing one', ['a', 'NA', '', 'none'], ['a', null, null, 'none']],
  ['NA among country codes', ['DE', 'NA', 'FR', 'US'], undefined, ['na-is-code']],
  ['NA among regions', ['APAC', 'NA', 'EMEA'], undefined, ['na-is-code']],
  ['a minus beside a plus', ['+', '-', '+']],
  ['labels with digits', ['1A', '1B', '2A', '2C']],
  ['1,234 with nothing to go by', ['1,234', '2,345'], undefined, ['ambiguous-column']],
  ['as many words as numbers', ['1', 'a', '2', 'b'], undefined, ['mixed-column']],
]);

testFiles([
  ['quoted decimal commas', 'x,y\n1,"2,5"\n2,"3,25"\n', { x: [1, 2], y: [2.5, 3.25] }],
  ['a mark for each column', 'x;y\n1.5;2,5\n2.5;3,25\n', { x: [1.5, 2.5], y: [2.5, 3.25] }],
  ['5,000 beside decimal commas', 'x\ty\n5,000\t2,5\n6,000\t3,5\n', { x: [5, 6], y: [2.5, 3.5] }],
  ['5,000 beside points', 'x\ty\n5,000\t2.5\n6,000\t3.5\n', { x: [5000, 6000], y: [2.5, 3.5] }],
  [
    'a missing value that the file declares',
    '# Missing values are -99.99\nx,y\n1,-99.99\n2,3\n',
    { x: [1, 2], y: [null, 3] },
    ['lines-skipped', 'missing-declared'],
  ],
]);

test('the unit is kept', () => {
  assert.equal(readCsv(withCells(['12 kg', '9 kg'])).columns[1].unit, 'kg');
  assert.equal(readCsv('t,x\ns,m\n1,2\n3,4\n').columns[1].unit, 'm');
});

test('stray words are found by line and by row', () => {
  const { notes } = readCsv(withCells(sequence(20, (i) => (i % 9 === 4 ? 'oops' : i))));
  assert.deepEqual([notes[0].lines, notes[0].rows, notes[0].column], [[6, 15], [4, 13], 'v']);
});

test('the last cells of a long column can overturn its first', () => {
  const read = (first, last) =>
    cellsOf(readCsv(withCells([...Array(40_000).fill(first), ...last])).columns[1]);
  assert.equal(read('1.234', ['1.234,5'])[0], 1234);
  assert.equal(read('1,234', ['0,5'])[0], 1.234);
  assert.equal(read('', ['a', 'b']).at(-1), 'b');
  assert.equal(
    read(
      '7',
      sequence(20_000, (i) => `item ${i}`),
    )[0],
    '7',
  );
});

test('an ambiguous column cannot be fitted until a choice settles it', () => {
  const file = withCells(['1,234', '2,345', '3,456']);
  const table = readCsv(file);
  assertRefused(() => fit(table, 'v ~ i'), 'ambiguous-column', /decimal/);
  const firsts = table.notes[0].choices.map(({ options }) => readCsv(file, options).columns[1]);
  assert.deepEqual([firsts[0].values[0], firsts[1].values[0]], [1234, 1.234]);
});

for (const sentinel of [-999, -200, -9999.9, 9999, 65535, 1e30]) {
  test(`${sentinel} is missing, with a note on the table and on a fit, and can be kept`, () => {
    const file = withCells(sequence(30, (i) => (i % 10 === 3 ? sentinel : 10 + i)));
    const table = readCsv(file);
    assert.deepEqual(table.notes[0].lines, [5, 15, 25]);
    assert.ok(noteCodes(fit(table, 'v ~ i')).includes('likely-sentinel'));
    assert.equal(fit(table, 'v ~ i').metrics.n, 27);
    assert.equal(fit(readCsv(file, table.notes[0].choices[0].options), 'v ~ i').metrics.n, 30);
  });
}

test('a sentinel is found beside values of a narrow range', () => {
  const { notes } = readCsv(withCells(sequence(30, (i) => (i % 10 ? 0.5 + i / 64 : -200))));
  assert.deepEqual([notes[0].code, notes[0].count], ['likely-sentinel', 3]);
});

test('an extreme among its neighbours is no sentinel', () => {
  assert.deepEqual(readCsv(withCells(sequence(30, (i) => -999 + 50 * i))).notes, []);
});

test('the option missing matches numbers by value and words by text', () => {
  const { columns } = readCsv(withCells(['-200,0', '1,5', 'lost', '2']), {
    missing: ['-200', 'lost'],
  });
  assert.deepEqual(cellsOf(columns[1]), [null, 1.5, null, 2]);
});

test('a type can be given', () => {
  const { columns } = readCsv(withCells(['007', '10']), { columns: { v: { type: 'category' } } });
  assert.deepEqual(columns[1].levels, ['007', '10']);
});
