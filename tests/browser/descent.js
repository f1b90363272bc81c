// Drives and reads the Descent view.
import { readFileSync } from 'node:fs';
import { openHost, SCRIPT, settled } from './page.js';

export const PEOPLE = readFileSync('web/site/examples/life-span.csv', 'utf8');
export const [NAMES, ...ROWS] = PEOPLE.trim()
  .split('\n')
  .map((line) => line.split(','));

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const chart = (page, name) => page.locator(`.${name} leastwise-chart`);
export const toNumber = (text) => Number(text.replaceAll('−', '-').replaceAll(',', ''));
export const stored = (page) =>
  page.locator('leastwise-lab').evaluate(({ lab }) => lab.document.settings);
export const stepBox = (page) => page.getByLabel('Go to step');

/** The lesson's (x − mean) / (max − min) for one of its columns. */
export function scaled(name, value) {
  const values = ROWS.map((row) => Number(row[NAMES.indexOf(name)]));
  const mean = values.reduce((a, b) => a + b) / values.length;
  return (value - mean) / (Math.max(...values) - Math.min(...values));
}

export async function embed(t, attributes, data = PEOPLE, options = {}) {
  const tag = `<leastwise-lab views="descent" ${attributes}><script type="text/csv">${data}</script></leastwise-lab>`;
  const page = await openHost(t, SCRIPT + tag, options);
  await settled(page);
  return page;
}

export async function enter(page, name, value) {
  const box = page.getByRole('textbox', { name, exact: true });
  await box.fill(String(value));
  await box.press('Enter');
  await settled(page);
}

export async function textOf(page, selector) {
  await settled(page);
  return (await page.locator(selector).innerText()).trim();
}
export const verdict = (page) => textOf(page, '.verdict p');

/** The columns of the weights' table, and the tiles above it. */
export async function numbers(page) {
  await settled(page);
  const rows = await page
    .locator('.weights tbody tr')
    .evaluateAll((all) =>
      all.map((row) => [...row.cells].slice(1).map((cell) => cell.textContent)),
    );
  const [weights, gradient, bottom, original, exact] = rows[0].map((_, j) =>
    rows.map((row) => toNumber(row[j])),
  );
  const tiles = (await page.locator('dd.value').allTextContents()).map(toNumber);
  const [loss, distance, condition, steps] = tiles;
  return { weights, gradient, bottom, original, exact, loss, distance, condition, steps };
}
