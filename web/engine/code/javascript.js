// The fit in Node, with the package that the lab itself is built on.
import { comment, sayDiffers } from './script.js';
import { shapingInJavaScript } from './shaping.js';
import { bracketed, listed, literal } from './syntax.js';

/** Nothing in a clean copy is to be guessed at, mended or left out. */
const AS_WRITTEN = {
  delimiter: ',',
  decimal: '.',
  header: true,
  skip: 0,
  checkLayout: false,
  keepTotals: true,
  keepSubtotals: true,
  keepCodes: true,
  keepCase: true,
};

/** @param {import('./plan.js').Plan} plan */
function derivedValues({ measured: { lines, aliases, reading, x }, robust }) {
  const errors = robust ? { robust } : {};
  const at = Object.fromEntries(reading?.held.map(({ name, value }) => [name, value]) ?? []);
  return [
    (lines.length > 0 || reading) && [
      '',
      'const show = (name, { estimate, standardError }) => console.log(name, estimate, "+-", standardError);',
    ],
    lines.length > 0 && `const define = ${literal(aliases)};`,
    lines.map(({ name, text, isNamed, hasError }) => [
      hasError &&
        `show(${literal(name)}, model.quantity(${literal(text)}, { define${robust ? ', robust: true' : ''} }));`,
      isNamed && `define[${literal(name)}] = ${literal(text)};`,
    ]),
    reading && [
      `const options = ${literal({ readings: reading.readings, sigma: reading.sigma, at, ...errors })};`,
      `for (const found of model.invert(${reading.y}, options)) show(${literal(x)}, found);`,
    ],
  ];
}

/** @param {import('./plan.js').Plan} plan */
export function javascript(plan) {
  const columns = plan.columns.filter(({ computed }) => !computed);
  const shaping = shapingInJavaScript(plan);
  const { reason, leftOut, measured, ridge, lasso, start, mse, tolerance } = plan;
  const call = plan.curve ? 'fitCurve' : 'fit';
  const types = columns.map(({ id, column }) => [
    id,
    { type: column.levels ? 'category' : 'number' },
  ]);
  const options = reason ? { ...AS_WRITTEN, columns: Object.fromEntries(types) } : plan.readOptions;
  const names = reason ? columns.map(({ id, name }) => [id, name]) : plan.renamed;
  const settings = listed([
    measured.weights && `weights: ${literal(measured.weights)}`,
    measured.options.map(([name, value]) => `${name}: ${literal(value)}`),
    plan.namesFamily && `family: ${literal(plan.family)}`,
    ridge && `ridge: ${ridge}`,
    lasso && `lasso: ${lasso}`,
    start && `start: ${literal(start)}`,
  ]);
  return [
    comment('code.for-node', {}, '// '),
    'import { readFileSync } from "node:fs";',
    `import { ${listed([shaping.imports, call])}, readCsv } from "leastwise";`,
    '',
    bracketed(
      `${listed(shaping.imports) ? 'let' : 'const'} table = readCsv(`,
      [`readFileSync(${literal(plan.fileName)})`, Object.keys(options).length && literal(options)],
      ');',
    ),
    names.map(
      ([before, name], j) => before !== name && `table.columns[${j}].name = ${literal(name)};`,
    ),
    reason &&
      columns.map(({ variants }, j) => {
        const levels = `table.columns[${j}].levels`;
        return (
          variants.length &&
          `${levels} = ${levels}.map((text) => new Map(${literal(variants)}).get(text));`
        );
      }),
    shaping.before,
    leftOut.length && [
      comment('code.left-out', {}, '// '),
      `for (const row of [${leftOut.join(', ')}]) {`,
      '  for (const { values } of table.columns) values[row - 1] = NaN;',
      '}',
    ],
    shaping.after,
    bracketed(
      `const model = ${call}(`,
      ['table', literal(plan.formula), settings.length && `{ ${settings} }`],
      ');',
    ),
    `console.log(model.summary(${plan.robust ? '{ robust: true }' : ''}));`,
    derivedValues(plan),
    '',
    'const { mse } = model.metrics;',
    'console.log("MSE", mse);',
    sayDiffers(`if (!(Math.abs(mse - ${mse}) < ${tolerance})) console.log(`, ');'),
  ];
}
