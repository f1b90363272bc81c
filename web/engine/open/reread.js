import { columnsIn, parseFormula } from '../../core/stepwise.js';
import { withNames } from '../model/rewrite.js';
import { columnsRead, shapingWithNames } from '../shaping/names.js';
import { columnsInOptions, optionsWithNames } from '../shaping/option-names.js';
import { describeTable } from '../table/facts.js';

/**
 * The model, once the file has been read another way. It follows columns that have only changed
 * their names, and gives way to a suggestion only if its columns are gone.
 * @param {import('../work/work.js').Work} work on the new reading
 * @param {{ names: string[], sameSheet: boolean }} before
 */
export function* modelAfterRereading(work, before) {
  const { formula, fitOptions } = work.inputs;
  const { columns, suggestion, suggestedFamily } = yield* describeTable(work);
  const names = columns.map(({ name }) => name);
  const { curve, start, fixed, bounds, by, sigma, sigmaX, absolute, family, ...general } =
    fitOptions;
  const { response, right } = parseFormula(formula, before.names, { curve });
  const used = [
    ...columnsIn(response),
    ...columnsIn(right),
    ...columnsInOptions(fitOptions, before.names),
  ];
  used.push(
    ...columnsRead(work.shaping, before.names),
    ...before.names.filter((name) => Object.hasOwn(work.shaping.categories ?? {}, name)),
  );
  if (used.every((name) => names.includes(name))) return { formula, fitOptions };
  if (!before.sameSheet || names.length !== before.names.length)
    return {
      formula: suggestion,
      fitOptions: { ...general, ...(suggestedFamily && { family: suggestedFamily }) },
      shaping: {},
    };
  const renamed = new Map(before.names.map((name, column) => [name, names[column]]));
  return {
    shaping: shapingWithNames(work.shaping, before.names, renamed),
    formula: withNames(formula, before.names, renamed, curve),
    fitOptions: optionsWithNames(fitOptions, before.names, renamed),
  };
}
