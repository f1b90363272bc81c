import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Formats } from '../../../web/charts/formats.js';
import { sayReading } from '../../../web/lab/views/fit/inference.js';
import { english } from '../../../web/messages/page.js';
import { labOn } from './harness.js';

const words = { say: english.say, format: new Formats(english.locale) };

/** The sentences for a model of exact data, by term. */
async function readings(formula, truth, xName = 'x') {
  const rows = ['a', 'b'].flatMap((g) =>
    [1, 2, 3, 5].flatMap((x) => [-1, 0, 2].map((z) => [g, x, z, truth(x, z, g === 'b')])),
  );
  const run = labOn(`g,${xName},z,y\n${rows.join('\n')}`, formula);
  const result = await run('inferCoefficients', { robust: false, terms: 10 });
  return Object.fromEntries(
    result.readings.map(({ term, sentences }) => [
      term,
      sentences.map((sentence) => sayReading(words, sentence)).join(' '),
    ]),
  );
}

test('terms that stand alone are read as steps', async () => {
  assert.deepEqual(await readings('y ~ x + g', (x, _, b) => 7 - 2 * x + 3 * b), {
    '(Intercept)': 'The predicted y is 7 where x is 0 and g is a, which is outside the data.',
    x: 'For each 1 more of x, the predicted y is 2 lower, all else the same.',
    'g[b]': 'For g = b in place of a, the predicted y is 3 higher, all else the same.',
  });
});

test('a term in an interaction holds only where its partner is at its base', async () => {
  const found = await readings('y ~ x * g', (x, _, b) => 1 + x + b * (9 + 2 * x));
  assert.equal(found.x, 'For each 1 more of x, the predicted y is 1 higher where g is a.');
  assert.equal(found['g[b]'], 'For g = b in place of a, the predicted y is 9 higher where x is 0.');
  assert.equal(found['x:g[b]'], 'The slope along x is 2 higher where g is b than where it is a.');
  const apart = await readings('y ~ 0 + g + x:g', (x, _, b) => 1 + x + b * (9 + 2 * x));
  assert.equal(apart['g[b]'], 'For g = b, the predicted y is 10 where x is 0.');
  assert.match(Object.values(apart).at(-1), /^The slope along x is 3 where g is b\.$/);
});

test('no step is claimed for a column that is in two terms', async () => {
  const curved = await readings('y ~ poly(z, 2)', (_, z) => 4 + 3 * z - z * z);
  assert.equal(curved.z, 'The slope along z is 3 where z is 0.');
  assert.match(curved['z^2'], /adds −1 × z\^2.*together/);
  const tied = await readings('y ~ x + log(x)', (x) => 5 + x + Math.log(x));
  assert.match(tied.x, /together/);
  assert.equal(tied['(Intercept)'], 'Every prediction starts from 5.');
  const odd = await readings('y ~ T°C + log(T°C)', (x) => 5 + x + Math.log(x), 'T°C');
  assert.match(odd['T°C'], /together/);
});

test('a step in log(y) is a factor in y', async () => {
  assert.match(
    (await readings('log(y) ~ x', (x) => 3 * 2 ** x)).x,
    /0.6931 higher\. That multiplies y by 2\.$/,
  );
});
