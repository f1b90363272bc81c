// The package's types compile under the oldest TypeScript that we support, and under our own.
import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { test } from 'node:test';
import { installedProject } from '../node/installed.js';

const { write, node } = installedProject();

const program = `import { fit, readCsv, type Model, type Table } from 'leastwise';
  const table: Table = readCsv('x,y');
  const model: Model = fit(table, 'y ~ x', { ridge: 1 });
  export const one: number = model.predict({ x: 1 });
  export const many: Float64Array = model.predict(table);
  // @ts-expect-error
  fit(table, 'y ~ x', { rigde: 1 });
  // @ts-expect-error
  export const text: string = model.predict(table)[0];`;
write('typed.mts', program);
write('typed.cts', program);
write(
  'page.mts',
  `import 'leastwise/leastwise-lab.js';
  import 'leastwise/leastwise-lab-full.js';
  const lab = document.createElement('leastwise-lab');
  lab.learningRate = 0.1;
  // @ts-expect-error
  lab.learningRate = 'fast';`,
);

for (const [name, folder] of [
  ['TypeScript 5.4', 'tests/compat'],
  ['the current TypeScript', '.'],
]) {
  test(`the types hold under ${name}, for import, require and the element`, () => {
    const tsc = [resolve(folder, 'node_modules/.bin/tsc'), '--strict', '--noEmit'];
    for (const [libraries, ...files] of [
      ['es2022', 'typed.mts', 'typed.cts'],
      ['es2022,dom', 'page.mts'],
    ]) {
      const { status, output } = node(...tsc, '--module', 'nodenext', '--lib', libraries, ...files);
      assert.equal(status, 0, output);
    }
  });
}
