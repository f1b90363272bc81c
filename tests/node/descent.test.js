import assert from 'node:assert/strict';
import { test } from 'node:test';
import { descend, fit } from 'leastwise';
import { assertClose, assertRefused, json, mean, noteCodes, sequence, table } from './helpers.js';

const people = table('life-span.csv');
const LESSON = 'age ~ cigarettes + bmi + is_male';
const { data } = json('from-r.json');

for (const { formula, options, steps, gradient, weights, loss, ...rest } of json('lessons.json')
  .descents) {
  test(`lesson: ${formula} with scaling ${options.scaling}`, () => {
    const run = descend(people, formula, options).step(steps);
    const { maxStableRate, bestRate, conditionNumber } = rest;
    assertClose(
      run,
      { weights, loss, iteration: steps, theory: { maxStableRate, bestRate, conditionNumber } },
      1e-11,
    );
    assertClose(run.gradient, gradient, 1e-11, 1e-11);
    assertClose(run.model().metrics.mse, loss, 1e-11);
    assert.deepEqual(noteCodes(run.model()), ['not-converged']);
  });
}

const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const ones = data.y.map(() => 1);
const centred = (values) => values.map((value) => value - mean(values));
const spread = {
  range: (values) => Math.max(...values) - Math.min(...values),
  standard: (values) => Math.sqrt(mean(centred(values).map((value) => value * value))),
};

/** The textbook's loops, on a design matrix given by columns. */
function byTheBook(columns, { method, learningRate, start }, steps) {
  const w = [...start];
  const [m, v] = [w.map(() => 0), w.map(() => 0)];
  for (let t = 1; t <= steps; t++) {
    const residuals = data.y.map(
      (y, i) =>
        dot(
          columns.map((column) => column[i]),
          w,
        ) - y,
    );
    columns.forEach((column, j) => {
      const g = (2 * dot(column, residuals)) / residuals.length;
      m[j] = 0.9 * m[j] + (method === 'adam' ? 0.1 : 1) * g;
      v[j] = 0.999 * v[j] + 0.001 * g * g;
      const adam = m[j] / (1 - 0.9 ** t) / (Math.sqrt(v[j] / (1 - 0.999 ** t)) + 1e-8);
      w[j] -= learningRate * { plain: g, momentum: m[j], adam }[method];
    });
  }
  return w;
}

for (const scaling of ['range', 'standard']) {
  test(`${scaling} scaling and each method follow their definitions`, () => {
    const scale = (values, centre = centred) =>
      centre(values).map((value) => value / spread[scaling](values));
    const square = (values) => values.map((value) => value * value);
    const designs = {
      'y ~ poly(a, 2) + b': [ones, scale(data.a), square(scale(data.a)), scale(data.b)],
      'y ~ a + a^2 + h': [
        ones,
        scale(data.a),
        scale(square(data.a)),
        scale(data.h.map((h) => Number(h === 'q'))),
      ],
      'y ~ poly(a, 2) - a': [ones, scale(square(data.a))],
      'y ~ 0 + poly(b, 2)': [scale(data.b, (b) => b), square(scale(data.b, (b) => b))],
    };
    for (const [formula, columns] of Object.entries(designs)) {
      for (const method of ['plain', 'momentum', 'adam']) {
        const options = { method, learningRate: 0.003, start: columns.map((_, j) => j - 1) };
        const run = descend(data, formula, { ...options, scaling }).step(60);
        assertClose(
          run.weights,
          byTheBook(columns, options, 60),
          1e-10,
          0,
          `${formula}, ${method}`,
        );
        const fitted = data.y.map((_, i) =>
          dot(
            columns.map((column) => column[i]),
            run.weights,
          ),
        );
        assertClose([run.model().predict(data), run.at().predict(data)], [fitted, fitted], 1e-11);
      }
    }
  });
}

test('with defaults every method converges to the exact fit', () => {
  for (const [rows, formula] of [
    [people, LESSON],
    [data, 'y ~ a + twice + g + gappy'],
    [data, 'y ~ 0 + a + h'],
  ]) {
    const exact = fit(rows, formula);
    for (const method of ['plain', 'momentum', 'adam']) {
      for (const batchSize of [undefined, 1, 8]) {
        const run = descend(rows, formula, { method, batchSize, start: 'random' });
        while (run.status === 'running' && run.iteration < 1e6) run.step(500);
        assert.equal(run.status, 'converged', `${formula}, ${method}, ${batchSize}`);
        assertClose(run.model().coefficients, exact.coefficients, 0, batchSize ? 0.1 : 1e-6);
        assert.deepEqual(noteCodes(run.model()), noteCodes(exact));
      }
    }
  }
});

test('the steps needed are the steps taken', () => {
  const run = descend(people, LESSON);
  assert.equal(run.learningRate, run.theory.maxStableRate / 2);
  assert.equal(run.step(run.stepsNeeded - 1).status, 'running');
  assert.equal(run.step().status, 'converged');
  assertClose(run.weights, run.minimum.weights, 1e-7);
  assertClose(run.model().inference().sigma, fit(people, LESSON).inference().sigma, 1e-12);
});

test('every method says at which step it converged, and momentum knows in advance', () => {
  for (const options of [
    { method: 'momentum' },
    { method: 'momentum', scaling: 'none' },
    { method: 'momentum', scaling: 'standard', learningRate: 1.2 },
    { method: 'adam' },
    { batchSize: 8 },
  ]) {
    const [stepped, run] = [0, 1].map(() => descend(people, 'age ~ bmi', options));
    while (stepped.status === 'running') stepped.step();
    assert.equal(run.step(stepped.iteration - 1).convergedAt, null);
    assert.equal(run.step(1000).seek(0).convergedAt, stepped.iteration);
    assert.equal(run.stepsNeeded, options.method === 'momentum' ? stepped.iteration : null);
    assert.equal(run.decays, 'batchSize' in options);
  }
});

test('Adam at its default rate is Adam at that rate typed, and then stays at the minimum', () => {
  const options = { method: 'adam', scaling: 'none' };
  const automatic = descend(people, LESSON, options);
  const learningRate = Number(automatic.learningRate.toPrecision(3));
  const typed = descend(people, LESSON, { ...options, learningRate }).step(2000);
  assert.deepEqual(
    automatic.step(typed.convergedAt).weights,
    typed.seek(typed.convergedAt).weights,
  );
  assert.equal(automatic.step(50000).status, 'converged');
});

test('the stable rate that a note names is stable, for momentum too', () => {
  for (const method of ['plain', 'momentum']) {
    const at = (learningRate) => descend(people, LESSON, { method, learningRate }).step(1e5);
    const { limit } = at(9).notes[0].values;
    assert.equal(at(limit).status, 'converged');
    assert.equal(at(1.01 * limit).status, 'diverged');
    assertClose(at(9).maxStableRate, limit, 0.01);
  }
});

test('steps in parts give the bits of steps at once', () => {
  for (const options of [
    {},
    { method: 'adam' },
    { batchSize: 7, method: 'momentum' },
    { batchSize: 1, seed: 5 },
  ]) {
    const [whole, parts] = [0, 1].map(() =>
      descend(data, 'y ~ gappy + g', { start: 'random', ...options }),
    );
    whole.step(1500);
    for (const count of [1, 0, 6, 293, 1200]) parts.step(count);
    assert.deepEqual([{ ...parts }, parts.history], [{ ...whole }, whole.history]);
  }
});

test('seeking back and forth gives the bits of a new run', () => {
  for (const options of [
    {},
    { method: 'adam' },
    { batchSize: 7, method: 'momentum' },
    { learningRate: 1.2 },
    { learningRate: 1e300 },
  ]) {
    const start = () => descend(data, 'y ~ gappy + g', { start: 'random', ...options });
    const run = start();
    for (const iteration of [900, 0, 301, 5000, 4999, 3, 900, 901, 6000, 0]) {
      const fresh = start().step(iteration);
      run.seek(iteration);
      assert.deepEqual([{ ...run }, run.history], [{ ...fresh }, fresh.history]);
      run.weights.fill(0);
      run.seek(iteration + 1);
    }
  }
  assertRefused(() => descend(people, LESSON).seek(-1), 'bad-option', /whole/);
});

test('an epoch of batches uses each complete row once, in a new order', () => {
  // At this rate a step on one row sets the intercept to that row's y.
  const y = sequence(20, (i) => (i % 7 === 3 ? null : i));
  const seen = (seed) =>
    descend({ y }, 'y ~ 1', { batchSize: 1, learningRate: 0.5, seed })
      .step(34)
      .history.weights.slice(1)
      .flat();
  const [first, second] = [seen(1).slice(0, 17), seen(1).slice(17)];
  for (const epoch of [first, second])
    assert.deepEqual(
      epoch.toSorted((a, b) => a - b),
      y.filter((value) => value !== null),
    );
  assert.notDeepEqual(first, second);
  assert.notDeepEqual(seen(2), seen(1));
});

test('divergence stops at a finite state, and names the largest stable rate', () => {
  for (const learningRate of [0.001, 1e300]) {
    const run = descend(people, LESSON, { scaling: 'none', learningRate }).step(1e6);
    assert.equal(run.status, 'diverged');
    assert.ok([run.loss, ...run.weights, ...run.gradient].every(Number.isFinite));
    assert.equal(run.iteration, run.step(5).iteration);
    assert.match(run.model().notes[0].message, /above 0.000591, the largest stable rate/);
    assert.equal(run.stepsNeeded, null);
  }
});

test('the history of a long run is bounded, and ends at the present', () => {
  const run = descend(people, 'age ~ bmi').step(3000001);
  const { iterations, losses, weights } = run.history;
  assert.ok(iterations.length < 2100);
  assert.deepEqual([iterations[0], iterations[255], iterations.at(-1)], [0, 255, 3000001]);
  assert.deepEqual([losses.at(-1), weights.at(-1)], [run.loss, run.weights]);
});

test('the thinned history sees a zigzag from both sides', () => {
  // At the limit the intercept jumps between 0 and twice the mean for ever.
  const { weights } = descend({ y: [1, 3] }, 'y ~ 1', { learningRate: 1 }).step(20000).history;
  const sides = weights.slice(0, -1).map(([intercept]) => Math.round(intercept / 4));
  assert.deepEqual(
    sides,
    sides.map((_, i) => i % 2),
  );
});

test('contours are the ellipses of the loss', () => {
  const run = descend(people, LESSON, { scaling: 'none' });
  const { angle, along, across } = run.contours(2, 0);
  for (const [direction, curvature] of [
    [angle, along],
    [angle + Math.PI / 2, across],
  ]) {
    const weights = [...run.minimum.weights];
    weights[2] += 3 * Math.cos(direction);
    weights[0] += 3 * Math.sin(direction);
    assertClose(run.at(weights), { loss: run.minimum.loss + 9 * curvature, distance: 3 }, 1e-10);
  }
});

test('options are checked', () => {
  assertRefused(() => descend(people, LESSON, { scaling: 'unit' }), 'bad-option', /'range'/);
  assertRefused(() => descend(people, LESSON, { start: [1, 2] }), 'bad-option', /4 numbers/);
  assertRefused(() => descend(people, LESSON, { learningRate: 0 }), 'bad-option', /above 0/);
  assertRefused(() => descend(people, LESSON).step(1.5), 'bad-option', /whole/);
});
