import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readCsv, simulate } from 'leastwise';
import { NO_EDITS } from '../../../web/engine/document/edits.js';
import { labOn } from './harness.js';

const WINDOW = { position: 0, rows: 9, column: 0, columns: 9 };
const DAY = Date.parse('2024-03-31') / 86_400_000;

test('edited cells outlast a change of their column’s type', async () => {
  const cells = [
    { row: 0, column: 0, value: '02130' },
    { row: 1, column: 0, value: 2.5 },
    { row: 0, column: 1, value: '31 March 2024' },
    { row: 1, column: 1, value: DAY },
  ];
  const read = async (options) =>
    (
      await labOn('a,b\n1,2024-01-01\n2,2024-01-02\n3,2024-01-03\n', '', {
        options,
        edits: { cells },
      })('readCells', WINDOW)
    ).cells;
  assert.deepEqual(await read({}), [
    [2130, 2.5, 3],
    [DAY, DAY, DAY - 88],
  ]);
  const type = 'category';
  assert.deepEqual(await read({ columns: { a: { type }, b: { type } } }), [
    ['02130', '2.5', '3'],
    ['31 March 2024', '2024-03-31', '2024-01-03'],
  ]);
});

test('typed text is read as its column would read it, or refused', async () => {
  const text = 'pay;mass;day;lap\n20.000;1,5 kg;31.01.2024;1:10\n30.000;2,5 kg;01.02.2024;1:20\n';
  const run = labOn(text);
  for (const [column, typed, expected] of [
    [0, '45.000', 'typed.ambiguous'],
    [0, '−0,05', -0.05],
    [1, '1.234', 1.234],
    [1, '1,234 kg', 1.234],
    [1, '900 g', 'typed.expected'],
    [1, '1e999', 'typed.expected'],
    [2, '01/04/2024', DAY + 1],
    [2, '2024-02-30', 'typed.expected'],
    [3, '1:30', 90_000 / 86_400_000],
  ]) {
    const { cells, refusal } = await run('enterCells', { position: 0, column, block: [[typed]] });
    const read = cells && (await run('readCells', WINDOW, { edits: { ...NO_EDITS, cells } }));
    assert.equal(refusal?.values.reason.id ?? read.cells[column][0], expected, typed);
  }
});

test('a question goes once its cell is mended or its row is left out', async () => {
  const codes = async (edits) =>
    (await labOn('x,y\n12,1\n999,2\n14,3\n', '', { edits })('describeTable')).notes.map(
      ({ code }) => code,
    );
  assert.deepEqual(await codes({}), ['ambiguous-column']);
  assert.deepEqual(await codes({ cells: [{ row: 1, column: 0, value: '13' }] }), []);
  assert.deepEqual(await codes({ excluded: [1] }), []);
});

test('the suggested formula looks past an open question', async () => {
  const suggested = async (text) => (await labOn(text)('describeTable')).suggestion;
  assert.equal(
    await suggested('id,when,y\n1,1/2/2024,5\n2,1/3/2024,7\n3,1/4/2024,6\n'),
    'y ~ when',
  );
  assert.equal(await suggested('a\tb\n5\t1,234\n7\t2,345\n9\t3,456\n'), 'b ~ a');
});

test('made-up data is read back to the last bit', async () => {
  const recipe = { curve: 'x^2', noise: '0,5', rows: '40', from: '−1', to: '7', seed: '3' };
  const { content, formula } = await labOn('')('makeUpData', recipe);
  const { columns } = simulate('y ~ x^2', { noise: 0.5, rows: 40, from: -1, to: 7, seed: 3 });
  assert.deepEqual(
    readCsv(content).columns.map(({ values }) => values),
    columns.map(({ values }) => values),
  );
  assert.equal(formula, 'y ~ x');
});
