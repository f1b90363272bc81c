// Gives a link, page or stored lab of version 1 the meaning that it had.
import { columnsIn, parseFormula, upgradeFormula } from '../../core/stepwise.js';
import { workOn } from './work-on.js';

/** @import { Reading } from '../document/document.js' */
/** @import { Work } from '../work/work.js' */

/** @type {Reading['options']} Together these read a file as version 1 did. */
const OPTIONS = {
  sections: 'first',
  keepSubtotals: true,
  checkLayout: false,
  keepCodes: true,
  keepCase: true,
  clock: 'hm',
  suffixIsUnit: true,
  plainNumbers: true,
};

/**
 * @param {Work} work
 * @returns {import('../work/work.js').TaskSteps<Reading>}
 */
export function* readingOfVersion1(work) {
  const { data } = work.inputs;
  const options = { ...OPTIONS, ...data.options };
  const read = { ...data, options, sheet: data.sheet ?? 0, rawCells: true };
  const { sheets, table } = yield* fileOf(work, read);
  if (sheets.length > 0) return read;
  // It guessed encodings by other rules. Its guess is the one that gives the formula its columns.
  const guessed = table.notes.find(({ code }) => code === 'encoding-assumed');
  let best = { options, named: columnsNamed(work, table) };
  for (const rival of guessed?.choices ?? []) {
    const other = yield* fileOf(work, { ...data, options: rival.options });
    const named = columnsNamed(work, other.table);
    if (named > best.named) best = { options: rival.options, named };
  }
  return { ...data, options: best.options };
}

/**
 * @param {Work} work
 * @param {Reading} data
 */
function* fileOf(work, data) {
  return yield* (yield* workOn(work.memory, { ...work.inputs, data, edits: {} })).file();
}

/**
 * @param {Work} work
 * @param {import('../../core/index.js').Table} table
 */
function columnsNamed(work, { columns }) {
  const { response, right } = parseFormula(
    work.inputs.formula,
    columns.map(({ name }) => name),
  );
  return columnsIn(response).length + columnsIn(right).length;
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
