import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sampleSteps, summarySteps } from '../../web/glue/drawing.js';
import { complete } from '../../web/glue/steps.js';

const summary = (values) => complete(summarySteps(Float64Array.from(values)));
const sample = (x, y, wanted) => [
  ...complete(sampleSteps(Float64Array.from(x), Float64Array.from(y), wanted)),
];

test('a summary passes over what is not finite', () => {
  assert.deepEqual(summary([1, NaN, 2, Infinity, 3, 4, NaN, NaN]), {
    count: 4,
    min: 1,
    max: 4,
    mean: 2.5,
    increasing: true,
    consecutive: true,
    whole: true,
    distinct: [1, 2, 3, 4],
  });
  assert.equal(summary([NaN]).mean, null);
  assert.equal(summary([1e308, 1e308]).mean, 1e308);
});

test('a summary lists at most eight values', () => {
  const { distinct, increasing, consecutive } = summary([1, 2, 3, 4, 5, 6, 7, 8, 10]);
  assert.deepEqual([distinct, increasing, consecutive], [undefined, true, false]);
});

test('a small table is drawn whole, but for its incomplete rows', () => {
  assert.deepEqual(sample([1, 1, NaN, 1, 1], [5, 5, 5, Infinity, 5], 10), [0, 1, 4]);
});

test('a sample is spread over the rows, and keeps extremes and lone points', () => {
  const x = Array.from({ length: 200_000 }, (_, i) => i);
  const y = x.with(123_456, 10_000);
  const rows = sample(x, y, 1000);
  assert.ok(rows.length >= 1000 && rows.length < 1100, `${rows.length} rows`);
  for (const row of [0, 123_456, 199_999]) assert.ok(rows.includes(row), `row ${row}`);
  assert.ok(Math.abs(rows.filter((row) => row < 100_000).length / rows.length - 0.5) < 0.05);
});
