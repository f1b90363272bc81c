// Cells as a lab writes them: with an uncertainty, or with a power of ten.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fit, readCsv } from 'leastwise';
import { sequence } from '../helpers.js';

const read = (cell, options) => readCsv(`x;y\n1;${cell}\n2;${cell}\n3;${cell}\n`, options).columns;

test('a cell gives its value, its σ and its unit', () => {
  for (const [cell, value, sigma, unit] of [
    ['2.5 ± 0.1', 2.5, 0.1],
    ['−2.5±.1', -2.5, 0.1],
    ['2.5\u00a0±\u20090.1', 2.5, 0.1],
    ['2.5 +/- 0.1', 2.5, 0.1],
    ['25+-1', 25, 1],
    ['2,5 ± 0,1', 2.5, 0.1],
    ['1,234 ± 0,005', 1.234, 0.005],
    ['12 ± 0,5', 12, 0.5],
    ['1,234.5 ± 2.5', 1234.5, 2.5],
    ['2.5 ± 1e-3', 2.5, 0.001],
    ['2.5 ± 0.1 cm', 2.5, 0.1, 'cm'],
    ['2.5 eV ± 0.1 eV', 2.5, 0.1, 'eV'],
    ['45% ± 5%', 45, 5, '%'],
    ['(9.81 ± 0.02) m/s^2', 9.81, 0.02, 'm/s^2'],
    ['(6.674 ± 0.002)×10⁻¹¹', 6.674e-11, 0.002e-11],
    ['(1.2+/-0.1)e+03', 1200, 100],
    ['1.2×10³ ± 0.1×10³', 1200, 100],
    ['1.2×10³', 1200],
    ['-1,1 · 10^-5 M', -1.1e-5, undefined, 'M'],
    ['3 x 10^(−8)', 3e-8],
    ['4.35*10**2', 435],
    ['10⁻⁶', 1e-6],
  ]) {
    const [, y, spread] = read(cell);
    assert.deepEqual([y.values[0], spread?.values[2], y.unit], [value, sigma, unit], cell);
    assert.equal(y.sigma, sigma && 'σ_y', cell);
  }
});

test('what could be read in two ways, or is no measurement, stays text', () => {
  for (const cell of [
    ...['1.2 ± 0.1×10³', '45 ± 5%', '2.5 cm ± 1 mm', '1.2×103', '3x10', '2 ± -1', '± 2'],
    ...['(2 ± 1', '1 ± 2 ± 3', '1×10^999'],
  ])
    assert.equal(read(cell)[1].type, 'category', cell);
});

test('plainNumbers keeps them all as text', () => {
  for (const cell of ['2.5 ± 0.1', '1.2×10³'])
    assert.deepEqual(read(cell, { plainNumbers: true }).at(-1).levels, [cell]);
});

test('the σ keep to their rows in a long file, and a cell without one has none', () => {
  const rows = sequence(40_000, (i) => `${i}.5 ± ${i + 1},${i % 7 ? `${2 * i} ± 0.5` : 2 * i},1`);
  const table = readCsv(['x,y,σ_x', ...rows].join('\n'));
  const [x, y, , ofX, ofY] = table.columns;
  assert.deepEqual([x.sigma, y.sigma], ['σ2_x', 'σ_y']);
  assert.ok(ofX.values.every((sigma, i) => sigma === i + 1 && x.values[i] === i + 0.5));
  assert.ok(ofY.values.every((sigma, i) => Object.is(sigma, i % 7 ? 0.5 : Number.NaN)));
  assert.equal(fit(table, 'y ~ x', { weights: { sigma: y.sigma } }).metrics.n, 34_285);
});

test('the spaces around ± are not taken for the delimiter', () => {
  for (const [text, names] of [
    ['T\n2.5 ± 0.1\n2.7 ± 0.1\n2.9 ± 0.2\n', ['T', 'σ_T']],
    ['1\t2.5 ± 0.1\n2\t2.7 ± 0.1\n3\t2.9 ± 0.2\n', ['V1', 'V2', 'σ_V2']],
    [
      'L (m);T (s)\n1,0 ± 0,1;2,5 ± 0,1\n2,0 ± 0,1;2,7 ± 0,1\n',
      ['L (m)', 'T (s)', 'σ_L (m)', 'σ_T (s)'],
    ],
    ['L,T\n1.0 ± 0.1,2.5 ± 0.1\n2.0 ± 0.1,2.7 ± 0.1\n', ['L', 'T', 'σ_L', 'σ_T']],
  ])
    assert.deepEqual(
      readCsv(text).columns.map(({ name }) => name),
      names,
    );
});
