// Cross-validation and splits for yes or no, and for counts.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare, crossValidate, fit, penaltyPath, split } from 'leastwise';
import { assertClose, assertRefused, json, rowsWhere, sequence } from './helpers.js';

const { data } = json('from-glm.json');

for (const [formula, options] of [
  ['answer ~ a + b', {}],
  ["I(g == 'low') ~ a", { ridge: 0.1 }],
  ['I(successes / trials) ~ a + g', { family: 'binomial', weights: 'trials' }],
  ['count ~ gappy + offset(log(exposure))', { family: 'poisson', lasso: 0.1 }],
  ['count ~ a + offset(b)', {}],
]) {
  test(`${formula} is scored by fits that have not seen the rows`, () => {
    const result = crossValidate(data, formula, { ...options, folds: 4 });
    const weightOf = (rows) =>
      rows.a.reduce((sum, _, i) => sum + (rows[options.weights]?.[i] ?? 1), 0);
    const folds = sequence(4, (fold) => {
      const held = rowsWhere(data, (i) => result.foldOf[i] === fold);
      const model = fit(
        rowsWhere(data, (i) => result.foldOf[i] !== fold),
        formula,
        options,
      );
      const metrics = model.evaluate(held);
      return { loss: metrics.mse, ...metrics, weight: weightOf(held) };
    });
    const total = (of) => folds.reduce((sum, fold) => sum + fold.weight * of(fold), 0);
    for (const name of ['loss', 'mse', 'accuracy'].filter((key) => key in folds[0]))
      assertClose(result[name], total((fold) => fold[name]) / total(() => 1), 1e-10, 0, name);
    assertClose(
      result.folds.map(({ loss }) => loss),
      folds.map(({ loss }) => loss),
      1e-10,
    );
    const { loss, mse } = fit(data, formula, options).metrics;
    assertClose(result.trainingLoss, loss ?? mse, 1e-10);
  });
}

test('compare goes by the loss, and does not mix families', () => {
  const results = compare(data, ['y ~ 1', 'y ~ a + b', 'y ~ poly(a, 4) + b'], {
    family: 'binomial',
  });
  const losses = results.map(({ loss }) => loss);
  assert.equal(
    results.findIndex(({ best }) => best),
    losses.indexOf(Math.min(...losses)),
  );
  assert.equal(losses[1], crossValidate(data, 'answer ~ a + b').loss);
  assertRefused(
    () => compare(data, ['y ~ a', { formula: 'y ~ a', family: 'binomial' }]),
    'different-responses',
  );
  assertRefused(
    () => compare(data, ['answer ~ a', 'answer ~ a + y']),
    'separation',
    /\by predicts/,
  );
  assertRefused(() => crossValidate(data, 'answer ~ close', { folds: 60 }), 'separation', /fold/);
  assertRefused(
    () => crossValidate(data, 'y ~ k * a', { family: 'poisson', curve: true }),
    'bad-option',
  );
  const offsets = ['count ~ a + b', 'count ~ a + offset(b)'];
  assert.equal(compare(data, offsets)[1].mse, crossValidate(data, offsets[1]).mse);
});

test('a lasso path starts where the first term is about to enter', () => {
  for (const [formula, family] of [
    ['answer ~ a + b'],
    ['count ~ a + b + offset(log(exposure))', 'poisson'],
  ]) {
    const { points, model, lambda } = penaltyPath(data, formula, { penalty: 'lasso', family });
    const at = (lasso) => fit(data, formula, { family, lasso }).coefficients;
    assert.deepEqual(points[0].coefficients.slice(1), [0, 0]);
    assert.notDeepEqual(at(points[0].lambda * 0.9999).slice(1), [0, 0]);
    assertClose(points[7].coefficients, at(points[7].lambda), 1e-9);
    assertClose(
      points[7].loss,
      crossValidate(data, formula, { family, lasso: points[7].lambda }).loss,
    );
    assert.deepEqual(model.coefficients, at(lambda));
  }
});

test('folds and a stratified split share out a rare class', () => {
  const rare = {
    x: sequence(100, (i) => i),
    y: sequence(100, (i) => (i % 20 === 7 ? 'yes' : 'no')),
  };
  const yeses = ({ columns }) => columns[1].values.reduce((sum, code) => sum + code, 0);
  for (let seed = 1; seed <= 20; seed++) {
    const { foldOf, folds } = crossValidate(rare, 'y ~ x', { seed });
    assert.deepEqual([...foldOf.filter((_, i) => rare.y[i] === 'yes').sort()], [0, 1, 2, 3, 4]);
    assert.ok(folds.every(({ n }) => n === 20));
    for (const stratify of ['y', "y == 'yes'"]) {
      const { train, test: held } = split(rare, { test: 0.05, seed, stratify });
      assert.deepEqual([held.rowCount, yeses(held), yeses(train)], [5, 1, 4]);
    }
  }
  assertRefused(() => split(rare, { stratify: 'x' }), 'bad-option', /stratify/);
});
