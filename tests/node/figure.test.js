import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { sceneOf } from '../../web/charts/figure/figure.js';
import { Formats } from '../../web/charts/formats.js';

const measure = (runs, size) => 0.55 * size * runs.reduce((sum, { text }) => sum + text.length, 0);
const numbersIn = (path) => path.match(/-?[\d.]+/g).map(Number);

test('the box of results covers no point, and lies on the page', () => {
  const share = fc.integer({ min: 1, max: 99 }).map((percent) => percent / 100);
  const points = fc.array(fc.tuple(share, share), { minLength: 1, maxLength: 60, size: 'max' });
  const lines = fc.array(fc.string({ maxLength: 90, size: 'max' }), {
    minLength: 1,
    maxLength: 14,
  });
  const property = fc.property(points, lines, fc.boolean(), (points, lines, stretchy) => {
    const [x, y] = [0, 1].map((side) => points.map((point) => point[side]));
    const axis = { label: 'length', range: [0, 1] };
    const series = [{ mark: 'points', label: '', colour: 'point', x, y }];
    const results = lines.map((text) => [{ text }]);
    const figure = { title: '', summary: '', x: axis, y: axis, stretchy, series, results };
    const { marks, width, height } = sceneOf(figure, new Formats('en'), measure);

    const [left, top, right, bottom] = numbersIn(marks.find(({ fill }) => fill === '#fff').path);
    assert.ok(left > 0 && top > 0 && right < width && bottom < height);
    const dots = marks.find(({ fill }) => fill === '#000').path.match(/M[^a]*/g);
    assert.equal(dots.length, points.length);
    for (const [across, down] of dots.map(numbersIn))
      assert.ok(across < left || across > right || down < top || down > bottom);
    for (const text of marks.filter(({ runs, anchor }) => runs && !anchor))
      assert.ok(text.x + measure(text.runs, text.size) <= right && text.y < bottom);
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});
