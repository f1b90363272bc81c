import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { correlate, describe, readCsv } from '../../web/dist/leastwise.js';
import { sequence } from './helpers.js';

const R = JSON.parse(readFileSync(new URL('fixtures/describe.json', import.meta.url), 'utf8'));
const NAMES = Object.keys(R.data);

function assertNear(actual, expected, tolerance, floor = 0) {
  assert.equal(actual.length, expected.length);
  for (const [i, value] of expected.entries()) {
    const near = Math.abs(actual[i] - value) <= tolerance * Math.max(floor, Math.abs(value));
    assert.ok(
      value === null ? actual[i] === null : actual[i] !== null && near,
      `${i}: ${actual[i]} is not ${value}`,
    );
  }
}

test('describe agrees with R', () => {
  for (const [j, column] of describe(R.data).entries()) {
    const { name, n, missing, mean, sd, min, q1, median, q3, max } = column;
    assert.deepEqual([name, n + missing], [NAMES[j], 300]);
    assertNear([n, mean, sd, min, q1, median, q3, max], R.statistics[j], 1e-14);
  }
});

for (const method of ['pearson', 'spearman']) {
  test(`${method} agrees with R, from pairwise complete rows`, () => {
    const { names, r, n } = correlate(R.data, { method });
    assert.deepEqual([names, n], [NAMES, R.n]);
    assertNear(r.flat(), R[method].flat(), 1e-14, 1);
  });
}

test('categories are counted, and left out of the correlations', () => {
  const table = readCsv('g,when,y\nb,2024-01-01,1\na,2024-01-02,3\n,2024-01-03,\nb,2024-01-04,7\n');
  const [g, when] = describe(table);
  const levels = [
    { level: 'a', count: 1 },
    { level: 'b', count: 2 },
  ];
  assert.deepEqual(g, { name: 'g', type: 'category', n: 3, missing: 1, levels });
  assert.deepEqual([when.type, when.median], ['date', 19724.5]);
  const { names, r, n } = correlate(table);
  assert.deepEqual(
    [names, n.flat()],
    [
      ['when', 'y'],
      [4, 3, 3, 3],
    ],
  );
  assertNear(r.flat(), [1, 1, 1, 1], 1e-15);
  assert.deepEqual(correlate({ g: ['a', 'b'] }), { names: [], r: [], n: [] });
});

test('neither the origin nor the unit costs digits', () => {
  const steps = sequence(10_001, (i) => (i * 7919) % 10_001);
  const parabola = steps.map((i) => i * i);
  const [[, expected]] = correlate({ steps, parabola }).r;
  // The variance of 0, 1, …, n − 1 is n(n + 1)/12.
  const deviation = Math.sqrt((10_001 * 10_002) / 12);
  for (const [origin, unit] of [
    [2 ** 52, 1],
    [-1e15, 0.25],
    [0, 2 ** 1010],
    [0, 2 ** -1000],
  ]) {
    const x = steps.map((i) => origin + unit * i);
    const [{ mean, sd, q1, median }] = describe({ x });
    const middle = origin + 5000 * unit;
    assertNear(
      [mean, sd, q1, median],
      [middle, deviation * unit, origin + 2500 * unit, middle],
      1e-15,
    );
    assertNear([correlate({ x, parabola }).r[0][1]], [expected], 1e-15);
  }
  assert.equal(describe({ x: [1e16, 1, -1e16, 1] })[0].mean, 0.5);
  assertNear([describe({ x: [-1.5e308, 0, 1.5e308] })[0].sd], [1.5e308], 1e-15);
});

test('quartiles are those of the sorted values, however they bunch', () => {
  const shapes = [
    (i) => i % 2,
    (i) => 1.01 ** ((i * 31) % 4001),
    (i) => (i ? -i : 1e300),
    (i) => Math.sin(i),
  ];
  for (const shape of shapes) {
    for (const count of [1, 5, 257, 20_001]) {
      const x = Float64Array.from(sequence(count, shape));
      const [{ min, q1, median, q3, max }] = describe({ x });
      const sorted = x.toSorted();
      assert.deepEqual(
        [min, q1, median, q3, max],
        sequence(5, (k) => sorted[(k * (count - 1)) / 4]),
      );
    }
  }
});

test('infinite and absent values give what R does', () => {
  const data = { x: [1, 2, 4, 5, Infinity], y: [1, 2, 4, 5, null], z: [1, 2, 3, 4, 5] };
  const [{ mean, sd, q3, max }] = describe(data);
  assert.deepEqual([mean, sd, q3, max], [Infinity, null, 5, Infinity]);
  assert.deepEqual(correlate(data).r[0], [null, 1, null]);
  assert.deepEqual(correlate(data, { method: 'spearman' }).r[0], [1, 1, 1]);
  const [{ name, type, n, missing, ...rest }] = describe({ x: Float64Array.of(Number.NaN) });
  assert.deepEqual([n, missing, new Set(Object.values(rest))], [0, 1, new Set([null])]);
  assert.deepEqual(correlate({ x: new Float64Array() }).r, [[null]]);
});

test('bad options and too many columns are refused', () => {
  assert.throws(() => correlate(R.data, { method: 'kendall' }), { code: 'bad-option' });
  assert.throws(() => describe(R.data, { digits: 3 }), { code: 'bad-option' });
  const wide = Object.fromEntries(sequence(2001, (j) => [`x${j}`, [1, 2]]));
  assert.throws(() => correlate(wide, { method: 'spearman' }), { code: 'limit' });
});
