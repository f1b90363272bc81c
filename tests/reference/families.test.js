// The whole of the seeded families, of which `npm test` runs a quick part.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as curves from '../node/curve-family.js';
import * as extremes from '../node/extreme-family.js';
import { sequence } from '../node/helpers.js';

test('at least 99% of curves on 10 to 100,000 rows reach their minimum with no start', (t) => {
  const outcomes = sequence(420, (i) => curves.missOf(curves.makeProblem(70001 + i, 1e5)));
  const judged = outcomes.filter((outcome) => outcome !== undefined);
  const misses = judged.filter(Boolean);
  t.diagnostic(`${judged.length - misses.length} of ${judged.length}`);
  assert.ok(judged.length >= 400);
  assert.ok(misses.length <= judged.length / 100, misses.join('\n'));
});

test('extreme linear problems keep their digits, or say that they have not', () => {
  for (let seed = 1; seed <= 400; seed++) {
    const errors = extremes.errorsOf(extremes.makeProblem(seed));
    if (errors) assert.ok(errors.coefficients < 1e-11 && errors.leverage < 3e-10, `seed ${seed}`);
  }
});
