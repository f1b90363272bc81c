import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fit, loadModel, readCsv } from 'leastwise';
import { assertClose, assertRefused, sequence } from '../helpers.js';
import { labOn } from './harness.js';

const linesOf = async (blob) => (await blob.text()).trimEnd().split('\r\n');
const predicted = async ({ csv }) => {
  const { columns } = readCsv(await csv.text());
  return [...columns.find(({ name }) => name.startsWith('predicted')).values];
};
const fileOf = (text) => new Blob([text]);
const INCOME = 'income;spent\n20.000;500,00\n30.000;600,00\n40.000;700,00\n50.000;800,00\n';

test('unedited cells go out as they came in', async () => {
  const rows = [
    '02130,12345678901234567890,10%,"1,200.50",31/01/2024,Male,1,3',
    '02131,12345678901234567891,11%,-999,1/2/2024,male,2,5',
    '02132,12345678901234567892,-12%,1.50,2/2/2024,"a ""b""",3,7.0',
  ];
  const run = labOn(`Title\nzip,id,pct,pay,day,sex,x,y\n${rows.join('\n')}\n`, 'y ~ x');
  const lines = await linesOf(await run('exportRows'));
  assert.deepEqual(
    lines.slice(1).map((line) => line.split(',').slice(0, -3).join(',')),
    rows,
  );
});

test('edits and added rows go out in their places, in a long file with an unused column', async () => {
  const text = `x;;y\n${sequence(30_000, (i) => `${i};;${i},50\n`).join('')}`;
  const cells = [
    { row: 1, column: 0, value: '007' },
    { row: 29_000, column: 1, value: 2.25 },
    { row: 29_001, column: 1, value: null },
    { row: 30_000, column: 1, value: '4.5' },
  ];
  const run = labOn(text, 'y ~ x', { edits: { cells, added: 1, names: { 0: 'n' } } });
  const lines = await linesOf(await run('exportRows', undefined, { formula: 'y ~ n' }));
  assert.deepEqual(
    [0, 2, 29_000, 29_001, 29_002, 30_001].map((i) => lines[i].split(';', 2).join(' ')),
    ['n y', '007 1,50', '28999 28999,50', '29000 2,25', '29001 ', ' 4,5'],
  );
});

test('a spreadsheet finds no formula in an export', async () => {
  const cells = ['=1+1', '-2+3', '@SUM(A1)', '"a;=1"', '＝1', '+cmd', '-5', '-'];
  const run = labOn(
    `=t,x,y\n${cells.map((cell, i) => `${cell},${i},${i * i}\n`).join('')}`,
    'y ~ x',
  );
  const lines = await linesOf(await run('exportRows'));
  assert.deepEqual(
    lines.map((line) => line.split(',')[0]),
    ["'=t", "'=1+1", "'-2+3", "'@SUM(A1)", `"a;'=1"`, "'＝1", "'+cmd", '-5', '-'],
  );
});

const MONTHS = `month,y\n${sequence(4, (i) => `1/${i + 1}/2024,${i}\n`).join('')}`;
const settle = (name, options) => ({ options: { columns: { [name]: options } } });
for (const [title, first, formula, inputs, second, expected] of [
  ['thousands', INCOME, 'spent ~ income', {}, 'income\n45.000\n60.000\n', [750, 900]],
  [
    'a mark of its own',
    INCOME,
    'spent ~ income',
    {},
    'income\n45000.5\n60.000\n',
    [750.005, 300.6],
  ],
  ['a name in capitals', INCOME, 'spent ~ income', {}, 'INCOME\n45.000\n', [750]],
  [
    'the order of dates',
    MONTHS,
    'y ~ month',
    settle('month', { dateOrder: 'mdy' }),
    'month\n1/5/2024\n1/6/2024\n',
    [4, 5],
  ],
  [
    'minutes',
    't,y\n1:00,1\n2:00,2\n4:00,4\n',
    'y ~ t',
    settle('t', { clock: 'ms' }),
    't\n8:00\n9:30\n',
    [8, 9.5],
  ],
  [
    'a code',
    'x,y\n1,1\n999,0\n2,2\n4,4\n',
    'y ~ x',
    settle('x', { missing: [999] }),
    'x\n3\n999\n',
    [3, Number.NaN],
  ],
  ['a level of digits', 'g,y\n07,1\n07,3\nA,5\nB,7\nC,9\n', 'y ~ g', {}, 'g\n07\n07\n', [2, 2]],
  [
    'a new name',
    INCOME,
    'spent ~ pay',
    { edits: { names: { 0: 'pay' } } },
    'id;income\n1;45.000\n',
    [750],
  ],
  [
    'names for no header',
    '1,2\n2,4\n3,6\n',
    'b ~ a',
    { options: { names: ['a', 'b'] } },
    '5,0\n7,0\n',
    [10, 14],
  ],
  [
    'names over a header',
    INCOME,
    'b ~ a',
    { options: { names: ['a', 'b'] } },
    'income\n45.000\n',
    [750],
  ],
]) {
  test(`another file is read like the first, also by a saved model: ${title}`, async () => {
    const run = labOn(first, formula, inputs);
    const json = await run('exportModel');
    for (const result of [
      await run('predictFile', { file: fileOf(second) }),
      await labOn('')('predictFile', { file: fileOf(second), json }),
    ]) {
      const round = (value) => Number(value.toFixed(6));
      assert.deepEqual((await predicted(result)).map(round), expected);
    }
  });
}

test('the package reads a file like a model, and refuses one that was guessed otherwise', () => {
  const model = loadModel(JSON.stringify(fit(readCsv(INCOME), 'spent ~ income')));
  const second = 'income\n45.000\n';
  assertClose(model.predict(readCsv(second, { like: model })), [750]);
  assertRefused(() => model.predict(readCsv(second)), 'ambiguous-column', /like: model/);
});

test('a question about the second file has choices that settle it', async () => {
  const run = labOn('day,y\n2024-01-01,0\n2024-01-02,1\n2024-01-04,3\n', 'y ~ day');
  const file = fileOf('day\n02/01/2024\n03/01/2024\n');
  const { choices } = await run('predictFile', { file }).catch((error) => error);
  assertClose(
    await predicted(await run('predictFile', { file, options: choices[0].options })),
    [1, 2],
  );
  assertClose(
    await predicted(await run('predictFile', { file, options: choices[1].options })),
    [31, 60],
  );
});

test('rows far outside the fitted range are counted', async () => {
  const file = fileOf('income\n4.000\n19.000\n60.000\n66.000\nNA\n');
  const { far, blank } = await labOn(INCOME, 'spent ~ income')('predictFile', { file });
  assert.deepEqual([far, blank], [{ count: 2, names: ['income'] }, 1]);
});

test('exported intervals follow the uncertainties and the choice of errors', async () => {
  const text = 'x,y,s\n1,2,10\n2,25,10\n3,28,20\n4,61,20\n5,50,40\n6,95,40\n';
  const bound = async (result, name) =>
    readCsv(await result.csv.text()).columns.find((one) => one.name === `y 95% ${name} upper`)
      ?.values[0];
  // The bounds are R's: predict.lm with the new row's weight, and the HC3 sandwich.
  const edits = { excluded: [1] };
  const weighted = labOn(text, 'y ~ x', { fitOptions: { sigma: 's' }, edits });
  const file = fileOf('x,s\n3,20\n');
  assertClose(
    await bound(await weighted('predictFile', { file }), 'prediction'),
    67.031327789231,
    1e-9,
  );
  const bare = await weighted('predictFile', { file: fileOf('x\n3\n') });
  assert.deepEqual(
    [await bound(bare, 'prediction'), bare.lack.id],
    [undefined, 'export.no-uncertainties'],
  );
  const robust = await labOn(text, 'y ~ x')('predictFile', { file, robust: true });
  assertClose(await bound(robust, 'confidence'), 48.765486949494, 1e-9);
});

test('a model saved by version 1 reads a file as that version did', async () => {
  const { csv, json, predictions } = JSON.parse(
    readFileSync('tests/node/fixtures/values-1.json', 'utf8'),
  );
  assertClose(
    await predicted(await labOn('')('predictFile', { file: fileOf(csv), json })),
    predictions,
  );
  assertRefused(() => loadModel(json).predict(readCsv(csv)), 'ambiguous-column', /like: model/);
});
