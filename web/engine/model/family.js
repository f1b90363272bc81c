// Which families of model suit a response, and which one a changed formula gets.
import { columnsIn, kindForData, parseFormula } from '../../core/stepwise.js';
import { isZeroOne } from '../table/outcome.js';
import { columnNamed } from './rows.js';
import { unlessRefused } from './shape.js';

/** @import { Family } from '../../core/kinds/kind.js' */
/** @import { FitOptions } from '../document/document.js' */
/** @import { TaskSteps, Work } from '../work/work.js' */

/**
 * The response as written, the families that suit it, and the one that it gets with no `family`.
 * Nothing if it names no column.
 * @param {Work} work
 * @param {string} formula
 * @returns {TaskSteps<{ text: string, families: Family[], unstated: Family, suggested?: Family } | undefined>}
 */
export function* responseOf(work, formula) {
  const table = yield* work.table();
  const names = table.columns.map(({ name }) => name);
  const { response } = unlessRefused(() => parseFormula(formula, names)) ?? {};
  const [name] = response ? columnsIn(response) : [];
  if (!response || name === undefined) return undefined;
  const text = formula.slice(response.start, response.end);
  const column = columnNamed(table, name);
  if (response.kind !== 'column') {
    const unstated =
      unlessRefused(() => kindForData(table, `${text} ~ 1`, {}))?.family ?? 'gaussian';
    return {
      text,
      unstated,
      families: [...new Set([unstated, /** @type {const} */ ('gaussian')])],
    };
  }
  if (column.levels) return { text, unstated: 'binomial', families: ['binomial'] };
  const summary = yield* work.summary(column);
  const unstated = 'gaussian';
  if (isZeroOne({ ...column, summary }))
    return { text, unstated, families: ['binomial', 'gaussian'], suggested: 'binomial' };
  const areCounts = column.type === 'number' && summary.whole && Number(summary.min) >= 0;
  return { text, unstated, families: areCounts ? ['gaussian', 'poisson'] : ['gaussian'] };
}

/**
 * The options to change when a formula takes the place of an earlier one. A response keeps the
 * family that it has; another response gets its own, though counts stay counts.
 * @param {Work} work
 * @param {{ formula: string, curve: boolean }} written
 * @param {string} earlier
 * @param {Family} [chosen]
 * @returns {TaskSteps<FitOptions>}
 */
function* familyOptions(work, { formula, curve }, earlier, chosen) {
  if (curve) return { family: undefined };
  const response = yield* responseOf(work, formula);
  if (!response) return {};
  const { text, families, unstated, suggested } = response;
  const { family: own } = work.inputs.fitOptions;
  const suits = own === undefined || families.includes(own);
  // Typing may have passed through another response, and taken its family.
  const wasEarlier = (yield* responseOf(work, earlier))?.text === text;
  const wasLast = (yield* responseOf(work, work.inputs.formula))?.text === text;
  const stays = wasLast || (suits && (wasEarlier || own === 'poisson'));
  const family = chosen ?? (stays ? own : suggested) ?? unstated;
  // Uncertainties belong to least squares.
  const uncertainties = family !== 'gaussian' && {
    sigma: undefined,
    sigmaX: undefined,
    absolute: undefined,
  };
  return { family: family === unstated ? undefined : family, ...uncertainties };
}

/**
 * Adds the `options` that have to change with a formula, if any do.
 * @template {import('./rewrite.js').Written} Written
 * @param {Work} work
 * @param {Written} written
 * @param {string} earlier
 * @param {Family} [chosen]
 * @returns {TaskSteps<Written>}
 */
export function* withFamily(work, written, earlier, chosen) {
  const options = yield* familyOptions(work, written, earlier, chosen);
  const changes = Object.entries(options).some(
    ([name, value]) => Reflect.get(work.inputs.fitOptions, name) !== value,
  );
  return changes ? { ...written, options } : written;
}
