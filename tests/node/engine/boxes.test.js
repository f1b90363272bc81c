import assert from 'node:assert/strict';
import { test } from 'node:test';
import { labOn } from './harness.js';

const CSV = 'g,dose,y\na,5,1\na,5,2\nb,40,7\na,5,3\na,5,4\nb,40,9\na,5,50\nb,40,\nb,40,1000\n';
const ends = ({ place, n, lower, q1, median, q3, upper }) => [
  place,
  n,
  lower,
  q1,
  median,
  q3,
  upper,
];

test('each level along x gets the box of its rows fitted', async () => {
  for (const [formula, names] of [
    ['y ~ g', ['a', 'b']],
    ['log(y) ~ C(dose)', ['5', '40']],
  ]) {
    const { boxes, levels, x } = await labOn(CSV, formula, { edits: { excluded: [8] } })(
      'plotFit',
      {},
    );
    // The first is R's boxplot.stats(c(1, 2, 3, 4, 50)).
    assert.deepEqual(boxes.map(ends), [
      [0, 5, 1, 2, 3, 4, 4],
      [1, 2, 7, 7.5, 8, 8.5, 9],
    ]);
    assert.deepEqual([levels, [...x.slice(0, 3)]], [names, [0, 0, 1]]);
  }
  assert.equal((await labOn(CSV, 'y ~ dose')('plotFit', {})).boxes, undefined);
});
