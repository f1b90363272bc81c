// The reader's notes, with their answers as buttons.
import { formatCount } from '../../charts/format.js';
import { notice } from '../ui/controls.js';
import { showInTable } from './grid.js';
import { namingQuestion } from './naming.js';

/** @import { Note } from '../../core/base/types.js' */
/** @import { Lab } from '../state/lab.js' */

const MOST_QUESTIONS = 2;

/**
 * A message without its advice to programmers, since the page has buttons for that.
 * @param {string} message
 */
export const forThePage = (message) =>
  message.replace(/(?<=\.) [A-Z][^.]*\bthe option .*| The option .*/s, '');

/**
 * One answer settles a sentinel in every column, so it gets one note, which counts the others.
 * @param {Note[]} notes
 */
export function merged(notes) {
  /** @type {Map<unknown, Note[]>} */
  const groups = new Map();
  for (const note of notes) {
    const key = note.code === 'likely-sentinel' ? note.choices?.[0].label : note;
    groups.get(key)?.push(note) ?? groups.set(key, [note]);
  }
  return [...groups.values()].map(([note, ...others]) => {
    const also = ` It does so in ${formatCount(others.length, 'other column')} too.`;
    return others.length ? { ...note, message: forThePage(note.message) + also } : note;
  });
}

/**
 * Selects the next of a note's rows, and opens the table at its cell.
 * @param {Lab} lab
 * @param {Note} note
 */
function findNext(lab, { rows = [], column }) {
  const next = rows[(rows.indexOf(lab.document.selection ?? -1) + 1) % rows.length];
  showInTable(lab, next, column);
}

/**
 * @param {Lab} lab
 * @param {Note} note
 * @param {'info' | 'warning'} tone
 * @param {[string, () => void][]} [more] answers
 */
export function noteNotice(lab, note, tone, more = []) {
  /** @type {[string, () => void][]} */
  const answers = (note.choices ?? []).map(({ label, options }) => [
    label,
    () => lab.reread({ options }),
  ]);
  if (note.rows?.length) answers.push(['Find in table', () => findNext(lab, note)]);
  return notice(tone, forThePage(note.message), [...answers, ...more]);
}

/**
 * What must be asked before a fit can be trusted: columns that could be read two ways, and likely
 * sentinels in the columns that it uses. Before them, any names that the file lacks.
 * @param {Lab} lab
 */
export function questions(lab) {
  const { dismissed } = lab.settings('questions', { dismissed: [''] });
  const { reading } = lab.settings('panels', { reading: false });
  const ambiguous = lab.table.value?.notes.filter(({ code }) => code === 'ambiguous-column');
  const sentinels = lab.fit.value?.notes.filter(({ code }) => code === 'likely-sentinel');
  /** @param {Note} note */
  const keyOf = ({ code, column }) => `${lab.document.data?.source.id} ${code} ${column}`;
  const notices = [...(ambiguous ?? []), ...merged(sentinels ?? [])]
    .filter((note) => !reading && !dismissed.includes(keyOf(note)))
    .slice(0, MOST_QUESTIONS)
    .map((note) =>
      noteNotice(lab, note, 'warning', [
        ['Leave it', () => lab.configure('questions', { dismissed: [...dismissed, keyOf(note)] })],
      ]),
    );
  return [namingQuestion(lab), notices];
}
