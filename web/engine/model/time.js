// The unit of a date or a time is part of the formula, as in co2 ~ years(date). So links, saved
// models and exported code all have it, and a formula without one stays in days.
import { parseFormula } from '../../core/stepwise.js';
import { isUnitCall } from '../document/time-units.js';

/** @import { Column } from '../../core/index.js' */
/** @import { Tree } from '../../core/base/formula-parts.js' */
/** @import { TimeUnit } from '../document/time-units.js' */

/**
 * One place where a column is counted. `whole` is all that a unit would replace there.
 * @typedef {{ column: string, unit: TimeUnit, counted: Tree, whole: Tree, parent?: Tree }} Use
 */

/** Their other arguments are in days, as is what a date is compared with. */
const IN_DAYS = ['C', 'factor', 'bs', 'ns', 'cut', 'is.na'];

/** @param {Pick<Column, 'type' | 'clock'> | undefined} column */
export const isTime = (column) => column?.type === 'date' || Boolean(column?.clock);

/**
 * The column of `t`, or of `t - 19000`, whose origin is in days and so goes inside the unit.
 * @param {Tree} tree
 * @param {boolean} isEnclosed
 */
function countedColumn({ kind, name, parts = [] }, isEnclosed) {
  if (kind === 'column') return name;
  const isShifted =
    isEnclosed && kind === 'sum' && parts.length === 2 && parts[1].kind === 'number';
  return isShifted && parts[0].kind === 'column' ? parts[0].name : undefined;
}

/** @type {(whole: Tree, parent?: Tree) => Use[]} */
function usesIn(whole, parent) {
  const { kind, name, parts = [] } = whole;
  if (kind === 'comparison' || (kind === 'call' && IN_DAYS.includes(String(name)))) return [];
  const unit = kind === 'call' && isUnitCall(name) ? name : 'days';
  const encloses = unit !== 'days' || kind === 'group';
  const counted = encloses ? parts[0] : whole;
  const column = countedColumn(counted, encloses || parent?.kind === 'call');
  if (column !== undefined) return [{ column, unit, counted, whole, parent }];
  return parts.flatMap((part) => usesIn(part, whole));
}

/**
 * @param {string} formula
 * @param {readonly { name: string }[]} columns
 * @param {boolean} curve
 */
function usesOf(formula, columns, curve) {
  const { response, right } = parseFormula(
    formula,
    columns.map(({ name }) => name),
    { curve },
  );
  return [...usesIn(response), ...usesIn(right)];
}

/**
 * The unit of each column that the formula counts, by its first use.
 * @param {string} formula
 * @param {readonly { name: string }[]} columns
 * @param {boolean} curve
 */
export function unitsIn(formula, columns, curve) {
  /** @type {Map<string, TimeUnit>} */
  const units = new Map();
  for (const { column, unit } of usesOf(formula, columns, curve))
    units.set(column, units.get(column) ?? unit);
  return units;
}

/**
 * @param {string} formula
 * @param {readonly { name: string }[]} columns
 * @param {boolean} curve
 * @param {(column: string) => TimeUnit | undefined} unitOf nothing leaves a column as it is
 */
export function withUnits(formula, columns, curve, unitOf) {
  let text = formula;
  for (const use of usesOf(formula, columns, curve).reverse()) {
    const { counted, whole, parent } = use;
    const unit = unitOf(use.column) ?? use.unit;
    if (unit === use.unit) continue;
    const inner = formula.slice(counted.start, counted.end);
    const standsAlone = !counted.parts || (parent?.kind === 'call' && parent.parts?.length === 1);
    const written = unit === 'days' ? (standsAlone ? inner : `(${inner})`) : `${unit}(${inner})`;
    text = text.slice(0, whole.start) + written + text.slice(whole.end);
  }
  return text;
}
