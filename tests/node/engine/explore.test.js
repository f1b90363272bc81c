import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sequence } from '../helpers.js';
import { labOn } from './harness.js';

const CSV = `id,up,down,sex,town,y
1,1,9,f,a,1
2,2,6,f,b,2
3,4,,m,c,3
4,3,3,m,a,4
5,9,1,m,a,100
`;
const near = (actual, expected) =>
  assert.ok(Math.abs(actual - expected) < 1e-14, `${actual} is not ${expected}`);

test('summaries and histograms are of the rows in use', async () => {
  const run = labOn(CSV, 'y ~ up', { edits: { excluded: [4] } });
  const { columns, rowCount } = await run('summariseColumns', [2, 4, 99]);
  const [{ numbers }, { category }] = columns;
  assert.deepEqual(
    [rowCount, numbers.n, numbers.missing, numbers.mean, numbers.sd],
    [4, 3, 1, 6, 3],
  );
  assert.deepEqual(
    numbers.edges,
    sequence(8, (i) => 2.5 + i),
  );
  assert.deepEqual(numbers.counts, [1, 0, 0, 1, 0, 0, 1]);
  assert.deepEqual(
    category.bars.map(({ count }) => count),
    [2, 1, 1],
  );
  const [all] = (
    await run('summariseColumns', [2], { edits: { cells: [], excluded: [], added: 0, names: {} } })
  ).columns;
  assert.equal(all.numbers.n, 4);
});

test('a value on the edge of a bin belongs to the bin that starts there', async () => {
  const tenths = sequence(8, (i) => (i / 10).toFixed(1));
  const [{ numbers }] = (await labOn(['x', ...tenths].join('\n'))('summariseColumns', [0])).columns;
  assert.deepEqual(numbers.edges, tenths.map(Number));
  assert.deepEqual(numbers.counts, [1, 1, 1, 1, 1, 1, 2]);
  for (const cells of [
    [0.5, 0.5],
    [0, 0],
    [-1.7e308, 1.7e308],
    [1e-320, 3e-320],
    [1e15, 1e15 + 0.125],
  ]) {
    const [{ numbers }] = (await labOn(['x', ...cells].join('\n'))('summariseColumns', [0]))
      .columns;
    assert.equal(
      numbers.counts.reduce((sum, count) => sum + count),
      2,
      String(cells),
    );
    assert.ok(
      numbers.edges[0] <= cells[0] && numbers.edges.at(-1) >= cells[1] && numbers.edges.length < 20,
    );
  }
});

test('columns are ranked by the size of their correlation with the response', async () => {
  const run = labOn(CSV, 'log(y) ~ up', { edits: { excluded: [4] } });
  const { response, ranked } = await run('rankColumns', { ofRanks: false });
  assert.deepEqual(
    [response.name, ...ranked.map(({ name }) => name)],
    ['y', 'id', 'down', 'sex', 'up'],
  );
  for (const [j, r] of [1, -9 / Math.sqrt(84), 2 / Math.sqrt(5), 0.8].entries())
    near(ranked[j].r, r);
  assert.deepEqual([ranked[1].n, ranked[2].level], [3, 'm']);
  near(
    (await run('rankColumns', { ofRanks: true })).ranked.find(({ name }) => name === 'down').r,
    -1,
  );
  assert.deepEqual((await labOn(CSV, 'town ~ up')('rankColumns', { ofRanks: false })).ranked, []);
});

test('the matrix has the measured columns, the closest of many, or the chosen ones', async () => {
  const names = async (run, chosen) =>
    (await run('correlatePairs', { chosen, ofRanks: false })).columns.map(({ name }) => name);
  const run = labOn(CSV, 'y ~ up');
  assert.deepEqual(await names(run, []), ['up', 'down', 'sex', 'y']);
  assert.deepEqual(await names(run, [5, 4, 'length', 0, 0, 77]), ['y', 'id']);
  const { pairs } = await run('correlatePairs', { chosen: [1, 2], ofRanks: false });
  assert.deepEqual(
    [[...pairs[1][0].points.x], [...pairs[1][0].points.y]],
    [
      [1, 2, 3, 9],
      [9, 6, 3, 1],
    ],
  );

  // The later a column, the less noise it has.
  const rows = sequence(30, (i) => [...sequence(20, (j) => i + (20 - j) * (i % 2)), 2 * i]);
  const wide = labOn([[...sequence(20, (j) => `c${j}`), 'y'], ...rows].join('\n'), 'y ~ c0');
  assert.deepEqual(await names(wide, []), ['c15', 'c16', 'c17', 'c18', 'c19', 'y']);
});

test('the table has every column with a scale, and a pair replaces the model', async () => {
  const run = labOn(CSV, 'y ~ up * town', { edits: { excluded: [4] } });
  const { columns, r, n } = await run('correlateAll', { ofRanks: false });
  assert.deepEqual(
    columns.map(({ name }) => name),
    ['id', 'up', 'down', 'sex', 'y'],
  );
  near(r[4][1], 0.8);
  assert.deepEqual(n[2], [3, 3, 3, 3, 3]);
  assert.equal((await run('reviseFormula', { pair: ['down', 'id'] })).formula, 'down ~ id');
});
