// Guesses about values: codes for missing, the case of levels, clock times, labels and flags.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fit, readCsv } from 'leastwise';
import { assertClose, assertRefused, noteCodes, sequence } from '../helpers.js';
import { cellsOf, contentOf, seconds, testColumns, withCells } from './cases.js';

const [CODE, ASKS, FLAGS] = [['likely-sentinel'], ['ambiguous-column'], ['flagged-numbers']];
const VERSION_1 = { keepCodes: true, keepCase: true, clock: 'hm', suffixIsUnit: true };
const choose = (file, index) => readCsv(file, readCsv(file).notes[0].choices[index].options);

testColumns('number', [
  ['one -999', [3, -999, 5], [3, null, 5], CODE],
  ['-99.99 among anomalies', [-0.4, -99.99, 0.3], [-0.4, null, 0.3], CODE],
  ['-9999 among incomes', [52000, -9999, 180000], [52000, null, 180000], CODE],
  ['the fill value of netCDF', [281.5, '9.96921e+36', 279], [281.5, null, 279], CODE],
  ['99 on a scale of five', [1, 99, 5, 99, 3], [1, null, 5, null, 3], CODE],
  ['98 beside 99', [1, 99, 5, 99, 98], [1, null, 5, null, null], [...CODE, ...CODE]],
  ['a code at each end', [-999, 2, 9999, 7, 9999], [null, 2, null, 7, null], [...CODE, ...CODE]],
  ['one 999', [12, 999, 14], undefined, ASKS],
  ['a price of 999, twice', [49, 999, 399, 999], undefined, ASKS],
  ['one loss of 99 among profits', [350, -99, 1200, 20], undefined, ASKS],
  ['-1 among counts', [-1, 3, 12, -1, 7], undefined, ASKS],
  ['liquid nitrogen', [-196, -196, 0, 0, 22, 22], undefined, ASKS],
  ['round settings', [-100, -100, 0, 0, 25, 25], undefined, ASKS],
  ['999 among prices', [9.99, 999, 24.99, 999], undefined, ASKS],
  ['evenly spaced settings', [-100, 0, 100, 200].flatMap((value) => Array(5).fill(value))],
  ['odd numbers, twice each', [-1, -1, 1, 1, 3, 3, 5, 5, 7, 7]],
  ['999 among its like', [899, 999, 799, 999]],
  ['a balance of -999', [-999, -950, 400, -999, 1500]],
  ['the mass of the Sun', [3.3e23, 6e24, 1.9e27, 1.989e30]],
  ['98 by itself', [1, 98, 5, 98]],
  ['marks', ['1.5', '2.5*', '3**', '4#', '5†', '6 (p)', '7[12]'], [1.5, 2.5, 3, 4, 5, 6, 7], FLAGS],
  ['letters for flags', ['1.5', '2.5 p', '3', '4.5e', '5', '6 e'], [1.5, 2.5, 3, 4.5, 5, 6], FLAGS],
  ['a mark after a unit', ['12 kg', '9 kg*'], [12, 9], FLAGS],
  ['pence', ['45p', '60p'], [45, 60]],
  ['a scale is no flag', ['900', '1.2k', '800'], [900, null, 800], ['unreadable-cells']],
  ['one dose throughout', ['5 mg', '5 mg'], [5, 5]],
]);

test('a code is missing only in its own column, and can be answered either way', () => {
  const file = 'price,temp\n899,12\n999,13\n1099,999\n1299,14\n';
  assertRefused(() => fit(readCsv(file), 'price ~ temp'), 'ambiguous-column', /999/);
  const price = ['price', [899, 999, 1099, 1299]];
  assert.deepEqual(contentOf(choose(file, 0)), [price, ['temp', [12, 13, null, 14]]]);
  assert.deepEqual(contentOf(choose(file, 1)), [price, ['temp', [12, 13, 999, 14]]]);
  assert.deepEqual([choose(file, 0).notes, choose(file, 1).notes], [[], []]);
});

test('keeping a doubtful number leaves a sure code missing', () => {
  const file = withCells([-9999, 12, 999, 14]);
  const { choices } = readCsv(file).notes.find(({ code }) => code === 'ambiguous-column');
  assert.deepEqual(cellsOf(readCsv(file, choices[1].options).columns[1]), [null, 12, 999, 14]);
});

test('codes are counted through a long file', () => {
  const cell = (i) => (i % 20_000 === 7 ? -999 : i === 70_001 ? -888 : (i % 90) - 40);
  const { notes, columns } = readCsv(withCells(sequence(80_000, cell)));
  assert.deepEqual(
    notes.map(({ rows }) => rows),
    [[7, 20_007, 40_007, 60_007], [70_001]],
  );
  assert.equal(columns[1].values.filter(Number.isNaN).length, 5);
});

test('the option missing of a column leaves the others alone', () => {
  const columns = { a: { missing: [0, 'lost'] }, c: { missing: ['lost'] } };
  const table = readCsv('a,b,c,d\n0,0,lost,lost\nlost,1,x,x\n2,2,y,y\n', { columns });
  assert.deepEqual(table.columns.map(cellsOf), [
    [null, null, 2],
    [0, 1, 2],
    [null, 'x', 'y'],
    ['lost', 'x', 'y'],
  ]);
});

const [MERGED, APART] = [['levels-merged'], ['form-assumed']];
const mostly = (common, ...others) => [...Array(20).fill(common), ...others];
testColumns('category', [
  [
    'a word in two cases',
    ['Male', 'male', 'Male', 'female'],
    ['male', 'male', 'male', 'female'],
    MERGED,
  ],
  [
    'the commoner case',
    ['No', 'NO', 'Yes', 'yes', 'Yes'],
    ['No', 'No', 'Yes', 'Yes', 'Yes'],
    MERGED,
  ],
  ['initials', ['M', 'm', 'F', 'M'], ['M', 'M', 'F', 'M'], MERGED],
  ['other alphabets', ['Да', 'да', 'Нет'], ['Да', 'Да', 'Нет'], MERGED],
  ['Caps Lock', ['Male', 'mALE', 'Female'], ['Male', 'Male', 'Female'], MERGED],
  ['genotypes', ['AA', 'Aa', 'aa'], undefined, APART],
  ['two genes', ['RrYy', 'RRYY', 'rryy'], undefined, APART],
  ['gametes', ['AB', 'Ab', 'aB', 'ab'], undefined, APART],
  ['alleles', ['A', 'a', 'A'], undefined, APART],
  ['symbols', ['mW', 'MW', 'kW'], undefined, APART],
  ['numbered labels', mostly('1. Urban', '2. Town', '3. Rural')],
  ['numbered labels without a dot', mostly('1 low', '2 high')],
  ['numbered labels of several words', mostly('2. Married', '1. Never Married')],
  ['a dose and a word', mostly('5 mg', 'placebo')],
]);

test('levels can be kept apart, or merged, against the guess', () => {
  assert.deepEqual(choose(withCells(['Male', 'male']), 0).columns[1].levels, ['Male', 'male']);
  assert.equal(choose(withCells(['A', 'a', 'B']), 0).columns[1].levels.length, 2);
});

for (const [header, cells, first] of [
  ['time', ['4:10', '8:35', '13:05'], null],
  ['time', ['04:10', '08:35', '13:05'], null],
  ['time', ['0:00', '0:30', '1:00', '1:30'], null],
  ['time', ['5:00', '10:00', '15:00'], null],
  ['time', ['18:32', '21:07', '19:45'], null],
  ['time', ['25:30', '26:00'], null],
  ['time (min)', ['4:10', '8:35'], 250],
  ['lap', ['4:10', '8:35'], 250],
  ['time\n\tmm:ss', ['4:10', '8:35'], 250],
  ['time', ['4:10 min', '8:35 min'], 250],
  ['time', ['4:10 h', '8:35 h'], 15_000],
  ['Uhrzeit', ['4:10', '8:35'], 15_000],
  ['time', ['8:00', '9:30', '14:15'], 28_800],
  ['time', ['08:13', '09:47', '14:22'], 29_580],
  ['time', ['4:10 am', '8:35 am'], 15_000],
]) {
  test(`${JSON.stringify(header)} over ${cells.join(', ')}`, () => {
    const table = readCsv(withCells(cells).replace('v', header));
    assert.equal(noteCodes(table).includes('ambiguous-column'), first === null);
    if (first) assert.equal(table.columns[1].values[0], seconds(first));
  });
}

test('an open time cannot be fitted, and offers both readings', () => {
  const file = 'km,time\n1,4:10\n2,8:20\n3,12:30\n';
  assertRefused(() => fit(readCsv(file), 'time ~ km'), 'ambiguous-column', /clock: 'hm' or 'ms'/);
  assertClose(fit(choose(file, 0), 'time ~ km').coefficients[1], seconds(15_000));
  assertClose(fit(choose(file, 1), 'time ~ km').coefficients[1], seconds(250));
});

test('four options read values as the first release did', () => {
  const rows = ['-999,Male,4:10,4:10,1. A1,1', '2,male,8:35,8:35,1. A1,2#', '999,x,9:00,9:00,b,3'];
  const table = readCsv(`a,b,lap,min,e,f\n${rows.join('\n').replaceAll('A1', 'Urban')}`, VERSION_1);
  assert.deepEqual(table.columns.map(cellsOf), [
    [-999, 2, 999],
    ['Male', 'male', 'x'],
    [15_000, 30_900, 32_400].map(seconds),
    [250, 515, 540].map(seconds),
    [1, 1, null],
    [1, null, 3],
  ]);
  assert.ok(!noteCodes(table).includes('ambiguous-column'));
});
