// All that a program in any language needs to repeat the lab's fit.

import { fromReport, joined, negated, number } from '../../core/model/expression.js';
import { askModel } from '../../core/model/jobs.js';
import { recordOf } from '../../core/model/model.js';
import { findColumn, openData, structureOf } from '../../core/stepwise.js';
import { equationNumbers } from '../../glue/model.js';
import { csvSteps } from '../export/csv.js';
import { rowWeights } from '../model/response.js';
import { plainReading } from './plain-file.js';
import { namer, remark } from './syntax.js';

/** @import { Column, Expression } from '../../core/base/types.js' */
/** @import { TaskSteps, Work } from '../work/work.js' */

/**
 * @typedef {object} PlanColumn
 * @property {string} name The lab's.
 * @property {string} id The code's.
 * @property {number} position In the file that the code reads.
 * @property {Column} column
 * @property {boolean} needed It is not one that the formula only removes.
 * @property {Map<string, string>} [levels] Those fitted, and how the file spells each.
 */

/** @typedef {ReturnType<typeof planSteps> extends TaskSteps<infer Value> ? Value : never} Plan */

// More rows than this are not listed in the code: a clean copy leaves them out.
const MOST_LISTED_ROWS = 100;

/** @type {(expression: Expression) => string[]} */
const columnsIn = (expression) =>
  expression.kind === 'column'
    ? [expression.name]
    : 'parts' in expression
      ? expression.parts.flatMap(columnsIn)
      : [];

/**
 * A clean copy is safe in a spreadsheet too. Where a level would not be, all the column's levels
 * get a number in front, which keeps their order and so the baseline.
 * @param {string[]} levels
 */
function cleanLevels(levels) {
  const awkward = /(^|[,;])[\s"]*[-=+@＝＋－＠]|^\s|\s$|\p{C}/u;
  if (!levels.some((level) => awkward.test(level))) return levels;
  const digits = String(levels.length).length;
  return levels.map(
    (level, code) =>
      `level ${String(code + 1).padStart(digits, '0')} (${remark(level).replace(/[,;]/g, ' ')})`,
  );
}

/**
 * The columns that the fit reads, in the file's order.
 * @param {Work} work
 */
function* columnsOf(work) {
  const table = yield* work.table();
  const model = yield* work.model();
  const { sigma } = work.inputs.fitOptions;
  const mentioned = new Map(
    structureOf(model).columns.map((variable) => [variable.name, variable]),
  );
  const needed = [
    ...columnsIn(model.expressions().response),
    ...model.predictors.map(({ name }) => name),
  ];
  const uncertainty = sigma ? findColumn(openData(table), sigma).name : undefined;
  if (uncertainty) needed.push(uncertainty);
  const plain = namer();
  const columns = table.columns.flatMap((column, position) => {
    const { name } = column;
    if (!mentioned.has(name) && !needed.includes(name)) return [];
    return [
      {
        name,
        id: plain(name),
        position,
        column,
        needed: needed.includes(name),
        fitted: mentioned.get(name)?.levels,
      },
    ];
  });
  return { columns, plain, sigma: columns.find(({ name }) => name === uncertainty) };
}

/**
 * Only the rows fitted and the columns read, with dates and times as days.
 * @param {Work} work
 */
export function* cleanCopy(work) {
  const { columns } = yield* columnsOf(work);
  const weights = yield* rowWeights(work);
  const needed = columns.filter(({ needed }) => needed);
  return yield* csvSteps(
    columns.map(({ id, column: { values, levels } }) => ({
      name: id,
      type: 'number',
      values,
      levels: levels && cleanLevels(levels),
    })),
    {
      keeps: (row) =>
        (!weights || weights[row] > 0) &&
        needed.every(({ column }) => !Number.isNaN(column.values[row])),
    },
  );
}

/**
 * The terms, about the same centres as the page's equation: plain powers of a year or a date lose
 * too many digits. A penalty is on the plain powers, so it keeps them.
 * @param {import('../../core/model/record.js').ModelRecord} record
 */
function termsOf(record) {
  const { parts, variables, terms: names, coefficients } = record.description;
  const report = askModel(record, equationNumbers);
  const centred = record.method.kind === 'least-squares' && report.centres.some(Boolean);
  const terms = parts.flatMap((term, j) => {
    if (term.length === 0 || coefficients[j] === null) return [];
    /** @type {Expression[]} */
    const factors = term.map(({ variable, power, level }) => {
      const of = fromReport(report.variables[variable]);
      const { levels } = variables[variable];
      if (levels) return { kind: 'level', of, level: levels[level] };
      const centre = centred ? report.centres[variable] : 0;
      const size = number(Math.abs(centre));
      const base = centre ? joined('sum', [of, centre > 0 ? negated(size) : size]) : of;
      return power === 1 ? base : { kind: 'power', parts: [base, number(power)] };
    });
    return [{ name: names[j], factors, product: joined('product', factors) }];
  });
  // R's own coding of categories would bring back a redundant term, and refuses a single level.
  const irregular =
    coefficients.includes(null) || variables.some(({ levels }) => levels?.length === 1);
  return { terms, centred, irregular };
}

/**
 * @param {Work} work
 * @param {string} cleanName the clean copy's
 * @param {boolean} ownReader The language reads files with the lab's own reader.
 */
export function* planSteps(work, cleanName, ownReader) {
  const { data, edits, fitOptions } = work.inputs;
  const { content, table: file } = yield* work.file();
  const model = yield* work.model();
  const { columns: all, plain, sigma } = yield* columnsOf(work);
  const needed = all.filter(({ needed }) => needed);
  const isTest = yield* work.heldOut();
  const left = new Set(edits.excluded);
  isTest?.forEach((held, row) => {
    if (held && left.size <= MOST_LISTED_ROWS) left.add(row);
  });

  /** @type {import('./plain-file.js').Reading | undefined} */
  let reading;
  let reason = '';
  if (!(data.source.content instanceof File) || typeof content === 'string')
    reason = 'The data did not come from a text file of yours';
  else if (edits.added || edits.cells.length) reason = 'The data has been edited';
  else if (left.size > MOST_LISTED_ROWS) reason = 'Many rows are left out of the fit';
  else if (!ownReader) {
    const key = [work.fileKey, needed.map(({ position }) => position)];
    reading = yield* work.memory.keep('plain-reading', key, () =>
      plainReading(content, file.format, needed),
    );
    if (!reading) reason = 'pandas and R would not read this file in the same way';
  }
  const clean = reason !== '';
  reading ??= {
    encoding: 'utf-8',
    marked: true,
    delimiter: ',',
    decimal: '.',
    skip: 1,
    header: all.map(({ id }) => id),
    missing: [],
    forms: [],
  };

  /** @type {PlanColumn[]} */
  const columns = (ownReader ? all : needed).map((one) => {
    const { levels = [] } = one.column;
    const spellings = clean ? cleanLevels(levels) : levels;
    const spelled = new Map(levels.map((level, code) => [level, spellings[code]]));
    return {
      ...one,
      position: clean ? all.indexOf(one) : one.position,
      levels: one.fitted && new Map(one.fitted.map((level) => [level, String(spelled.get(level))])),
    };
  });
  const { header } = reading;
  const { response, curve } = model.expressions();
  const { mse } = model.metrics;
  const { min, max } =
    structureOf(model).columns.find(({ name }) => name === columnsIn(response)[0]) ?? {};
  const size = model.response.transformed
    ? Math.abs(Number(model.coefficients[0]))
    : Math.max(-Number(min), Number(max));
  const { terms, centred, irregular } = termsOf(recordOf(model));
  const { ridge = 0, lasso = 0 } =
    model.method.kind === 'penalised' && terms.length ? model.method : {};
  return {
    ...{
      reason,
      clean,
      reading,
      columns,
      response,
      curve,
      terms,
      centred,
      irregular,
      ridge,
      lasso,
      mse,
    },
    fileName: clean ? cleanName : data.source.name,
    formula: model.formula,
    intercept: structureOf(model).intercept,
    /** The header has the code's own names. */
    named: columns.every(({ id, position }) => header?.indexOf(id) === position),
    /** Rows count from 1 here, as on the page. */
    left: clean ? [] : [...left].sort((a, b) => a - b).map((row) => row + 1),
    sigma: columns.find(({ name }) => name === sigma?.name),
    parameters: (curve ? model.terms : []).map((name, j) => ({
      name,
      id: plain(name),
      value: model.coefficients[j],
    })),
    /** An MSE further than this from the lab's is another fit. The second part is for a perfect one. */
    tolerance: ((lasso ? 1e-5 : 1e-6) * mse + (1e-9 * size) ** 2 + 1e-300).toExponential(0),
    options: data.options,
    start: fitOptions.start,
    renamed: file.columns.map(({ name }, j) => [name, edits.names[j] ?? name]),
  };
}

/**
 * What a script says of itself before its first line of code.
 * @param {Plan} plan
 */
export const opening = ({ formula, clean, fileName, columns, centred }) => [
  `# ${remark(`Fits ${formula}`)}`,
  clean && `# ${fileName} holds the rows that Leastwise fitted.`,
  ...columns.map(({ id, name }) => id !== name && `# ${id} is the column ${remark(name)}`),
  ...columns.map(
    ({ id, column }) =>
      column.type === 'date' && `# ${id} counts days${column.clock ? '' : ' from 1970-01-01'}.`,
  ),
  centred &&
    "# Variables are taken about a centre, as in the page's equation, to keep their digits.",
];

export const DIFFERS = '"This fit differs from that of Leastwise."';
