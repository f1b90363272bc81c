// A lab with a filter gives what a lab on only those rows gives, in every view.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { NO_EDITS } from '../../../web/engine/document/edits.js';
import { labOn } from './harness.js';

const ROWS = Array.from({ length: 24 }, (_, i) => {
  const [x, cyl] = [i + 1, [4, 6, 10][i % 3]];
  const day = `2024-01-${String(x).padStart(2, '0')}`;
  return { x, cyl, g: ['a', 'b', "it's", 'd'][i % 4], day, y: 2 * x + cyl + ((i * 7) % 5) };
});
const csv = (rows) => [Object.keys(rows[0]), ...rows.map(Object.values)].join('\n');
const lab = (formula, shaping, more) => labOn(csv(ROWS), formula, { shaping, ...more });

function assertNear(actual, expected) {
  assert.equal(actual.length, expected.length);
  expected.forEach((value, i) => {
    assert.ok(Math.abs(actual[i] - value) < 1e-9, `${actual[i]} is not ${value}`);
  });
}

test('rows that a filter leaves out are drawn, and count nowhere', async () => {
  const filtered = lab('y ~ x + g', { filter: "x > 5 & g != 'b'" });
  const kept = ROWS.filter(({ x, g }) => x > 5 && g !== 'b');
  const [fit, alone] = [
    await filtered('describeFit'),
    await labOn(csv(kept), 'y ~ x + g')('describeFit'),
  ];
  assert.deepEqual([fit.terms, fit.metrics.n, fit.notes], [alone.terms, kept.length, []]);
  assertNear(fit.coefficients, alone.coefficients);
  const { rows, roles } = await filtered('plotFit', {});
  assert.deepEqual(
    rows.filter((_, i) => roles[i] !== 'filtered'),
    kept.map(({ x }) => x - 1),
  );
  assert.equal(rows.length, ROWS.length);
  const exported = await (await filtered('exportRows')).text();
  assert.equal(exported.match(/filtered out/g).length, ROWS.length - kept.length);
  const split = await filtered('describeFit', undefined, { fitOptions: { test: 0.3 } });
  assert.equal(split.metrics.n + split.test.value.n, kept.length);
});

test('Compare, Diagnostics, Descent and Explore see only the rows in use', async () => {
  const kept = ROWS.filter(({ x, g }) => x > 5 && g !== 'b');
  const labs = [lab('y ~ x', { filter: "x > 5 & g != 'b'" }), labOn(csv(kept), 'y ~ x')];
  const options = { scaling: 'range', method: 'plain', start: 'zeros', seed: 1 };
  for (const [task, args, pick] of [
    ['compareModels', { by: 'degree', folds: 1000, seed: 1 }, ({ scored }) => scored.slice(0, 3)],
    ['diagnose', { row: null }, ({ residuals, fitted }) => [...residuals, ...fitted]],
    ['descentFrame', { options, axes: [], time: 3 }, ({ frame }) => frame.weights],
    ['summariseColumns', [0, 4], (summary) => summary],
    ['rankColumns', { ofRanks: false }, ({ ranked }) => ranked],
  ]) {
    const [actual, expected] = await Promise.all(
      labs.map(async (run) =>
        JSON.stringify(pick(await run(task, args)))
          .match(/-?\d[\d.e-]*/g)
          .map(Number),
      ),
    );
    assertNear(actual, expected);
  }
});

test('the few rows in use of a large table are all drawn', async () => {
  const many = Array.from({ length: 9000 }, (_, i) => ({ x: i % 97, y: (i * i) % 89, k: i % 100 }));
  const { roles } = await labOn(csv(many), 'y ~ x', { shaping: { filter: 'k == 7' } })(
    'plotFit',
    {},
  );
  assert.equal(roles.filter((role) => role === 'fitted').length, 90);
});

test('an added column follows edits and renames, and is computed for another file', async () => {
  const shaping = { columns: { x2: 'x²', big: "ifelse(x2 > 100, 'yes', 'no')" }, filter: 'x < 50' };
  const run = lab('y ~ x2 + big', shaping);
  const edits = { ...NO_EDITS, cells: [{ row: 0, column: 0, value: '60' }] };
  const window = { position: 0, rows: 2, column: 5, columns: 2 };
  const { cells, kept } = await run('readCells', window, { edits });
  assert.deepEqual(
    [cells, kept],
    [
      [
        [3600, 4],
        ['yes', 'no'],
      ],
      [0, 1],
    ],
  );
  assert.deepEqual(await run('renameInShaping', { from: 'x', to: 'my x' }), {
    columns: { ...shaping.columns, x2: '`my x`²' },
    filter: '`my x` < 50',
  });
  const [a, b, c] = (await run('describeFit')).coefficients;
  const predicted = await (await run('predictFile', { file: new Blob(['x\n3\n20\n']) })).csv.text();
  const values = predicted
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => Number(line.split(',')[1]));
  assertNear(values, [a + 9 * b, a + 400 * b + c]);
});

test('a category has its levels in the order of its numbers, after the reference', async () => {
  const run = lab('y ~ x + cyl + g', { categories: { cyl: '6', g: 'd' }, filter: 'cyl > 0' });
  const { terms, coefficients } = await run('describeFit');
  assert.deepEqual(terms.slice(2), ['cyl[4]', 'cyl[10]', 'g[a]', 'g[b]', "g[it's]"]);
  const written = await lab("y ~ x + C(cyl, ref = 6) + C(g, ref = 'd')")('describeFit');
  assertNear(coefficients, written.coefficients);
});

test('picking replaces only the clauses on that column', async () => {
  for (const [filter, wanted, expected] of [
    ['', { name: 'g', level: 'b', keep: false }, "g != 'b'"],
    ['x > 1 | y > 9', { name: 'g', level: "it's", keep: false }, "(x > 1 | y > 9) & g != 'it''s'"],
    ["g == 'a' & x > 1", { name: 'g', level: 'd', keep: true }, "x > 1 & (g == 'a' | g == 'd')"],
    ["g != 'a'", { name: 'g', level: 'a', keep: true }, ''],
    ['-2 <= x & x < y', { name: 'x', bounds: { to: 9 } }, 'x < y & x >= -2 & x <= 9'],
    ['x >= 2 & x <= 9', { name: 'x', bounds: { from: null } }, 'x <= 9'],
    [
      '',
      { name: 'day', bounds: { from: 19724.2, to: 19740.7 }, dragged: true },
      "day >= '2024-01-02' & day <= '2024-01-19'",
    ],
  ]) {
    assert.equal(await lab('y ~ x', { filter })('reviseFilter', wanted), expected);
  }
});

test('a shaping that has gone bad leaves the table, and fits nothing in its place', async () => {
  const run = lab('y ~ x', { columns: { z: 'log(w)' }, filter: 'g > 1', categories: { day: '' } });
  assert.equal((await run('describeTable')).columns.length, 6);
  const { filter, columnFaults, categoryFaults } = await run('describeShaping');
  const faults = [filter, ...columnFaults, ...categoryFaults].map(({ fault }) => fault.id);
  assert.deepEqual(faults, [
    'not-numeric.in-formula',
    'unknown-column.in-formula',
    'not-applicable.category',
  ]);
  await assert.rejects(run('describeFit'), { id: 'no-rows.bad-filter' });
  await assert.rejects(lab('y ~ x', { filter: 'x > 99' })('describeFit'), { id: 'no-rows.filter' });
});

test('a new column may not hide a parameter, nor go while another needs it', async () => {
  const shaping = { columns: { u: 'x + 1', v: '2 * u' } };
  const run = lab('y ~ a * v + b', shaping, { fitOptions: { curve: true } });
  assert.equal(
    (await run('withColumn', { name: 'a', expression: 'x' })).fault.id,
    'reshape.name-in-formula',
  );
  assert.equal(
    (await run('withColumn', { name: 'u', expression: 'v', replaces: 'u' })).fault.position,
    0,
  );
  assert.equal((await run('withoutColumn', 'u')).fault.id, 'reshape.column-in-use');
  assert.doesNotMatch((await run('withoutColumn', 'v')).change.formula, /v/);
});
