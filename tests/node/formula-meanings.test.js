// Spellings that R, Desmos and school algebra read differently.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare, fit, fitCurve } from 'leastwise';
import { expressionSteps, parseFormula, upgradeFormula } from '../../web/core/stepwise.js';
import { complete } from '../../web/glue/steps.js';
import { assertClose, json, sequence } from './helpers.js';

// The coefficients are those that version 0.1.0 gave for each formula.
const { data, linear, curves } = json('formulas-of-version-1.json');

function choicesOf(call, code = 'ambiguous-formula') {
  try {
    call();
  } catch (error) {
    assert.equal(error.code, code, error.message);
    return error.choices.map(({ formula }) => formula.replace('y ~ ', ''));
  }
  assert.fail('It was accepted.');
}

const AMONG_TERMS = {
  '(a+b)^2': ['I((a+b)^2)', 'a + b + a:b'],
  '(a + b + x)**2': ['I((a + b + x)**2)', 'a + b + x + a:b + a:x + b:x'],
  '(a+b)^2:g': ['I((a+b)^2):g', '(a + b + a:b):g'],
  'a + x*x + x*x*x': ['a + I(x * x) + I(x * x * x)', 'a + x + x'],
  'x:X': ['I(x * X)', 'x'],
  'g*x*x': ['I(x * x) * g', 'g + x + g:x'],
  'x*sin(x)': ['I(x * sin(x))', 'x + sin(x) + x:sin(x)'],
  'x - x^2 - x^3': ['x + x^2 + x^3', 'x', 'I(x - x^2 - x^3)'],
  'a + b - a*b': ['a + b + a*b', 'a + b - (a + b)', 'I(a + b - a*b)'],
  'x + (a - b)': ['x + I(a - b)', 'x + (a)', 'x + (a + b)'],
  'x - g': ['x + g', 'x'],
  '(x-1) + (x-1)^2': ['I(x-1) + (x-1)^2', 'x + (x-1)^2 - 1'],
  '0 + (1 + x)': ['0 + I(1 + x)', '0 + x + 1'],
};

for (const [right, expected] of Object.entries(AMONG_TERMS)) {
  test(`y ~ ${right} is refused, and each choice fits`, () => {
    assert.deepEqual(
      choicesOf(() => fit(data, `y ~ ${right}`)),
      expected,
    );
    for (const choice of expected) assert.equal(fit(data, `y ~ ${choice}`).metrics.n, 24);
  });
}

const IN_A_CURVE = {
  'p*x^2 + qx': ['p*x^2 + q * x', 'p*x^2 + I(qx)'],
  'b2x^2 + b1x + b0': ['b2 * x^2 + b1 * x + b0'],
  'pq^x': ['p * q^x', 'I(pq)^x'],
  'N0e^-kx': ['N0 * e^-(k * x)'],
  'c + 1/kx^2': ['c + 1/(k * x^2)'],
  'p*sin(π*x)': ['p*sin(pi*x)', 'p*sin(I(π)*x)'],
  'p*x + lnx': ['p*x + ln(x)', 'p*x + I(lnx)'],
  'p*x^2 + xq': ['p*x^2 + x * q', 'p*x^2 + I(xq)'],
  'p*x^2 + beta1x': ['p*x^2 + beta1 * x', 'p*x^2 + I(beta1x)'],
  'p*x + q/x–c': ['p*x + q/x-c', 'p*x + q/I(x–c)'],
  'p*x^2 + q⋅x': ['p*x^2 + q*x', 'p*x^2 + I(q⋅x)'],
  'p*log(e + x)': ['p*log(exp(1) + x)', 'p*log(e1 + x)'],
};

for (const [right, expected] of Object.entries(IN_A_CURVE)) {
  test(`the curve ${right} is refused with its spellings`, () => {
    const { x, y } = data;
    assert.deepEqual(
      choicesOf(() => fitCurve({ x, y }, `y ~ ${right}`)),
      expected,
    );
  });
}

test('a slip has its mending as a choice', () => {
  for (const [call, right, code, expected] of [
    [fit, '2*x + 1/a - 3', 'formula-syntax', ['I(2*x) + I(1/a)']],
    [fit, '-x^2 + x', 'formula-syntax', ['x^2 + x', 'I(-x^2) + x']],
    [fitCurve, 'p * x – q ÷ (x – 9)', 'formula-syntax', ['p * x - q / (x - 9)']],
    [fitCurve, '2p sin x + 3(x - q)', 'formula-syntax', ['2 * p * sin(x) + 3 * (x - q)']],
    [fitCurve, 'p(x - h)^2 + qsin(wx)', 'unknown-function', ['p * (x - h)^2 + q * sin(w * x)']],
  ]) {
    assert.deepEqual(
      choicesOf(() => call(data, `y ~ ${right}`), code),
      expected,
    );
  }
});

test('e^x asks if e is a column', () => {
  const columns = { ...data, e: data.a };
  const choices = choicesOf(() => fitCurve(columns, 'y ~ p*e^(k*x)'));
  assert.deepEqual(choices, ['p*exp(1)^(k*x)', 'p*`e`^(k*x)']);
});

test('words, subscripts and e are parameters where they are meant as such', () => {
  const x = sequence(30, (i) => 0.2 + i / 10);
  for (const [right, curve, parameters] of [
    ['vmax*x/(Km + x)', (x) => (5 * x) / (2 + x), { vmax: 5, Km: 2 }],
    ['max*exp(-x/tau)', (x) => 5 * Math.exp(-x / 2), { max: 5, tau: 2 }],
    ['kx*x + (x - cx)^2', (x) => 5 * x + (x - 2) ** 2, { kx: 5, cx: 2 }],
    ['a*e^(k*x)', (x) => 5 * Math.exp(-x), { a: 5, k: -1 }],
    ['a*e^(k*x) + e', (x) => 5 * Math.exp(-x) + 7, { a: 5, k: -1, e: 7 }],
    ['d*x^e', (x) => 5 * x ** 1.5, { d: 5, e: 1.5 }],
    ['a*e*x', (x) => 5 * Math.E * x, { a: 5 }],
  ]) {
    const model = fitCurve({ x, y: x.map(curve) }, `y ~ ${right}`, { start: parameters });
    assert.deepEqual(model.terms, Object.keys(parameters));
    assertClose(model.coefficients, Object.values(parameters), 1e-8);
  }
  const rows = { x: data.x, y: data.y };
  const [line, curve] = compare(rows, ['y ~ x', 'y ~ m*x + e']);
  assertClose(curve.mse, line.mse, 1e-7);
});

test('a formula of version 1 is respelled as the same model', () => {
  const columns = Object.keys(data).map((name) => ({
    name,
    type: name === 'g' ? 'category' : 'number',
  }));
  for (const [formula, coefficients] of Object.entries(linear)) {
    const model = fit(data, upgradeFormula(formula, columns, false));
    assertClose(model.coefficients, coefficients, 1e-9, 0, formula);
  }
  for (const [formula, parameters] of Object.entries(curves)) {
    const model = fitCurve(data, upgradeFormula(formula, columns, true));
    assert.deepEqual(model.terms, Object.keys(parameters));
    assertClose(model.coefficients, Object.values(parameters), 1e-6, 0, formula);
  }
  for (const formula of ['y ~ x +', 'y ~ nothing', 'y ~ a * b - 1']) {
    assert.equal(upgradeFormula(formula, columns, false), formula);
  }
});

test('a tree has the place of each part', () => {
  const formula = '`😀` ~ log(T°C) - 2';
  const { response, right } = parseFormula(formula, ['t°c', '😀']);
  const [call, number] = right.parts;
  const texts = [response, call, call.parts[0], number].map(({ start, end }) =>
    formula.slice(start, end),
  );
  assert.deepEqual(texts, ['`😀`', 'log(T°C)', 'T°C', '2']);
  assert.deepEqual([call.parts[0].name, number.inverse], ['t°c', true]);
});

test('an expression has a value in each row, or NaN', () => {
  const valuesOf = (text) => [...complete(expressionSteps({ v: [1, 0, null, -1, 100] }, text))];
  assert.deepEqual(valuesOf('log10(v)'), [0, Number.NaN, Number.NaN, Number.NaN, 2]);
  assert.deepEqual(valuesOf('v^0'), [1, 1, Number.NaN, 1, 1]);
  assert.deepEqual(valuesOf('1 / 2'), Array(5).fill(0.5));
});
