// How the file was read, in a line: “30 rows · semicolons · decimal comma · no header”.

/** @import { TableFacts } from '../../engine/table/facts.js' */
/** @import { Lab } from '../state/lab.js' */

export const DELIMITERS = /** @type {const} */ ({
  ',': 'commas',
  ';': 'semicolons',
  '\t': 'tabs',
  '|': 'bars',
  ' ': 'spaces',
  '  ': 'gaps',
  ', ': 'spaced-commas',
});

/** @type {(lab: Lab, delimiter: string) => string} */
export function delimiterName({ say }, delimiter) {
  const name = DELIMITERS[/** @type {keyof typeof DELIMITERS} */ (delimiter)];
  return name ? say(`file.parted.${name}`) : delimiter;
}

/**
 * @param {Lab} lab
 * @param {TableFacts} table
 */
export function readingLine(lab, { fileRows, format, notes, sheets, sheet }) {
  const { say } = lab;
  const { encoding } = format;
  /** @param {string} code */
  const total = (code) =>
    notes.reduce((sum, note) => sum + (note.code === code ? (note.count ?? 0) : 0), 0);
  const [skipped, unreadable] = [total('lines-skipped'), total('unreadable-cells')];
  const toldOtherwise = ['lines-skipped', 'unreadable-cells', 'encoding-assumed'];
  const others = notes.filter(({ code }) => !toldOtherwise.includes(code)).length;
  const guessed = !lab.document.data?.options.encoding && !encoding.startsWith('utf');
  return [
    say('file.rows', { count: fileRows }),
    encoding !== 'utf-8' && (guessed ? say('file.guessed', { encoding }) : encoding),
    sheets.length === 0 && delimiterName(lab, format.delimiter),
    sheets.length > 1 && say('file.sheet-of', { name: sheets[sheet], count: sheets.length }),
    format.decimal === ',' && say('file.decimal-comma'),
    !format.header && say('file.no-header'),
    skipped > 0 && say('file.skipped', { count: skipped }),
    unreadable > 0 && say('file.unreadable', { count: unreadable }),
    others > 0 && say('file.notes', { count: others }),
  ]
    .filter(Boolean)
    .join(' · ');
}
