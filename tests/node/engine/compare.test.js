// The engine's side of the Compare view. Expected values are R's: see ../fixtures/held-out.R.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { english } from '../../../web/messages/page.js';
import { labOn } from './harness.js';

const fromR = JSON.parse(readFileSync('tests/node/fixtures/held-out.json'));
const RUNNERS = readFileSync('web/site/examples/heart-rate.csv', 'utf8');
const PEOPLE = readFileSync('web/site/examples/life-span.csv', 'utf8');

/** Leave-one-out is the one choice of folds that R can repeat. */
const compared = (data, formula, by, more) =>
  labOn(data, formula, more)('compareModels', { by, folds: 1000, seed: 1 });
const losses = ({ scored }) => scored.map(({ loss }) => loss);

function assertClose(actual, expected, tolerance = 1e-9) {
  assert.equal(actual.length, expected.length);
  for (const [i, value] of expected.entries())
    assert.ok(
      Math.abs(actual[i] - value) <= tolerance * Math.abs(value),
      `${actual} ≠ ${expected}`,
    );
}

test('each degree is scored, and overfitting begins after the best', async () => {
  const comparison = await compared(RUNNERS, 'heartrate ~ poly(speed, 5)', 'degree');
  const { scored, best, current, standing, overfittingFrom } = comparison;
  assertClose(losses(comparison), fromR.leftOut);
  assertClose(
    scored.map(({ trainingLoss }) => trainingLoss),
    fromR.training,
  );
  assert.deepEqual([best, current, standing, overfittingFrom], [1, 4, 'overfits', 2.5]);
});

test('only the degree or one predictor changes; interactions and categories stay', async () => {
  const degrees = await compared(PEOPLE, 'age ~ bmi * cigarettes + C(is_male)', 'degree');
  assertClose(losses(degrees).slice(0, 3), fromR.crossed);
  assert.equal(degrees.scored[1].candidate.formula, 'age ~ poly(bmi, 2) * cigarettes + C(is_male)');
  const predictors = await compared(PEOPLE, 'age ~ bmi * cigarettes + is_male', 'predictors');
  assertClose(losses(predictors), fromR.dropped);
});

test('a transformed response is scored and drawn as written, without excluded rows', async () => {
  const edits = { excluded: [0] };
  const comparison = await compared(RUNNERS, 'log(heartrate) ~ speed', 'degree', { edits });
  assertClose(losses(comparison), fromR.logWithoutFirst);
  const beats = RUNNERS.trim()
    .split('\n')
    .slice(2)
    .map((line) => line.split(',')[1]);
  assertClose(comparison.overlay.y.toSorted(), Float64Array.from(beats, Math.log).sort());
});

test('a curve is scored beside the polynomials', async () => {
  const more = { fitOptions: { curve: true } };
  const comparison = await compared(RUNNERS, 'heartrate ~ a * exp(k * speed)', 'ridge', more);
  assert.deepEqual(comparison.ways, ['degree']);
  assertClose(losses(comparison), [...fromR.leftOut, ...fromR.curve], 1e-6);
});

test('a curve that cannot be fitted without a fold leaves the polynomials their scores', async () => {
  const more = { fitOptions: { curve: true } };
  const comparison = await compared('x,y\n1,2\n2,3\n4,4\n', 'y ~ a * exp(k * x) + c', '', more);
  // The lines through each two points miss the third by 1/2, 1/3 and 1. Through two points a
  // quadratic is the same line, and the simpler of a tie wins.
  assertClose([losses(comparison)[0]], [(1 / 4 + 1 / 9 + 1) / 3]);
  assert.deepEqual([comparison.best, losses(comparison).at(-1)], [0, Number.NaN]);
  assert.match(english.say(comparison.notes[0]), /no score.*fold/);
});

test('on exact data rounding does not pick the degree', async () => {
  const { best, scored } = await compared('x,y\n1,0.1\n2,0.2\n3,0.3\n5,0.5\n7,0.7\n', 'y ~ x');
  assert.deepEqual([best, scored[0].loss], [0, 0]);
});

test('a tiny response picks the same degree', async () => {
  const tiny = RUNNERS.replace(/\d$/gm, '$&e-170');
  const { best, standing } = await compared(tiny, 'heartrate ~ speed');
  assert.deepEqual([best, standing], [1, 'worse']);
});

test('under a ridge penalty, the lassos are set against that model', async () => {
  const more = { fitOptions: { ridge: 0.1 } };
  const formula = 'heartrate ~ poly(speed, 3)';
  const ridges = await compared(RUNNERS, formula, 'ridge', more);
  const lassos = await compared(RUNNERS, formula, 'lasso', more);
  const [ridge, own] = [ridges, lassos].map(({ scored, current }) => scored[current]);
  assertClose(ridge.standardized.slice(1), fromR.ridge);
  assertClose([own.loss], [ridge.loss]);
  assert.equal(english.say(own.label), 'Your model');
});

test('where each group has its own curve, all are drawn, each over its own rows', async () => {
  const rows = [1, 2, 3, 4, 5].flatMap((x) => [`${x},up,${2 * x}`, `${x + 10},down,${40 - x}`]);
  const { overlay } = await compared(`x,way,y\n${rows.join('\n')}`, 'y ~ x * way');
  const truth = (x) => (x < 8 ? 2 * x : 50 - x);
  assertClose(overlay.y, overlay.x.map(truth));
  const [line] = overlay.curves;
  const places = overlay.grid.filter((_, i) => Number.isFinite(line[i]));
  assert.equal(line.length - places.length, 1, 'one break');
  assert.deepEqual([Math.min(...places), Math.max(...places)], [1, 15]);
  assertClose(line.filter(Number.isFinite), places.map(truth));
});
