import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fit, readCsv } from 'leastwise';
import { assertClose, assertRefused, noteCodes, sequence, table } from './helpers.js';

const messages = (model) => model.notes.map(({ message }) => message).join('\n');

test('every form of data gives the same fit, and is left as it was', () => {
  const forms = [
    { x: [1, 2, 3, 9], y: [2, 4, 7, null] },
    { x: new Int32Array([1, 2, 3, 9]), y: new Float64Array([2, 4, 7, Number.NaN]) },
    { x: ['1', ' 2.0', '3e0', 9n], y: [2, '4', 7, 'NA'], unused: [{}, [], 1, 'a'] },
    [{ x: 1, y: 2 }, { y: 4, x: 2 }, { x: 3, y: 7 }, { x: 9 }],
    readCsv('x,y\n1,2\n2,4\n3,7\n9,\n'),
  ];
  for (const data of forms) {
    const before = structuredClone(data);
    const model = fit(data, 'y ~ x');
    assertClose(model.coefficients, [-2 / 3, 2.5], 1e-15);
    assert.equal(messages(model), '1 row with a missing value in y was left out.');
    assert.deepEqual(data, before);
  }
});

test('booleans are 0 and 1, and dates are days since 1970', () => {
  assert.deepEqual(fit({ on: [false, true, true], y: [1, 3, 5] }, 'y ~ on').coefficients, [1, 3]);
  const model = fit(
    { day: [new Date('1970-01-03'), new Date('1970-01-05T12:00Z')], y: [4, 9] },
    'y ~ day',
  );
  assert.deepEqual(model.coefficients, [0, 2]);
  assert.equal(model.predict({ day: new Date('1970-01-11') }), 20);
  assert.equal(model.predict({ day: '1970-01-11T06:00' }), 20.5);
});

test('levels sort by code point, and those of rows left out are dropped', () => {
  const model = fit({ g: ['😀', '～', 'Z', 'a', 'A'], y: [1, 2, 3, 4, null] }, 'y ~ 0 + g');
  assert.deepEqual(model.terms, ['g[Z]', 'g[a]', 'g[～]', 'g[😀]']);
  assert.deepEqual(model.coefficients, [3, 4, 2, 1]);
});

test('data that is not data is refused by its fault', () => {
  assertRefused(() => fit('x,y\n1,2', 'y ~ x'), 'bad-data', /readCsv/);
  assertRefused(() => fit([[1, 2]], 'y ~ x'), 'bad-data', /Row 1/);
  assertRefused(() => fit({ x: [1, 2], y: [1] }, 'y ~ x'), 'bad-data', /“y” has 1 value,/);
  assertRefused(
    () => fit({ x: [1, 2, 3, '4,5'], y: [1, 2, 3, 4] }, 'y ~ x'),
    'ambiguous-column',
    /row 4 holds “4,5”/,
  );
  assertRefused(
    () => fit({ x: [1, 2], y: [1, 2] }, 'y ~ x', { weight: 'x' }),
    'bad-option',
    /weights/,
  );
  assertRefused(
    () => fit({ x: [1, 2], y: [1, 2] }, 'y ~ x', { ridge: -1 }),
    'bad-option',
    /from 0 up/,
  );
});

test('no rows and infinities name their cause', () => {
  assertRefused(() => fit({ x: [], y: [] }, 'y ~ x'), 'no-rows', /no rows/);
  assertRefused(() => fit([], 'y ~ x'), 'no-rows', /no rows/);
  assertRefused(
    () => fit({ x: [null, null], y: [1, 2] }, 'y ~ x'),
    'no-rows',
    /“x” is missing in 2/,
  );
  assertRefused(() => fit({ x: [1, 2], y: [1, -Infinity] }, 'y ~ x'), 'not-finite', /row 2/, {
    column: 'y',
  });
  assertRefused(
    () => fit({ x: [1, 2, 3], y: [1e200, -1e200, 1e200] }, 'y ~ x'),
    'overflow',
    /too large/,
  );
});

test('a constant response has a fit but no R²', () => {
  const model = fit({ x: [1, 2, 3], y: [0.1, 0.1, 0.1] }, 'y ~ x');
  assert.deepEqual([...model.coefficients, model.metrics.r2], [0.1, 0, null]);
  assert.deepEqual(noteCodes(model), ['constant-response']);
});

test('with fewer rows than terms the first terms are fitted', () => {
  const model = fit({ a: [1, 2], b: [5, 3], y: [3, 5] }, 'y ~ a + b');
  assert.deepEqual([...model.coefficients, model.metrics.adjustedR2], [1, 2, null, null]);
  assert.match(messages(model), /b has no coefficient: 2 rows can determine only 2 terms/);
  assert.ok(noteCodes(model).includes('saturated'));
});

test('a redundant term is named, with what determines it', () => {
  const [, , { values: male }, { values: age }] = table('life-span.csv').columns;
  const people = { age, is_male: male, is_female: male.map((value) => 1 - value) };
  assert.match(messages(fit(people, 'age ~ .')), /^is_female is 1 − is_male,/);
  const runners = fit(table('heart-rate.csv'), 'heartrate ~ poly(speed, 7)');
  assert.equal(messages(runners), 'speed^7 has no coefficient: speed has only 7 distinct values.');
  const celsius = sequence(3000, (row) => (row * 0.37) % 41);
  const weather = {
    y: celsius.map(Math.sin),
    celsius,
    fahrenheit: celsius.map((c) => (c * 9) / 5 + 32),
  };
  assert.match(messages(fit(weather, 'y ~ .')), /^fahrenheit is 32 \+ 1.8 · celsius,/);
});

test('a power of a redundant term is still estimated', () => {
  const z = [1, 2, 3, 4, 6];
  const data = {
    z,
    x: z.map((value) => 2 * value + 1),
    y: z.map((value) => 5 + value + 3 * (2 * value + 1) ** 2),
  };
  assertClose(fit(data, 'y ~ z + x + x^2').coefficients, [5, 1, null, 3], 1e-14);
  assertClose(
    fit({ x: [-1, 1, 1, 1], y: [0, 2, 2, 2] }, 'y ~ x^2 + x').coefficients,
    [1, null, 1],
    1e-14,
  );
});

test('whole weights are repeated rows, and zero drops a row', () => {
  const data = {
    x: [1, 2, 3, 4],
    y: [1, 4, 2, 99],
    w: [1, 2, 3, 0],
    s: [1, Math.SQRT1_2, 3 ** -0.5, null],
  };
  const repeated = fit({ x: [1, 2, 2, 3, 3, 3], y: [1, 4, 4, 2, 2, 2] }, 'y ~ x');
  const { mae, mse, r2 } = repeated.metrics;
  for (const weights of ['w', [1e-9, 2e-9, 3e-9, 0], { sigma: 's' }]) {
    const model = fit(data, 'y ~ x', { weights });
    assertClose(model.coefficients, repeated.coefficients, 1e-13, 1e-14);
    assertClose(model.metrics, { n: 3, mae, mse, r2 }, 1e-13, 1e-15);
    assert.deepEqual(noteCodes(model), ['rows-dropped']);
  }
  assertClose(fit(data, 'y ~ x', { weights: 'w' }).evaluate(data), { n: 3, mae, mse });
  assertRefused(() => fit(data, 'y ~ x', { weights: [1, -1, 1, 1] }), 'bad-weights', /row 2 is -1/);
  assertRefused(() => fit(data, 'y ~ x', { weights: [1] }), 'bad-weights', /4 numbers/);
  assertRefused(() => fit(data, 'y ~ x', { weights: { sigma: 'w' } }), 'bad-weights', /row 4 is 0/);
});

test('a likely sentinel is noted on the fits that use its column', () => {
  const rows = sequence(40, (i) => `${i},${i % 7 ? 10 + i / 8 : -999},${i * i}`);
  const data = readCsv(`x,y,z\n${rows.join('\n')}`);
  assert.deepEqual(noteCodes(fit(data, 'y ~ x')), ['likely-sentinel', 'rows-dropped']);
  assert.deepEqual(noteCodes(fit(data, 'z ~ x')), []);
});

test('a column of ambiguous dates is refused with the option that settles it', () => {
  const data = readCsv('day,y\n01/02/2020,1\n03/04/2020,2\n05/06/2020,4\n');
  for (const formula of ['y ~ day', 'y ~ poly(day, 2)', 'y ~ .']) {
    assertRefused(() => fit(data, formula), 'ambiguous-column', /dateOrder/, { column: 'day' });
  }
});

test('a number among dates is refused, as are data in a Map or a promise', () => {
  const x = [new Date(0), null, new Date(864e5), 1728e5];
  assertRefused(() => fit({ x, y: [1, 2, 3, 4] }, 'y ~ x'), 'bad-data', /row 4 is a number/);
  for (const data of [new Map([['x', [1]]]), Promise.resolve()]) {
    assertRefused(() => fit(data, 'y ~ x'), 'bad-data', /object of arrays/);
  }
});
