// The reader's notes, with their answers as buttons.
import { menu, notice } from '../ui/controls.js';
import { openSheet, rereadWith } from './reread.js';
import { showInTable } from './show.js';

/** @import { Note, ReadOptions } from '../../core/base/types.js' */
/** @import { TableFacts } from '../../engine/table/facts.js' */
/** @import { Message } from '../../messages/language.js' */
/** @import { Lab } from '../state/lab.js' */

/** @typedef {readonly [string, () => void]} Answer */

/**
 * The buttons of a note or an error about any file.
 * @param {Lab} lab
 * @param {{ choices?: readonly (Message & { options?: any })[] }} question
 * @param {(options: ReadOptions) => void} reread
 * @returns {Answer[]}
 */
export const answersTo = (lab, { choices = [] }, reread) =>
  choices
    .filter(({ options }) => options)
    .map((choice) => [lab.say(choice), () => reread(choice.options)]);

/**
 * Selects the next of a note's rows, and opens the table at its cell.
 * @param {Lab} lab
 * @param {Note} note
 */
function findNext(lab, { rows = [], column }) {
  const next = rows[(rows.indexOf(lab.document.selection ?? -1) + 1) % rows.length];
  showInTable(lab, { row: next, column });
}

/**
 * A note on the lab's own file.
 * @param {Lab} lab
 * @param {Note} note
 * @param {'info' | 'warning'} tone
 * @param {Answer[]} [more]
 */
export function noteNotice(lab, note, tone, more = []) {
  const answers = answersTo(lab, note, (options) => rereadWith(lab, options));
  if (note.rows?.length && lab.shows('table'))
    answers.push([lab.say('question.find'), () => findNext(lab, note)]);
  return notice(tone, lab.say({ id: String(note.id), values: note.values }), [...answers, ...more]);
}

/**
 * @param {Lab} lab
 * @param {TableFacts} table
 */
export function sheetMenu(lab, { sheets, hiddenSheets, sheet }) {
  const labels = sheets.map((name) =>
    hiddenSheets.includes(name) ? lab.say('file.hidden-sheet', { name }) : name,
  );
  return menu(lab.say('file.sheet'), [...labels.entries()], sheet, (index) =>
    openSheet(lab, index),
  );
}
