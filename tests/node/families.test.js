// Logistic and Poisson regression, against R's glm and scikit-learn.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fit, loadModel, readCsv } from 'leastwise';
import {
  assertClose,
  assertRefused,
  json,
  noteCodes,
  rowsWhere,
  seeded,
  sequence,
} from './helpers.js';

const { data, new: fresh, cases, squares } = json('from-glm.json');
const penalties = json('from-glm-penalties.json');
const binomial = { family: 'binomial' };
const poisson = { family: 'poisson' };

for (const { formula, family, weights, ...r } of cases) {
  test(`${family} ${formula}${weights ? `, weighted by ${weights},` : ''} is as in R`, () => {
    const model = fit(data, formula, { family, weights });
    const close = (ours, name, absolute = 0) => assertClose(ours, r[name], 1e-8, absolute, name);
    const inference = model.inference();
    const column = (table, name) => table.coefficients.map((row) => row[name]);
    for (const name of ['estimate', 'standardError', 'z', 'p', 'lower'])
      close(column(inference, name), name, name === 'p' ? 1e-300 : 0);
    assert.ok(!('t' in inference.coefficients[0]));
    close(column(model.inference({ robust: true }), 'standardError'), 'robust');
    for (const name of ['aic', 'bic', 'dfResidual', 'dispersion']) close(inference[name], name);
    for (const name of ['deviance', 'nullDeviance']) close(model.metrics[name], name);
    close(model.predict(fresh, { scale: 'link' }), 'link');
    const { fit: middle, confidence, prediction } = model.intervals(fresh, { level: 0.9 });
    // R stops a probability at 2e-16 from either end, and so a residual at 2e-8.
    close([confidence.lower, middle, confidence.upper], 'band', 1e-13);
    assert.equal(prediction, null);
    const diagnostics = model.diagnostics();
    for (const name of ['fitted', 'leverage', 'cooks']) close(diagnostics[name], name, 1e-10);
    for (const name of ['residuals', 'standardized']) close(diagnostics[name], name, 5e-7);

    const loaded = loadModel(JSON.stringify(model));
    assert.deepEqual(loaded.predict(fresh), model.predict(fresh));
    assert.deepEqual(loaded.metrics, model.metrics);
    assert.equal(loaded.summary(), model.summary());
    assertClose(loaded.evaluate(data).deviance, r.deviance, 1e-8);
  });
}

for (const { formula, options, coefficients } of penalties.cases) {
  test(`${formula} with ${JSON.stringify(options)} is as in scikit-learn`, () => {
    const model = fit(data, formula, options);
    assertClose(model.coefficients, coefficients, 1e-8);
    assert.deepEqual(loadModel(model.toJSON()).method, model.method);
    assertRefused(() => model.inference(), 'not-applicable');
  });
}

test('least squares takes offsets, as in R', () => {
  const model = fit(data, 'count ~ a + offset(exposure / 10) + offset(b)', { weights: 'trials' });
  const { coefficients, aic } = model.inference();
  assertClose(model.coefficients, squares.estimate, 1e-11);
  assertClose(
    coefficients.map((row) => row.standardError),
    squares.standardError,
    1e-11,
  );
  assertClose(aic, squares.aic, 1e-11);
  assertClose(loadModel(model.toJSON()).predict(fresh), squares.predicted, 1e-11);
  assertClose(model.diagnostics().fitted, squares.fitted, 1e-11);
  assert.match(model.equation(), / \+ exposure \/ 10 \+ b$/);
  for (const terms of ['a - offset(b)', 'a * offset(b)', 'a + offset(a, b)'])
    assertRefused(() => fit(data, `count ~ ${terms}`), 'formula-syntax', /only be added/);
});

test('the response chooses the family, unless the option does', () => {
  const familyOf = (formula, options) => fit(data, formula, options).method.family ?? 'gaussian';
  assert.deepEqual(
    ['y ~ a', 'answer ~ a', 'C(y) ~ a', 'I(b > 3) ~ a', "g == 'low' ~ a"].map((one) =>
      familyOf(one),
    ),
    ['gaussian', 'binomial', 'binomial', 'binomial', 'binomial'],
  );
  assert.equal(familyOf('I(b > 3) ~ a', { family: 'gaussian' }), 'gaussian');
  const model = fit(data, 'answer ~ a');
  assert.deepEqual(model.response.levels, ['no', 'yes']);
  assert.deepEqual(model.coefficients, fit(data, 'y ~ a', binomial).coefficients);
  assert.match(model.equation(), /^answer\[yes\] = 1 \/ \(1 \+ exp\(-\(.* \* a\)\)\)$/);
  assertRefused(() => fit(data, 'answer ~ a', poisson), 'not-numeric');
  assertRefused(() => fit(data, 'y ~ a', { family: 'gamma' }), 'bad-option', /'poisson'/);
  assertRefused(() => model.predict(data, { scale: 'odds' }), 'bad-option');
});

test('the classes are those that were fitted, whatever other rows call them', () => {
  const model = fit(data, 'answer ~ a');
  const yes = rowsWhere(data, (i) => data.y[i] === 1);
  const { truePositive, falseNegative } = model.confusion(data);
  assert.deepEqual(model.confusion(yes), {
    truePositive,
    falsePositive: 0,
    trueNegative: 0,
    falseNegative,
  });
  assert.equal(model.evaluate(yes).auc, null);
  assert.equal(model.evaluate(yes).nullDeviance, 0);
  assertRefused(() => model.evaluate({ a: [1], answer: ['maybe'] }), 'unseen-level');
});

test('the loss is the mean negative log-likelihood', () => {
  for (const { formula, family, weights, aic, estimate } of cases.filter((one) => !one.weights)) {
    const { loss, n } = fit(data, formula, { family, weights }).metrics;
    assertClose(2 * n * loss + 2 * estimate.filter(Boolean).length, aic, 1e-8);
  }
});

test('the deviances of counts go with their unit', () => {
  const { deviance, nullDeviance } = cases.find(({ formula }) => formula === 'count ~ a + b * g');
  for (const unit of [1e-15, 1e15]) {
    const { metrics } = fit(data, `I(count * ${unit}) ~ a + b * g`, poisson);
    assertClose(
      [metrics.deviance / unit, metrics.nullDeviance / unit],
      [deviance, nullDeviance],
      1e-10,
    );
  }
});

test('a probability keeps its digits far beyond 1e-15', () => {
  const model = fit(data, 'y ~ far', binomial);
  const eta = model.predict({ far: -1000 }, { scale: 'link' });
  assert.ok(eta < -100);
  assertClose(model.predict({ far: -1000 }), Math.exp(eta), 1e-15);
});

test('the confusion matrix and the ROC curve are as in scikit-learn', () => {
  const model = fit(data, 'y ~ year', { ...binomial, weights: 'trials' });
  const coefficients = [-200.45, 0.1];
  const expected = penalties.classes;
  const cells = model.confusion(data, { threshold: 0.3, coefficients });
  assert.deepEqual(
    [cells.trueNegative, cells.falsePositive, cells.falseNegative, cells.truePositive],
    expected.cells,
  );
  const roc = model.roc(data, { coefficients });
  assertClose([roc.falsePositiveRate, roc.truePositiveRate], [expected.false, expected.true]);
  assertClose(roc.auc, expected.auc);
  roc.thresholds.forEach((threshold, i) => {
    const { truePositive, falseNegative } = model.confusion(data, { threshold, coefficients });
    assertClose(truePositive / (truePositive + falseNegative), roc.truePositiveRate[i]);
  });
  const own = model.confusion(data);
  const trials = data.trials.reduce((sum, count) => sum + count);
  assertClose(model.metrics.accuracy, (own.truePositive + own.trueNegative) / trials);
  assertClose(model.metrics.auc, model.roc(data).auc);
  assertRefused(() => model.confusion(data, { threshold: 2 }), 'bad-option');
  assertRefused(() => fit(data, 'count ~ a', poisson).roc(data), 'not-applicable');
});

test('a large table, which starts from a sample, gives what its rows give as weights', () => {
  const copies = 2501;
  const many = Object.fromEntries(
    ['a', 'b', 'y', 'count', 'exposure'].map((name) => [
      name,
      Float64Array.from({ length: 60 * copies }, (_, i) => data[name][Math.floor(i / copies)]),
    ]),
  );
  const weights = sequence(60, () => copies);
  for (const [formula, options] of [
    ['y ~ a + b', binomial],
    ['y ~ a + b', { ...binomial, lasso: 0.03 }],
    ['count ~ a + offset(log(exposure))', poisson],
  ]) {
    const [large, small] = [
      fit(many, formula, options),
      fit(data, formula, { ...options, weights }),
    ];
    assertClose(large.coefficients, small.coefficients, 1e-11);
    for (const name of ['deviance', 'nullDeviance', 'auc'].filter((key) => key in small.metrics))
      assertClose(large.metrics[name], small.metrics[name], 1e-10, 0, name);
    if (options.lasso) continue;
    const errors = (model) => model.inference().coefficients.map((row) => row.standardError);
    assertClose(errors(large), errors(small), 1e-9);
  }
});

test('the AUC of a fit that keeps no rows has seven digits', () => {
  const random = seeded(3);
  const x = Float64Array.from({ length: 140_000 }, () => random() + random());
  for (const slope of [0.05, 8]) {
    const y = x.map((value) => random() < 1 / (1 + Math.exp(2 + slope * (1 - value))));
    const model = fit({ x, y }, 'y ~ x', binomial);
    assertClose(model.metrics.auc, model.roc({ x, y }).auc, 0, 1e-7);
  }
});

test('overdispersion gets a note with its factor', () => {
  const { dispersion } = cases.find(({ formula }) => formula === 'count ~ a + b * g');
  const [note] = fit(data, 'count ~ a + b * g', poisson).notes;
  assert.equal(note.code, 'overdispersed');
  assertClose(note.values.factor, dispersion, 1e-8);
  assert.ok(note.message.includes(dispersion.toPrecision(3)));
  assert.deepEqual(fit(data, 'count ~ a + b + g + offset(log(exposure))', poisson).notes, []);
  const shares = (options) => fit(data, 'I(successes / trials) ~ 1', { ...binomial, ...options });
  assert.deepEqual(noteCodes(shares({ weights: 'trials' })), ['overdispersed']);
  assert.deepEqual(noteCodes(shares()), ['not-whole']);
  assert.equal(fit(data, 'b ~ a', poisson).inference().aic, null);
});

test('a response that the family cannot have is refused, with its row', () => {
  const count = data.count.with(7, -2);
  assertRefused(() => fit({ ...data, count }, 'count ~ a', poisson), 'bad-response', /-2 in row 8/);
  assertRefused(() => fit(data, 'count ~ a', poisson).evaluate({ ...data, count }), 'bad-response');
  assertRefused(() => fit(data, 'trials ~ a', binomial), 'bad-response', /in row 1\./);
  assertRefused(() => fit(data, 'answer ~ a', { weights: { sigma: 'b' } }), 'bad-weights');
  // A sample of a large table does not see the row.
  const y = Float64Array.from({ length: 50_000 }, (_, i) => (i === 2 ? -1 : i % 4));
  assertRefused(() => fit({ y }, 'y ~ 1', poisson), 'bad-response', /row 3\b/);
});

test('a third level offers each level against the rest', () => {
  const rows = readCsv(
    `the kind,x\n${sequence(30, (i) => `${["o'clock", 'b', 'c'][i % 3]},${i}\n`).join('')}`,
  );
  for (const [options, code] of [
    [binomial, 'bad-response'],
    [{}, 'not-numeric'],
  ]) {
    assert.throws(
      () => fit(rows, '`the kind` ~ x', options),
      (error) => {
        assert.equal(error.code, code);
        assert.equal(error.choices.length, 3);
        for (const { formula } of error.choices)
          assertClose(fit(rows, formula).metrics.baseline, 2 / 3);
        return true;
      },
    );
  }
  // A level of rows that are left out is not one of the fit's.
  const weights = data.g.map((level) => Number(level !== 'high'));
  assert.deepEqual(fit(data, 'g ~ a', { weights }).response.levels, ['low', 'mid']);
});
