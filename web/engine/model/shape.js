// Reads a fitted model's terms back into the choices of the pickers.
import { structureOf } from '../../core/stepwise.js';
import { columnsIn, plainPiece } from '../../lab/model/formula.js';

/**
 * @param {import('../work/work.js').Work} work
 * @returns {import('../work/work.js').TaskSteps<import('../../lab/model/formula.js').Shape>}
 */
export function* shapeOf(work) {
  const { columns } = yield* work.table();
  const model = yield* work.model();
  const { variables, parts, intercept } = structureOf(model);
  const names = columns.map(({ name }) => name);
  const pieces = variables.map(({ label, compound, levels }, v) => {
    const column = names.includes(label) ? label : (columnsIn(label, names)[0] ?? '');
    const text = column === label ? plainPiece(label).text : label;
    const isNumber = column !== label || !columns[names.indexOf(label)].levels;
    // As a term of its own, a + b would be two, and a number would not be a category.
    if (levels && isNumber) return { text: `C(${text})`, column };
    return { text: compound && v > 0 ? `I(${text})` : text, column };
  });
  if (model.method.kind === 'curve') {
    const [x = null, ...others] = model.predictors.map(({ name }) => plainPiece(name));
    return { response: pieces[0], x, degree: 1, group: null, parallel: false, others, intercept };
  }
  const factors = parts.flat();
  const used = [...new Set(factors.map(({ variable }) => variable))];
  const numeric = used.filter((v) => !variables[v].levels && pieces[v].column);

  // A 0/1 column is a category in all but type.
  const twoValued = [];
  for (const v of numeric.length > 1 ? numeric : []) {
    const { distinct } = yield* work.summary(columns[names.indexOf(pieces[v].column)]);
    if (distinct?.length === 2) twoValued.push(v);
  }
  const many = new Set(numeric);
  for (const v of twoValued) many.delete(v);
  const [x = numeric[0]] = many;
  const group = used.find((v) => variables[v].levels) ?? twoValued.find((v) => v !== x);
  const crossed = parts.some(
    (term) => term.length > 1 && term.some(({ variable }) => variable === group),
  );
  return {
    response: pieces[0],
    x: pieces[x] ?? null,
    degree: factors.reduce(
      (most, { variable, power }) => (variable === x ? Math.max(most, power) : most),
      1,
    ),
    group: group === undefined ? null : pieces[group],
    parallel: group !== undefined && x !== undefined && !crossed,
    others: used.filter((v) => v !== x && v !== group).map((v) => pieces[v]),
    intercept,
  };
}
