import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as leastwise from 'leastwise';
import { openHost } from './page.js';
import { results } from './results.js';

test('Chromium and Node give the same bits', async (t) => {
  const files = { '/leastwise.js': readFileSync('web/dist/leastwise.js') };
  const page = await openHost(t, '', { files });
  const inChromium = await page.evaluate(`import('/leastwise.js').then(${results})`);
  assert.equal(inChromium, results(leastwise));
});
