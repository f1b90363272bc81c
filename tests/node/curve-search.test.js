import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fitCurve } from 'leastwise';
import { makeProblem, missOf, referenceFit, squaresAt } from './curve-family.js';
import { assertClose, assertRefused, noteCodes, seeded, sequence } from './helpers.js';

const { exp, sin, cos, PI } = Math;
const PEAK = 'y ~ a * exp(-(x - m)^2 / (2 * s^2)) + c';
const SINE = 'y ~ a * sin(w * x + p) + c';
const peak = (x, [a, m, s, c]) => a * exp(-((x - m) ** 2) / (2 * s * s)) + c;

/** The curve plus even noise of this width. */
function observed(x, curve, noise) {
  const random = seeded(x.length);
  return { x, y: x.map((at) => curve(at) + noise * (random() - 0.5)), sigma: x.map(() => 1) };
}

test('peaks, sines, steps and decays reach the minimum near their true parameters', () => {
  const outcomes = sequence(56, (i) => missOf(makeProblem(50001 + i, 3000)));
  assert.deepEqual(outcomes.filter(Boolean), []);
  assert.ok(outcomes.filter((outcome) => outcome === null).length >= 54);
});

test('a tone of thousands of cycles is found, from times that were rounded', () => {
  const x = sequence(20000, (row) => Number((row / 44100).toFixed(6)));
  const data = observed(x, (t) => 0.3 * sin(2 * PI * 5000 * t - 2), 1);
  const model = fitCurve(data, 'y ~ a * sin(2 * pi * f * x + p)');
  assertClose(model.coefficients, [0.3, 5000, -2], 0, 0.05);
  assert.deepEqual(model.notes, []);
});

test('uneven times show a wave that is faster than their spacing, and nearly even ones do not', () => {
  const random = seeded(5);
  const days = sequence(60, () => 300 * random());
  const star = fitCurve(
    observed(days, (day) => sin(11 * day), 0.2),
    SINE,
  );
  assertClose(star.coefficients[1], 11, 1e-3);
  for (let rows = 12; rows < 24; rows++) {
    const x = [...sequence(rows, (row) => row), 7.013];
    assertClose(
      fitCurve(
        observed(x, (at) => sin(0.8 * at), 0.4),
        SINE,
      ).coefficients[1],
      0.8,
      0.1,
    );
  }
});

test('a peak one row wide is found among any number of rows', () => {
  for (const rows of [300, 2048, 200000]) {
    const truth = [40, Math.floor(0.37 * rows) + 0.3, 1, 100];
    const data = observed(
      sequence(rows, (row) => row),
      (x) => peak(x, truth),
      2,
    );
    assertClose(fitCurve(data, PEAK).coefficients, truth, 0.03, 0.2);
    assertClose(fitCurve(data, PEAK).coefficients[1], truth[1], 0, 0.1);
  }
});

test('the result is never worse than polishing the start on all rows', () => {
  for (const [height, width] of [
    [40, 1],
    [1.2, 2],
    [0.3, 30],
    [5, 400],
  ]) {
    const truth = [height, 3193, width, 100];
    const data = observed(
      sequence(6000, (row) => row),
      (x) => peak(x, truth),
      2,
    );
    const [a, m, s, c] = truth;
    const model = fitCurve(data, PEAK, { start: { a, m, s, c } });
    const problem = { data, truth, curve: peak };
    assert.ok(squaresAt(problem, model.coefficients) <= referenceFit(problem).sum * (1 + 1e-9));
    assert.deepEqual(model.notes, []);
  }
});

test('a start in a poor minimum is bettered, with a note', () => {
  const data = observed(
    sequence(200, (row) => row),
    (x) => sin(0.9 * x),
    0.2,
  );
  const model = fitCurve(data, SINE, { start: { a: 1, w: 0.7, p: 0, c: 0 } });
  assertClose(model.coefficients[1], 0.9, 1e-3);
  assert.deepEqual(
    model.notes.map(({ id }) => id),
    ['start-replaced.bettered'],
  );
});

test('an alias is named, and can be had by starting there', () => {
  // Over the gap, one cycle more or fewer changes the frequency by 2π / 3000.
  const x = sequence(24, (row) => row + (row < 12 ? 0 : 2988));
  const data = observed(x, (at) => sin(at), 0.5);
  const model = fitCurve(data, SINE);
  assert.deepEqual(noteCodes(model), ['another-minimum']);
  const { name, value } = model.notes[0].values.parameters[0].values;
  assert.equal(name, 'w');
  assertClose(Math.abs(value - model.coefficients[1]), (2 * PI) / 3000, 0.02);
  const other = fitCurve(data, SINE, { start: { w: value } });
  assertClose(other.coefficients[1], value, 1e-4);
  assert.deepEqual(noteCodes(other), ['another-minimum']);
});

test('phases lie within half a turn of 0, however they are spelt or started', () => {
  const x = sequence(80, (row) => 100 + row / 8);
  for (const phase of [-3.1, -0.09, 0.5, 3.1]) {
    const data = observed(x, (at) => 2 * cos(3 * at + phase), 0);
    const found = (right, start) => fitCurve(data, `y ~ ${right}`, { start }).coefficients;
    assertClose(found('a * cos(w * x + p)'), [2, 3, phase], 1e-8);
    assertClose(
      found('a * cos(w * x + p)', { a: 2, w: 3, p: phase + 4 * PI }),
      [2, 3, phase],
      1e-8,
    );
    assertClose(found('a * cos(3 * x - p)'), [2, -phase], 1e-8);
    assertClose(found('a * cos(w * (x - d))'), [2, 3, -phase / 3], 1e-8);
    assertClose(found('a * cos(2 * pi * (x / T + p))'), [2, (2 * PI) / 3, phase / (2 * PI)], 1e-8);
  }
});

test('one wild row does not hide a real peak', () => {
  const truth = [10, 120, 12, 1];
  const data = observed(
    sequence(300, (row) => row),
    (x) => (x === 250 ? 150 : peak(x, truth)),
    1,
  );
  const model = fitCurve(data, PEAK);
  assertClose(model.coefficients[1], 120, 0.01);
  assert.deepEqual(
    model.notes.map(({ id }) => id),
    ['another-minimum.spike'],
  );
});

test('waves along two columns are found, though neither periodogram shows them', () => {
  const random = seeded(4);
  const [x, z] = [0, 1].map(() => sequence(300, random));
  const y = x.map((at, row) => sin(40 * at) * cos(13 * z[row]) + 0.1 * (random() - 0.5));
  const model = fitCurve({ x, z, y }, 'y ~ a * sin(w * x) * cos(v * z)');
  assertClose(model.coefficients, [1, 40, 13], 0.02);
});

test('level data has no frequency', () => {
  const data = observed(
    sequence(9, (row) => row),
    () => 2,
    0,
  );
  assertRefused(() => fitCurve(data, SINE), 'indistinguishable-parameters');
});
