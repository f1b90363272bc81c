// The engine's side of the Diagnostics view.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { labOn } from './harness.js';

const diagnosed = (rows, row = null) =>
  labOn(`x,y\n${rows.join('\n')}`, 'y ~ x')('diagnose', { row });

test('a sample holds the extremes and the selected row, and no row that was selected before', async () => {
  const rows = Array.from({ length: 20_000 }, (_, i) => [Math.cos(i), Math.sin(i * i)]);
  rows[12_345] = [0, 40];
  rows[17_000] = [9, 0];
  const run = labOn(`x,y\n${rows.join('\n')}`, 'y ~ x');
  const first = await run('diagnose', { row: null });
  assert.ok(first.rows.length < 2000 && first.rows.includes(17_000));
  // qnorm(ppoints(20000))[20000]: its rank is among all rows, not among those drawn.
  assert.ok(Math.abs(first.scores[first.rows.indexOf(12_345)] - 4.055627) < 1e-6);

  const row = rows.findIndex((_, row) => !first.rows.includes(row));
  const second = await run('diagnose', { row });
  const i = second.rows.indexOf(row);
  assert.ok(Math.abs(second.fitted[i] + second.residuals[i] - rows[row][1]) < 1e-12);
  assert.deepEqual(await run('diagnose', { row: null }), first);
});

test('the outlier of Anscombe III is influential, and IV rests on one row', async () => {
  const influenceIn = async (number) => {
    const data = readFileSync(`web/site/examples/anscombe-${number}.csv`, 'utf8');
    return (await labOn(data, 'y ~ x')('diagnose', { row: null })).influence;
  };
  const { influential, largest } = await influenceIn(3);
  assert.deepEqual([influential, largest[0]], [[2], 2]);
  assert.deepEqual((await influenceIn(4)).decisive, [7]);
});

test('a perfect fit gets residuals, and no made-up leverage', async () => {
  const { spread, influence } = await diagnosed(['1,2', '2,4', '4,8']);
  assert.deepEqual([[...spread], influence], [[0, 0, 0], undefined]);
});

test('residuals in extreme units are standardised like any others', async () => {
  const inUnits = (unit) =>
    diagnosed(Array.from({ length: 20 }, (_, i) => [i, (i + Math.sin(i * i)) * unit]));
  const [usual, tiny] = [await inUnits(1), await inUnits(1e-170)];
  assert.ok(usual.scaled.every((value, i) => Math.abs(value - tiny.scaled[i]) < 1e-9));
});

test('residuals are binned, and set against each predictor or the one that is chosen', async () => {
  // The means are 2 and 10, which leaves −1, 1, −3, 3 and 0.
  const grouped = labOn('g,y\na,1\na,3\nb,7\n,4\nb,13\nb,10\n', 'y ~ g');
  const { histogram, predictors } = (await grouped('diagnose', { row: null })).patterns;
  assert.equal(
    histogram.counts.reduce((sum, count) => sum + count),
    5,
  );
  assert.ok(histogram.edges[0] <= -3 && histogram.edges.at(-1) >= 3);
  assert.deepEqual(
    [predictors[0].levels, [...predictors[0].values]],
    [
      ['a', 'b'],
      [0, 0, 1, 1, 1],
    ],
  );

  const rows = Array.from({ length: 12 }, (_, i) =>
    [1, 2, 3, 5, 7, 4].map((k) => ((i * i * k + i) % 13) + k * (i % k)),
  );
  const wide = labOn(['a,b,c,d,e,y', ...rows].join('\n'), 'y ~ .');
  const { patterns } = await wide('diagnose', { row: null, predictor: 3 });
  assert.deepEqual(patterns.choices, [...'abcde']);
  assert.deepEqual(
    [...patterns.predictors[0].values],
    rows.map((row) => row[3]),
  );
});
