import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { expressionText } from '../../../web/core/stepwise.js';
import { labOn } from './harness.js';

const PENDULUM = readFileSync('web/site/examples/pendulum.csv', 'utf8');
// y = 1 + 2x, missed by 1, −1, −1 and 1: s² = 2, Sxx = 20, and the means are 3 and 7.
const LINE = 'x,y,s\n0,2,1\n2,4,1\n4,8,1\n6,14,1\n';
const BELIEVED = { sigma: '0.005', absolute: true };

function assertNear(actual, expected) {
  for (const [i, value] of expected.entries())
    assert.ok(
      Math.abs(actual[i] - value) <= 1e-7 * Math.abs(value),
      `${actual} is not ${expected}`,
    );
}
const pair = ({ estimate, standardError }) => [estimate, standardError];
const report = (run, workOut = '', changes) =>
  run('reportFit', { robust: false, workOut }, changes);

test('g and χ² are those of R, believed or scaled', async () => {
  // R: m <- lm(T^2 ~ L, weights = 1 / (2 * T * 0.005)^2), and summary(m)$cov.unscaled.
  const run = labOn(PENDULUM, 'T^2 ~ L', { fitOptions: BELIEVED });
  const { quantities, chiSquare, errors } = await report(run, 'g = 4*pi^2/slope [m/s²]');
  assertNear(pair(quantities[0].value), [9.817307874, 0.0398998309]);
  assertNear([chiSquare.value, chiSquare.df, chiSquare.p], [4.899624522, 8, 0.7682485855]);
  assert.deepEqual([quantities[0].unit, chiSquare.verdict, errors], ['m/s²', 'agrees', undefined]);

  const scaled = await report(run, 'g = 4*pi^2/slope', { fitOptions: { sigma: '0.005' } });
  assertNear([scaled.quantities[0].value.standardError], [0.03122536052]);
  assert.equal(scaled.errors, 'scaled');
  for (const [sigma, verdict] of [
    ['0.001', 'large'],
    ['0.05', 'small'],
  ])
    assert.equal((await report(run, '', { fitOptions: { sigma } })).chiSquare.verdict, verdict);
});

test('a line may use earlier ones, and a bad one spoils only those that use it', async () => {
  const lines =
    'c = 3*slope\n\nbad = nothing\nworse = 2*bad\nmean = intercept + c\nslope = 1\nc = 2';
  const { quantities } = await report(labOn(LINE, 'y ~ x'), lines);
  assert.deepEqual(
    quantities.map(({ name, reason }) => [name, reason?.id]),
    [
      ['c', undefined],
      ['bad', 'unknown-term.known'],
      ['worse', 'unknown-term.known'],
      ['mean', undefined],
      ['slope', 'work-out.taken'],
      ['c', 'work-out.taken'],
    ],
  );
  // At the mean of x the error is s / √n, which it is only if the correlation is allowed for.
  assertNear(pair(quantities[3].value), [7, Math.sqrt(2 / 4)]);
});

test('short names never stand for another term', async () => {
  const names = async (head, formula) => {
    const run = labOn(`${head}\n0,2,1\n2,4,0\n4,8,5\n6,14,2\n7,3,3\n`, formula);
    return (await report(run)).parameters.map(({ name }) => name).join(' ');
  };
  assert.equal(await names('x,y,z', 'y ~ x - 1'), 'slope');
  assert.equal(await names('x,y,z', 'y ~ poly(x, 2)'), 'b0 b1 b2');
  assert.equal(await names('b2,y,b1', 'y ~ b2 + b1'), 'c0 c1 c2');
  assert.equal(await names('intercept,y,z', 'y ~ intercept'), 'b0 b1');
});

test('slope and intercept are pointed out only when they are strongly correlated', async () => {
  assert.deepEqual((await report(labOn(LINE, 'y ~ x'))).correlated, []);
  const [{ names, r }] = (await report(labOn('x,y\n10,2\n12,4\n14,8\n16,14\n', 'y ~ x')))
    .correlated;
  assert.deepEqual(names, ['intercept', 'slope']);
  assertNear([r], [-13 / Math.sqrt(13 ** 2 + 20 / 4)]);
});

test('a reading gives x with the chemist’s error, on the scale of the column', async () => {
  const back = (run, reading, more) =>
    run('readBack', { reading, readings: 1, inputs: [], ...more });
  const line = labOn(LINE, 'y ~ x');
  const [found] = (await back(line, '11', { readings: 3 })).solutions;
  assertNear(pair(found), [5, (Math.SQRT2 / 2) * Math.sqrt(1 / 3 + 1 / 4 + 4 ** 2 / (4 * 20))]);
  assert.deepEqual((await back(line, '99')).solutions, []);
  assert.equal((await back(line, 'high')).refusal.id, 'typed.expected');

  const growth = labOn('x,y\n0,1\n1,2\n2,4\n3,8\n', 'log(y) ~ x');
  assertNear([(await back(growth, '3')).solutions[0].estimate], [Math.log2(3)]);
  assert.deepEqual((await back(growth, '-3')).solutions, []);

  const weighted = labOn(LINE, 'y ~ x', { fitOptions: { sigma: 's', absolute: true } });
  assertNear(pair((await back(weighted, '7')).solutions[0]), [3, Math.sqrt(1 + 1 / 4) / 2]);
  assertNear(pair((await back(weighted, '7', { sigma: 2 })).solutions[0]), [
    3,
    Math.sqrt(4 + 1 / 4) / 2,
  ]);
});

test('each way to give an uncertainty is known again, and gives its bars', async () => {
  const run = labOn('x,the count,s\n1,0,2\n2,4,2\n3,9,3\n', '`the count` ~ x');
  const { written, columns } = (await run('describeUncertainties')).sigma;
  assert.deepEqual(columns, ['s']);
  for (const [text, way, bars] of [
    ['s', 'column', [2, 2, 3]],
    ['1e-7', 'constant', [1e-7, 1e-7, 1e-7]],
    [written.counts, 'counts', [1, 2, 3]],
    ['s + 1', 'expression', [3, 3, 4]],
  ]) {
    const changes = { fitOptions: { sigma: text } };
    assert.equal((await run('describeUncertainties', undefined, changes)).sigma.way, way);
    assert.deepEqual((await run('plotFit', {}, changes)).errors, bars);
  }
  const { percent } = (await run('describeUncertainties')).sigmaX.written;
  const changes = { fitOptions: { sigma: 's', sigmaX: `50${percent}` } };
  const { way, amount } = (await run('describeUncertainties', undefined, changes)).sigmaX;
  assert.deepEqual([way, amount], ['percent', 50]);
  assert.deepEqual((await run('plotFit', {}, changes)).errorsX, [0.5, 1, 1.5]);
});

test('an uncertainty stays with its column when the axes change', async () => {
  const run = labOn(LINE, 'y ~ x', { fitOptions: { sigma: '2', sigmaX: '3', absolute: true } });
  const under = async (formula) =>
    Object.values(await run('carryUncertainties', { formula, curve: false }));
  assert.deepEqual(await under('log(y) ~ poly(x, 2)'), ['2', '3', true]);
  assert.deepEqual(await under('x ~ y'), ['3', '2', true]);
  assert.deepEqual(await under('y ~ s'), ['2', undefined, true]);
  assert.deepEqual(await under('s ~ x'), [undefined, undefined, undefined]);
});

test('a polynomial written as a curve is the same fit, and can then be locked', async () => {
  for (const formula of [
    'y ~ x',
    'y ~ x - 1',
    'log(y) ~ poly(x, 2)',
    'y ~ I(1 / (x + 1))',
    'y ~ poly(sqrt(x), 2)',
  ]) {
    const run = labOn(LINE, formula);
    const changes = { formula: await run('writeAsCurve'), fitOptions: { curve: true } };
    const [linear, curve] = [await report(run), await report(run, '', changes)];
    assertNear(curve.parameters.flatMap(pair), linear.parameters.flatMap(pair));
  }
  const fitOptions = { curve: true, fixed: { intercept: 0 } };
  const { parameters } = await report(labOn(LINE, 'y ~ intercept + slope * x', { fitOptions }));
  assert.deepEqual(
    parameters.map(({ fixed }) => fixed),
    [true, false],
  );
  assertNear([parameters[1].estimate], [124 / 56]);
});

test('a reading takes the σ of the nearest point, and the bars of T² are 2Tσ', async () => {
  const fitOptions = { sigma: 's', absolute: true };
  const run = labOn('x,y,s\n0,2,0.1\n2,4,0.2\n4,8,0.4\n6,14,0.7\n', 'y ~ x', { fitOptions });
  const back = (more) => run('readBack', { reading: '9', readings: 1, inputs: [], ...more });
  assert.equal((await back()).borrowed, 0.4);
  assert.deepEqual((await back()).solutions, (await back({ sigma: 0.4 })).solutions);
  assertNear((await run('plotFit', {}, { formula: 'y^2 ~ x' })).errors, [0.4, 1.6, 6.4, 19.6]);
});

test('the equation in symbols has its link, and one curve stands for all groups', async () => {
  const data = 'x,y,g\n0,1,A\n1,2,A\n2,5,A\n0,2,B\n1,7,B\n2,19,B\n';
  async function written(formula, fitOptions) {
    const { left, right } = (await report(labOn(data, formula, { fitOptions }))).equation;
    return `${expressionText(left)} = ${expressionText(right)}`;
  }
  assert.equal(await written('y ~ x', { family: 'poisson' }), 'log(E(y)) = slope * x + intercept');
  assert.equal(await written('y ~ a * exp(k * x)', { curve: true, by: 'g' }), 'y = a * exp(k * x)');
});

test('a line that names a column follows its renaming, and a meter’s σ is worked out at the reading', async () => {
  const run = labOn(LINE, 'y ~ x', { fitOptions: { sigma: '0.1 * y' } });
  const change = { text: 'q = 2 * x [x]\n\nx + q', from: 'x', to: 'the x' };
  assert.equal(await run('renameInWorkOut', change), 'q = 2 * `the x` [x]\n\n`the x` + q');
  const back = (sigma) => run('readBack', { reading: '10', readings: 1, inputs: [], sigma });
  assert.deepEqual((await back()).solutions, (await back(1)).solutions);
});
