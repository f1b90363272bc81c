// Carries the units of time through a choice in the pickers.
import { usualUnit } from '../document/time-units.js';
import { columnNamed } from './rows.js';
import { hasParameters, shapeOf, unlessRefused } from './shape.js';
import { isTime, unitsIn, withUnits } from './time.js';

/** @import { TimeUnit } from '../document/time-units.js' */
/** @import { TaskSteps, Work } from '../work/work.js' */
/** @import { Written } from './rewrite.js' */

/**
 * A unit stays with its column: one that takes its place on an axis does not inherit it.
 * @param {Work} work
 * @param {Written} written in place of the lab's formula
 * @param {{ column: string, unit: TimeUnit }} [chosen]
 * @returns {TaskSteps<Written>}
 */
export function* keepUnits(work, written, chosen) {
  const table = yield* work.table();
  const before = (yield* shapeOf(work)).columns;
  const formula = unlessRefused(() => {
    const units = unitsIn(work.inputs.formula, table.columns, hasParameters(work));
    const [response] = unitsIn(written.formula, table.columns, written.curve).keys();
    return withUnits(written.formula, table.columns, written.curve, (name) => {
      if (name === chosen?.column) return chosen.unit;
      if (before.includes(name)) return units.get(name);
      const column = columnNamed(table, name);
      return isTime(column) && name !== response ? usualUnit(column) : 'days';
    });
  });
  return { ...written, formula: formula ?? written.formula };
}
