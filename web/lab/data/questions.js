// What stands above the chart because a fit cannot be trusted without it: rows that were left out,
// names and values that could be read two ways, and the choice of a sheet.
import { html, nothing } from 'lit';
import { namingQuestion } from './naming.js';
import { noteNotice, sheetMenu } from './notes.js';

/** @import { Note } from '../../core/base/types.js' */
/** @import { Lab } from '../state/lab.js' */

const MOST_ON_COLUMNS = 2;

/** @param {Lab} lab */
function dismissedOf(lab) {
  const { dismissed } = lab.settings('questions', { dismissed: /** @type {string[]} */ ([]) });
  return Array.isArray(dismissed) ? dismissed : [];
}

/** @type {(lab: Lab, key: string) => void} */
const dismiss = (lab, key) => lab.configure('questions', { dismissed: [...dismissedOf(lab), key] });

/** @type {(lab: Lab, note: Note) => string} A note on other lines is another question. */
const keyOf = (lab, { id, column, lines }) =>
  JSON.stringify([lab.table.value?.sheet, id, column, lines?.[0]]);

/**
 * The file's notes that want an answer: those on all rows, then on the model's columns, then others.
 * @param {Lab} lab
 */
export function openQuestions(lab) {
  const used = [...(lab.fit.value?.shape.columns ?? []), lab.fit.failure?.column];
  /** @param {Note} note */
  function urgency({ id, code, column, affectsFit }) {
    if (column === undefined)
      return affectsFit || code === 'short-header' || id === 'form-assumed.two-columns' ? 3 : 0;
    if (code === 'likely-totals') return 1;
    if (used.includes(column))
      return code === 'ambiguous-column' || code === 'likely-sentinel' ? 2 : 0;
    // Such a column cannot be offered to the model until it is settled.
    return code === 'ambiguous-column' && id !== 'ambiguous-column.code' ? 1 : 0;
  }
  // A bare figure has nobody to answer.
  const notes = (lab.audience.controls?.length !== 0 && lab.table.value?.notes) || [];
  const dismissed = dismissedOf(lab);
  return notes
    .filter((note) => urgency(note) > 0 && !dismissed.includes(keyOf(lab, note)))
    .sort((a, b) => urgency(b) - urgency(a));
}

/**
 * Whether a note of the fit already stands above the chart.
 * @type {(lab: Lab, note: Note) => boolean}
 */
export const isAsked = (lab, { id, column }) =>
  openQuestions(lab).some((note) => note.id === id && note.column === column);

/** @param {Lab} lab */
function sheetQuestion(lab) {
  const table = lab.table.value;
  const chosen = lab.document.data?.sheet !== undefined || dismissedOf(lab).includes('sheet');
  if (!table || table.sheets.length < 2 || chosen || !lab.shows('data')) return nothing;
  return html`<div class="notice row">
    <p>${lab.say('question.sheet', { count: table.sheets.length })}</p>
    ${sheetMenu(lab, table)}
    <button @click=${() => dismiss(lab, 'sheet')}>${lab.say('question.this-sheet')}</button>
  </div>`;
}

/** @param {Lab} lab */
export function questions(lab) {
  // The panel shows them all.
  if (lab.settings('panels', { reading: false }).reading) return namingQuestion(lab);
  const open = openQuestions(lab);
  const shown = open.filter(({ column }) => column === undefined).length + MOST_ON_COLUMNS;
  const showPanel = () => lab.configure('panels', { reading: true });
  const notices = open.slice(0, shown).map((note) => {
    const hasLines = note.lines && !note.rows && lab.shows('data');
    return noteNotice(lab, note, 'warning', [
      ...(hasLines ? [/** @type {const} */ ([lab.say('question.show-lines'), showPanel])] : []),
      [lab.say('question.leave'), () => dismiss(lab, keyOf(lab, note))],
    ]);
  });
  const more =
    open.length > shown && lab.shows('data')
      ? html`<div class="row"><button class="quiet small" @click=${showPanel}>${lab.say('question.more', { count: open.length - shown })}</button></div>`
      : nothing;
  return [sheetQuestion(lab), namingQuestion(lab), notices, more];
}
