import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fit, quoteName } from 'leastwise';
import { assertClose, assertRefused, seeded, sequence } from './helpers.js';

const random = seeded(1);
const numbers = () => sequence(40, () => 1 + random());
const data = {
  y: numbers(),
  a: numbers(),
  b: numbers(),
  g: sequence(40, (row) => ['red', 'Blue', 'green'][row % 3]),
  n: sequence(40, (row) => [10, 9][row % 2]),
};

const TERMS = {
  'y ~ a + b': '(Intercept) a b',
  'y ~ 1': '(Intercept)',
  'y = a': '(Intercept) a',
  'y ~ .': '(Intercept) a b g[green] g[red] n',
  'log(y) ~ . - g - N': '(Intercept) a b',
  'y ~ poly(a, 3)': '(Intercept) a a^2 a^3',
  'y ~ a + a^2 + a**3': '(Intercept) a a^2 a^3',
  'y ~ poly(a, degree = 2, raw = TRUE)': '(Intercept) a a^2',
  'y ~ poly(a, b, 2)': '(Intercept) a b a^2 a:b b^2',
  'y ~ poly(a + b, 2)': '(Intercept) a_+_b (a_+_b)^2',
  'y ~ (a - b)^2 + (a + 2 * b)^2': '(Intercept) (a_-_b)^2 (a_+_2_*_b)^2',
  'y ~ (a - 1950) + (a - 1950)^2': '(Intercept) (a_-_1950) (a_-_1950)^2',
  'y ~ (a - 1)^2': '(Intercept) (a_-_1)^2',
  'y ~ (. - g)^2': '(Intercept) a b n a:b a:n b:n',
  'y ~ (a + C(n))^2': '(Intercept) a C(n)[10] a:C(n)[10]',
  'y ~ . - y - g': '(Intercept) a b n',
  'y ~ a:a^2': '(Intercept) a^3',
  'y ~ a:b + a': '(Intercept) a a:b',
  'y ~ a * b + b:a': '(Intercept) a b a:b',
  'y ~ (a + b) * n - b:n': '(Intercept) a b n a:n',
  'y ~ 0 + g': 'g[Blue] g[green] g[red]',
  'y ~ a:g': '(Intercept) a:g[Blue] a:g[green] a:g[red]',
  'y ~ a * g': '(Intercept) a g[green] g[red] a:g[green] a:g[red]',
  'y ~ g / a': '(Intercept) g[green] g[red] g[Blue]:a g[green]:a g[red]:a',
  'y ~ C(n)': '(Intercept) C(n)[10]',
  'log(y) ~ sqrt(a) + I(a / b) + ln(b)': '(Intercept) sqrt(a) I(a_/_b) ln(b)',
  'y ~ a − 1': 'a',
  'y ~ -1 + a': 'a',
  'Y ~ A': '(Intercept) a',
};

for (const [formula, terms] of Object.entries(TERMS)) {
  test(`terms of ${formula}`, () => {
    assert.deepEqual(
      fit(data, formula).terms,
      terms.split(' ').map((term) => term.replaceAll('_', ' ')),
    );
  });
}

test('arithmetic follows the usual order', () => {
  const expected = data.a.map(
    (a, i) => -(a ** 2) + (2 ** -data.b[i] / 3) * Math.PI - Math.tanh(a) - Math.E ** a,
  );
  const model = fit({ ...data, y: expected }, 'y ~ 0 + I(-a^2 + 2^-b / 3 * pi - tanh(a) - e^a)');
  assertClose(model.coefficients, [1], 1e-14);
});

test('any name can be quoted, and stays text', () => {
  for (const name of [
    'Time (s)',
    '2015',
    'a`b',
    '``',
    '<img onerror=x>',
    '__proto__',
    '=1+1',
    'a\\',
    '😀',
    'y ~ .',
    'Å',
  ]) {
    const columns = Object.fromEntries([
      [name, [1, 2, 4]],
      ['y', [3, 5, 9]],
    ]);
    const model = fit(columns, `y ~ ${quoteName(name)}`);
    assert.deepEqual([model.terms[1], ...model.coefficients], [name, 1, 2]);
    assert.equal(model.predict(Object.fromEntries([[name, 10]])), 21);
  }
});

test('letter case counts only where it must', () => {
  const columns = {
    y: [1, 2, 4],
    t: [1, 2, 3],
    T: [5, 1, 3],
    Größe: [1, 2, 4],
    ab: [1, 2, 3],
    AB: [1, 3, 2],
  };
  assert.equal(fit(columns, 'y ~ T').terms[1], 'T');
  assert.equal(fit(columns, 'y ~ GRÖßE').terms[1], 'Größe');
  assertRefused(() => fit(columns, 'y ~ Ab'), 'unknown-column', /ab or AB|ab, AB/);
});

const FAULTS = [
  ['', 'formula-syntax', /y ~ x/, 0],
  ['y', 'formula-syntax', /~/, 1],
  ['y ~ a +', 'formula-syntax', /ends too soon/, 7],
  ['y ~ (a + b', 'formula-syntax', /closing \)/, 10],
  ['y ~ a b', 'formula-syntax', /backticks/, 6],
  ['y ~ `a', 'formula-syntax', /second `/, 4],
  ['y ~ a $ b', 'formula-syntax', /“\$”/, 6],
  ['y ~ 2015', 'formula-syntax', /backticks/, 4],
  ['y ~ a / b', 'formula-syntax', /I\(a \/ b\)/, 4],
  ['y ~ 2 * a', 'formula-syntax', /I\(/, 4],
  ['y ~ -a', 'formula-syntax', /I\(-a\)/, 4],
  ['y ~ 0', 'formula-syntax', /nothing to fit/, 4],
  ['y ~ y + a', 'formula-syntax', /both sides/, 0],
  ['y ~ poly(a, 1.5)', 'formula-syntax', /whole degree/, 4],
  ['y ~ a + lg(b)', 'unknown-function', /log10/, 8],
  ['y ~ a + gg', 'unknown-column', /Did you mean g\b/, 8],
  ['g ~ a', 'not-numeric', /“g” holds text/, 0],
  ['y ~ log(g)', 'not-numeric', /“g” holds text/, 8],
  [
    'y ~ a + log(n - 10)',
    'not-finite',
    /log\(n - 10\) has no value in row 1, where it is given 0/,
    8,
  ],
  ['y ~ I(1 / (n - 9))', 'not-finite', /row 2.*divides by 0/, 6],
  ['y ~ poly(a, 31)', 'limit', /above 30/, 4],
];

for (const [formula, code, message, position] of FAULTS) {
  test(`“${formula}” is refused at ${position}`, () => {
    assertRefused(() => fit(data, formula), code, message, { position });
  });
}

test('a position counts as JavaScript does', () => {
  const formula = 'y ~ `😀é` + zz';
  assertRefused(() => fit({ ...data, '😀é': data.a }, formula), 'unknown-column', /zz/, {
    position: formula.indexOf('zz'),
    column: 'zz',
  });
});

test('past a limit the message says what to do', () => {
  assertRefused(() => fit(data, `y ~ ${'('.repeat(5000)}a${')'.repeat(5000)}`), 'limit', /nested/);
  assertRefused(() => fit(data, `y ~ ${'a + '.repeat(30000)}a`), 'limit', /longer than/);
  assertRefused(() => fit(data, 'y ~ poly(a, b, n, 30)'), 'limit', /2000 terms/);
  const wide = Object.fromEntries(sequence(40, (c) => [`x${c}`, data.a]));
  assertRefused(
    () => fit({ ...wide, y: data.y }, `y ~ ${Object.keys(wide).join('*')}`),
    'limit',
    /terms/,
  );
  for (const [rows, code] of [
    [30, 'unique-levels'],
    [5000, 'limit'],
  ]) {
    const people = {
      y: sequence(rows, random),
      x: sequence(rows, random),
      'full name': sequence(rows, (i) => `p${i}`),
    };
    assertRefused(() => fit(people, 'y ~ .'), code, /\. - `full name`/, { column: 'full name' });
    assert.equal(fit(people, 'y ~ . - `full name`').terms.length, 2);
  }
});

test('a thousand terms are within the limits', () => {
  const g = sequence(2000, (row) => `level ${1000 + (row % 1000)}`);
  const model = fit({ g, y: sequence(2000, (row) => row) }, 'y ~ 0 + g');
  assertClose(
    model.coefficients,
    sequence(1000, (level) => level + 500),
    1e-14,
  );
});
