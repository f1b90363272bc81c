// Gives a link, page or stored lab of version 1 the meaning that it had.
import { upgradeFormula } from '../../core/stepwise.js';
import { workOn } from './work-on.js';

/** @import { Reading } from '../document/document.js' */
/** @import { Work } from '../work/work.js' */

/** @type {Reading['options']} Together these read a file as version 1 did. */
const OPTIONS = /** @type {any} */ ({
  sections: 'first',
  keepSubtotals: true,
  checkLayout: false,
  keepCodes: true,
  keepCase: true,
  clock: 'hm',
  suffixIsUnit: true,
});

/**
 * @param {Work} work
 * @returns {import('../work/work.js').TaskSteps<Reading>}
 */
export function* readingOfVersion1(work) {
  const { data } = work.inputs;
  const options = { ...OPTIONS, ...data.options };
  const read = { ...data, options, sheet: data.sheet ?? 0, rawCells: true };
  const old = yield* workOn(work.memory, { ...work.inputs, data: read, edits: {} });
  return (yield* old.file()).sheets.length > 0 ? read : { ...data, options };
}

/**
 * The formula, which is of version 1, as it is spelled today.
 * @param {Work} work
 */
export function* respell(work) {
  const { formula, fitOptions } = work.inputs;
  return upgradeFormula(formula, (yield* work.table()).columns, Boolean(fitOptions.curve));
}

/**
 * Version 1 kept settings from one file to the next, and marked some with the file that they were for.
 * @param {Work} work
 * @param {Record<string, any>} settings
 * @param {string} respelled the formula as it is spelled today
 * @returns {import('../document/document.js').LabDocument['settings']}
 */
export function settingsOfVersion1(work, { guess, questions, predict, ...rest }, respelled) {
  const { data, formula } = work.inputs;
  const { id, name } = data.source;
  const { puzzle, ...guessed } = guess ?? {};
  const { source = true, ...predicted } = predict ?? {};
  return {
    ...rest,
    ...(questions?.named === id && { questions: { named: true } }),
    ...(predict && (source === true || source === id) && { predict: predicted }),
    ...(puzzle === `${name}: ${formula}` && { guess: { ...guessed, formula: respelled } }),
  };
}
