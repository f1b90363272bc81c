// Settings arrive in links, so they can hold anything.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openPage, setFormula, settled, upload } from './page.js';

const TABLE = 'x,z,y\n1,4,2\n2,1,3\n3,5,7\n4,2,6\n5,8,12\n6,3,9\n7,9,15\n8,2,11\n';
const KEYS = {
  fit: 'residuals bands logX logY robust',
  predict: 'inputs',
  effects: 'held page',
  space: 'turn tilt',
  guess: 'heights revealed',
  questions: 'dismissed naming named',
  generator: 'curve noise rows from to seed',
  export: 'language',
  saved: 'name held page',
  table: 'scaled',
  compare: 'by folds',
  random: 'seed',
  descent: 'scaling method start learningRate batchSize steps pinned axes equalAxes',
};
// It cannot be made into text or a number.
const OPAQUE = { toString: 0, valueOf: 0 };
const BAD = [null, -1e300, 'x', OPAQUE, [null, 7], [OPAQUE, OPAQUE], [['x', OPAQUE]]];

for (const [view, chart, formula] of [
  ['fit', 'curve', 'y ~ x'],
  ['fit', 'guess', 'y ~ x'],
  ['fit', '3d', 'y ~ x + z'],
  ['fit', 'effects', 'y ~ x + z'],
  ['descent', '', 'y ~ x'],
  ['compare', '', 'y ~ x'],
]) {
  test(`no bad setting blanks ${view} ${chart}`, async (t) => {
    const page = await openPage(t);
    await upload(page, 'table.csv', TABLE);
    await setFormula(page, formula);
    for (const bad of BAD) {
      const settings = Object.fromEntries(
        Object.entries(KEYS).map(([name, keys]) => [
          name,
          Object.fromEntries(keys.split(' ').map((key) => [key, bad])),
        ]),
      );
      settings.fit.chart = chart;
      settings.guess.puzzle = `table.csv: ${formula}`;
      settings.panels = { generator: true, table: true, export: true, inference: true };
      await page.locator('leastwise-lab').evaluate(
        ({ lab }, [view, text]) => {
          const settings = JSON.parse(text);
          settings.predict.source = lab.document.data.source.id;
          lab.change({ view, settings });
        },
        [view, JSON.stringify(settings)],
      );
      await settled(page);
      // An error that is thrown fails the test too.
      assert.ok(await page.locator('leastwise-chart canvas').count(), JSON.stringify(bad));
      assert.equal(await page.getByText(/NaN|\[object/).count(), 0, JSON.stringify(bad));
    }
  });
}
