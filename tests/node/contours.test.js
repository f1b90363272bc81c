import assert from 'node:assert/strict';
import { test } from 'node:test';
import { contourSteps } from '../../web/core/stepwise.js';
import { evenly } from '../../web/engine/drawing/evenly.js';
import { complete } from '../../web/glue/steps.js';

function contours(height, levels, options, side = 81) {
  const [x, y] = [evenly(-2, 2, side), evenly(-2, 2, side + 2)];
  const heights = Float64Array.from([...y].flatMap((b) => [...x].map((a) => height(a, b))));
  return complete(contourSteps({ x, y, heights }, levels, options));
}

const lineCount = ({ x }) => x.filter(Number.isNaN).length + Math.sign(x.length);

/** By the shoelace formula, so that a hole counts against it. */
const area = ({ x, y }) =>
  x.reduce((sum, a, i) => sum + (a * y[i + 1] - x[i + 1] * y[i] || 0), 0) / 2;

test('the contour of a plane is one straight line from border to border', () => {
  const [line, none] = contours((a, b) => a + 2 * b, [0.3, 7]);
  assert.equal(lineCount(line), 1);
  assert.ok(line.x.every((a, i) => Math.abs(a + 2 * line.y[i] - 0.3) < 1e-14));
  assert.deepEqual([line.x[0], line.x.at(-1)], [-2, 2]);
  assert.equal(none.x.length, 0);
});

test('a ring closes, with the higher ground on its left', () => {
  const [ring] = contours((a, b) => -Math.hypot(a, b), [-1]);
  assert.equal(lineCount(ring), 1);
  assert.ok(Math.abs(area(ring) - Math.PI) < 0.005);
});

test('closed contours outline the high ground, without its holes and missing parts', () => {
  const [outside, all] = contours(Math.hypot, [1, -1], { closed: true });
  assert.ok(Math.abs(area(outside) - (16 - Math.PI)) < 0.005);
  assert.ok(Math.abs(area(all) - 16) < 1e-12);
  const [half] = contours((a) => Math.sqrt(a), [-1], { closed: true });
  assert.ok(Math.abs(area(half) - 8) < 1e-12);
});

test('the branches of a saddle stay apart', () => {
  for (const level of [1e-6, -1e-6]) {
    const [{ x, y }] = contours((a, b) => a * b, [level], {}, 20);
    const gap = x.findIndex(Number.isNaN);
    assert.equal(lineCount({ x }), 2);
    assert.equal(new Set([...x.slice(0, gap)].map(Math.sign)).size, 1);
    assert.equal(new Set([...y.slice(0, gap)].map(Math.sign)).size, 1);
  }
});
