// The table as a spreadsheet: blocks, added columns, deleted rows and sorting.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { joinBlock, splitBlock } from '../../../web/engine/document/block.js';
import { byLine, byRow, NO_EDITS } from '../../../web/engine/document/edits.js';
import { labOn } from './harness.js';

const WINDOW = { position: 0, rows: 99, column: 0, columns: 9 };
const FILE = 'x,y\n1,3\n2,50\n3,7\n4,9\n5,-8\n';
const rounded = (values) => values.map((value) => Number(value.toFixed(9)));
const blank = (edits) => ({
  data: { source: { id: 'blank', name: 'new', content: 'x,y\n', blank: true }, options: {} },
  edits: { ...NO_EDITS, ...edits },
});

test('a block is split as spreadsheets write it', () => {
  const rows = [
    ['a\tb', '', 'say "hi"'],
    ['1', 'two\nlines', ''],
  ];
  assert.deepEqual(splitBlock(`${joinBlock(rows)}\r\n`), rows);
  assert.deepEqual(splitBlock('5" nail\t"open\r\n\r\n3'), [['5" nail', '"open'], [''], ['3']]);
});

test('a new table takes its types from what is entered, and is fitted', async () => {
  const run = labOn('', 'y ~ x');
  assert.equal((await run('describeTable', undefined, blank())).rowCount, 0);
  const block = splitBlock('1\t2\tcat\t2024-01-02\n2\t3\tdog\tNA\n4\t7,5\tNA\t2024-01-04');
  const { cells, added, width } = await run(
    'enterCells',
    { position: 0, column: 0, block },
    blank(),
  );
  assert.deepEqual([added, width], [3, 4]);
  const typed = blank({ cells, added, addedColumns: ['pet', 'day'] });
  const { columns } = await run('describeTable', undefined, typed);
  assert.deepEqual(
    columns.map(({ type }) => type),
    ['number', 'number', 'category', 'date'],
  );
  // By exact arithmetic: Sxy = 53/6, Sxx = 14/3, Syy = 103/6.
  const { slope, intercept, r } = (await run('describeFit', undefined, typed)).line;
  assert.deepEqual(
    rounded([slope.value, intercept.value, r]),
    rounded([53 / 28, -1 / 4, 53 / 6 / Math.sqrt((14 / 3) * (103 / 6))]),
  );
  const slip = { position: 3, column: 0, block: [['5', 'six']] };
  assert.equal((await run('enterCells', slip, typed)).refusal.values.text, 'six');
});

test('only a straight line is called one, and r has the sign of its slope', async () => {
  const line = async (formula) => (await labOn(FILE, formula)('describeFit')).line;
  assert.ok((await line('y ~ x')).r < 0);
  assert.equal((await line('y ~ x - 1')).r, undefined);
  assert.equal((await line('y ~ log(x)')).transformed, true);
  for (const formula of ['y ~ poly(x, 2)', 'y ~ 1']) assert.equal(await line(formula), undefined);
});

test('deleted rows leave the fit, the chart and every export, without a note', async () => {
  const edits = {
    deleted: [
      [1, 1],
      [4, 4],
    ],
    addedColumns: ['z'],
    cells: [{ row: 2, column: 2, value: '=1+1' }],
  };
  const run = labOn(FILE, 'y ~ x', { edits });
  const { coefficients, notes } = await run('describeFit');
  assert.deepEqual(rounded(coefficients), [1, 2]);
  assert.ok(!notes.some(({ code }) => code === 'rows-dropped'));
  assert.deepEqual((await run('plotFit', {})).rows.toSorted(), [0, 2, 3]);
  const starts = async (task, args, count) =>
    splitBlock(await (await run(task, args)).text(), ',').map((cells) =>
      String(cells.slice(0, count)),
    );
  assert.deepEqual(await starts('exportRows', undefined, 3), [
    'x,y,z',
    '1,3,',
    "3,7,'=1+1",
    '4,9,',
  ]);
  assert.deepEqual(await starts('cleanCopy', undefined, 2), ['x,y', '1,3', '3,7', '4,9']);
  const sort = { column: 0, descending: true };
  assert.equal(await run('copyCells', { top: 0, bottom: 1, sort }), "4\t9\t\n3\t7\t'=1+1");
});

test('deleted lines and added columns outlast another reading', () => {
  const headless = { lines: [0, 1, 3, 6], fileRows: 6, fileNames: ['V1', 'V2'] };
  const headed = { lines: [0, 2, 2, 6], fileRows: 5, fileNames: ['a', 'b', 'c'] };
  const cells = [{ row: 5, column: 2, value: '7' }];
  const stored = byLine({ deleted: [[0, 3]], addedColumns: ['z'], cells }, headless);
  const other = byRow(stored, headed);
  assert.deepEqual([other.deleted, other.cells], [[[0, 2]], [{ row: 4, column: 3, value: '7' }]]);
  assert.deepEqual(byLine(other, headed), stored);
});

test('sorting is stable, puts missing values last, and agrees with a comparison sort', async () => {
  const values = Array.from({ length: 40_000 }, (_, i) =>
    i % 97 === 0 ? null : Math.round(Math.sin(i) * 50) * 10 ** ((i % 7) - 3),
  );
  const run = labOn(`x,y\n${values.map((value, i) => `${value ?? ''},${i}`).join('\n')}`, '', {
    options: { keepCodes: true },
  });
  for (const sign of [1, -1]) {
    const key = (row) => (values[row] === null ? Number.MAX_VALUE : sign * values[row]);
    const expected = [...values.keys()].sort((a, b) => key(a) - key(b));
    const sort = { column: 0, descending: sign < 0 };
    const { rows } = await run('readCells', { ...WINDOW, rows: values.length, sort });
    assert.deepEqual(rows, expected);
  }
});

test('a sorted table is edited by position, and can hold still meanwhile', async () => {
  const run = labOn(FILE);
  const sort = { column: 1, descending: false };
  const block = [['-99'], ['0']];
  const { cells, added } = await run('enterCells', { position: 4, column: 1, block, sort });
  assert.deepEqual(
    cells.map(({ row }) => row),
    [1, 5],
  );
  const order = async (sort) =>
    (await run('readCells', { ...WINDOW, sort }, { edits: { ...NO_EDITS, cells, added } })).rows;
  assert.deepEqual(await order({ ...sort, asOf: NO_EDITS }), [4, 0, 2, 3, 1, 5]);
  assert.deepEqual(await order(sort), [1, 4, 5, 0, 2, 3]);
  assert.deepEqual(await run('rowsBetween', { top: 1, bottom: 3, sort }), [
    [0, 0],
    [2, 3],
  ]);
});
