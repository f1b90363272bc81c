import assert from 'node:assert/strict';
import { test } from 'node:test';
import { byLine, byRow } from '../../../web/engine/document/edits.js';

// Rows 0 to 2 are lines 2 to 4, and rows 3 and 4 are lines 7 and 8.
const layout = { lines: [0, 2, 3, 7], fileRows: 5, fileNames: ['x', 'y'] };
const cell = (place, column = 1) => ({ ...place, column, value: 9 });

test('rows become lines, and added rows count down from −1', () => {
  const edits = { cells: [cell({ row: 3 }), cell({ row: 6 })], added: 2, excluded: [0, 4, 5, 7] };
  assert.deepEqual(byLine(edits, layout), {
    names: {},
    cells: [cell({ line: 7 }), cell({ line: -2 })],
    added: 2,
    excluded: [2, 8, -1],
  });
});

test('an edit that a reading has no cell for waits for one that has', () => {
  const cells = [cell({ line: 4 }), cell({ line: 5 }), cell({ line: 2 }, 2)];
  const edits = { names: {}, cells, added: 0, excluded: [8, 1, 9] };
  const rows = byRow(edits, layout);
  assert.deepEqual([rows.cells, rows.excluded], [[cell({ row: 2 })], [4]]);
  assert.deepEqual(byLine(rows, layout), edits);
  const whole = byRow(edits, { lines: [0, 1], fileRows: 9, fileNames: ['x', 'y', 'z'] });
  assert.deepEqual(
    whole.cells.map(({ row }) => row),
    [3, 4, 1],
  );
  assert.deepEqual(whole.excluded, [7, 0, 8]);
});
