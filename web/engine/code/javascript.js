// The fit in Node, with the package that the lab itself is built on.
import { DIFFERS } from './plan.js';
import { bracketed, joinPieces } from './syntax.js';

/**
 * In an object literal, a plain `__proto__` would set the prototype.
 * @param {unknown} value
 */
const literal = (value) => JSON.stringify(value).replaceAll('"__proto__":', '["__proto__"]:');

/** @param {import('./plan.js').Plan} plan */
export function javascript(plan) {
  const { clean, columns, curve, left, sigma, ridge, lasso, start, mse, tolerance } = plan;
  const call = curve ? 'fitCurve' : 'fit';
  const types = columns.map(({ id, column }) => [
    id,
    { type: column.levels ? 'category' : 'number' },
  ]);
  const options = clean
    ? { delimiter: ',', decimal: '.', header: true, skip: 0, columns: Object.fromEntries(types) }
    : plan.options;
  const settings = joinPieces(
    [
      left.length ? 'weights' : sigma && `weights: { sigma: ${literal(sigma.name)} }`,
      ridge && `ridge: ${ridge}`,
      lasso && `lasso: ${lasso}`,
      curve && start && `start: ${literal(start)}`,
    ],
    ', ',
  );
  return joinPieces([
    '// For Node, with the package leastwise installed.',
    'import { readFileSync } from "node:fs";',
    `import { ${call}, readCsv } from "leastwise";`,
    '',
    bracketed(
      'const table = readCsv(',
      [`readFileSync(${literal(plan.fileName)})`, Object.keys(options).length && literal(options)],
      ');',
    ),
    (clean ? columns.map(({ id, name }) => [id, name]) : plan.renamed).map(
      ([before, name], j) => before !== name && `table.columns[${j}].name = ${literal(name)};`,
    ),
    left.length && [
      `const left = [${left.join(', ')}]; // excluded or held out`,
      `const weights = table.columns[${sigma?.position ?? 0}].values.map((${sigma ? 'sigma' : '_'}, i) => (left.includes(i + 1) ? 0 : 1${sigma ? ' / sigma ** 2' : ''}));`,
    ],
    bracketed(
      `const model = ${call}(`,
      ['table', literal(plan.formula), settings.length && `{ ${settings} }`],
      ');',
    ),
    'console.log(model.summary());',
    '',
    'const { mse } = model.metrics;',
    'console.log("MSE", mse);',
    `if (!(Math.abs(mse - ${mse}) < ${tolerance})) console.log(${DIFFERS});`,
    '',
  ]);
}
