// A script is lines of code, among which are sentences that the page words in its own language.

/** @import { Message } from '../../messages/language.js' */

/** @typedef {{ before: string, message: Message, after?: string, inQuotes?: boolean }} Sentence */
/** @typedef {(string | Sentence)[]} Script */

/**
 * A string literal, in ASCII, so that no editor's encoding can change it.
 * @param {string} text
 */
export const quoted = (text) =>
  JSON.stringify(text).replace(/[^ -~]/gu, (character) => {
    const digits = Number(character.codePointAt(0)).toString(16);
    return digits.length > 4 ? `\\U${digits.padStart(8, '0')}` : `\\u${digits.padStart(4, '0')}`;
  });

/**
 * Text for a comment, which it must not end. Nor may Python take it to name the file's encoding.
 * @param {string} text
 */
export const remark = (text) =>
  text.replace(/[\p{C}\u2028\u2029]/gu, ' ').replace(/coding(?=[:=])/g, 'coding ');

/** @type {(id: string, values?: Message['values'], before?: string) => Sentence} */
export const comment = (id, values, before = '# ') => ({ before, message: { id, values } });

/** @type {(before: string, after: string) => Sentence} */
export const sayDiffers = (before, after) => ({
  before,
  message: { id: 'code.differs' },
  after,
  inQuotes: true,
});

/**
 * Leaves out what is false or 0, so that a line can have a condition.
 * @param {unknown[]} lines in lists of any depth
 */
export const scriptOf = (lines) =>
  /** @type {Script} */ (lines.flat(Infinity).filter((line) => line || line === ''));

/**
 * @param {Script} script
 * @param {(message: Message) => string} say
 */
export const scriptText = (script, say) =>
  script
    .map((line) => {
      if (typeof line === 'string') return `${line}\n`;
      const { before, message, after = '', inQuotes } = line;
      return `${before}${(inQuotes ? quoted : remark)(say(message))}${after}\n`;
    })
    .join('');
