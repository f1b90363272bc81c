import assert from 'node:assert/strict';
import { test } from 'node:test';
import { labOn } from './harness.js';

test('a stored lab of version 1 keeps the encoding in which its formula names its columns', async () => {
  // рост;вес in windows-1251, which the detector takes for Hebrew.
  const header = Uint8Array.of(0xf0, 0xee, 0xf1, 0xf2, 0x3b, 0xe2, 0xe5, 0xf1);
  const run = labOn(new Blob([header, '\n1;2\n2;5\n3;7\n']), 'вес ~ рост');
  const { table, formula } = await run('openDraft', { edits: {}, settings: {}, version: 1 });
  assert.deepEqual([table.fileNames, formula], [['рост', 'вес'], 'вес ~ рост']);
});
