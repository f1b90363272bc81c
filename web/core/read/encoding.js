// Which encoding a file is in, if it is not in UTF-8.
import { TextDecoder } from '@exodus/bytes/encoding-browser.js';
import { detect } from 'chardet';
import { errorInWords } from '../../glue/errors.js';

const SAMPLE_BYTES = 8192;
// chardet counts letters' frequencies, which takes more text than a header with a few accents.
const ENOUGH_LETTERS = 100;

// What a wrong encoding makes of a word.
const GARBLED = [
  /[\ufffd\x80-\x9f\p{Co}\uff61-\uff9f¤¦¨¬¯¶¸ƒˆ-˝‹]/gu, // signs that tables seldom hold
  /\p{L}[¡-¥¹¼-¾¿„]|[¡-¥¹¼-¾][À-ž]|[^m\P{L}]³\p{Ll}|^[”‰]\S/gmu, // signs within a word
  /(?![a-z]{2}|µ)\p{Ll}\p{Lu}|(?![A-Z])\p{Lu}{2}\p{Ll}/gu, // capitals within a word
  /[µÀ-ž](?=[µÀ-ž]{2})/g, // accents on every letter
  /[a-z][Ͱ-ӿ\u3000-\ud7ff]|[Ͱ-ӿ\u3000-\ud7ff][a-z]/gi, // two scripts in a word
];

/**
 * Encodings, each with the letters that speak against it. Of equally likely ones the first is taken.
 * @type {Record<string, RegExp | undefined>}
 */
const LEGACY = {
  'windows-1252': /[ðþý]|õ(?!e)|[Èì][a-z]|œæ/g, // what it makes of ğ ş ı, ő, č ě and ść
  'windows-1254': /[à-æè-íñ-õøùúÈšžœ]/g,
  'windows-1250': undefined,
  'windows-1251': /[Ђ-Џђ-џ](?<![ЄІЇєії])/g,
  shift_jis: undefined,
  'euc-kr': /\p{sc=Han}/gu,
  gbk: undefined,
  'windows-1253': undefined,
};

/**
 * The WHATWG name of an encoding; undefined if it has none.
 * @param {string} label
 */
export function encodingName(label) {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    return undefined;
  }
}

/**
 * The distinct words that are not plain ASCII, one to a line and a byte to a character. No byte
 * below @ is part of a character in these encodings.
 * @param {Uint8Array} sample
 */
function foreignWords(sample) {
  const words = new Set(String.fromCharCode(...sample).split(/[\0-?]+/));
  return [...words].filter((word) => /[^\0-~]/.test(word)).join('\n');
}

/** @param {string} text @param {RegExp} pattern */
const count = (text, pattern) => text.match(pattern)?.length ?? 0;

/**
 * Whether controls and impossible characters are too many to be strays among the digits and lines.
 * @param {string} text
 */
const isNoise = (text) =>
  count(text, /[^\P{C}\p{Cf}\s\0\cZ]|\ufffd/gu) > text.length / 100 + count(text, /[\d\r\n]/g) / 2;

/**
 * The encodings to offer in place of a guess. Western letters are no guess where they stand among
 * plain ones, or are signs such as the ° of °C.
 * @param {string} words
 * @param {string} name the encoding that was chosen
 */
function findRivals(words, name) {
  const letters = words.replace(/^[a-z]*[\x80£°±²³µ][a-z]?$/gim, '');
  const western =
    name === 'windows-1252' && count(letters, /[^\0-~]/g) <= count(letters, /[@-~]/g) * 0.7;
  if (/^utf/.test(name) || (western && !countOddities(words, name))) return undefined;
  return [...Object.keys(LEGACY), 'windows-1255', 'windows-1256', 'big5', 'euc-jp'].filter(
    (other) => other !== name && (other === 'windows-1252' || countOddities(words, other) < 2),
  );
}

/**
 * @param {string} words
 * @param {string} name an encoding
 */
function countOddities(words, name) {
  // Common Chinese and Korean characters are two high bytes.
  const paired = /^([\0-~]|[\xa1-\xfe]{2})*$/.test(words);
  if (!paired && /gb|euc/.test(name)) return Infinity;
  const text = new TextDecoder(name).decode(
    Uint8Array.from(words, (letter) => letter.charCodeAt(0)),
  );
  return [...GARBLED, LEGACY[name]].reduce(
    (sum, oddity) => sum + (oddity ? count(text, oddity) : 0),
    0,
  );
}

/**
 * @param {Uint8Array} bytes
 * @param {number} at where they stop being UTF-8
 * @param {boolean} composes whether it is only an accent apart from its letter that stands there
 * @returns {[string, string[]?]} the encoding, and its rivals if it is a guess
 */
export function detectEncoding(bytes, at, composes) {
  // Two bytes of another encoding may spell such an accent.
  if (composes && !/^.{0,9}\ufffd/.test(new TextDecoder().decode(bytes.subarray(at, at + 64))))
    return ['utf-8'];
  const start = at < SAMPLE_BYTES / 2 ? 0 : at - 64;
  const sample = bytes.subarray(start, start + SAMPLE_BYTES);
  const [label, words] = [detect(sample), foreignWords(sample)];
  let name = label && encodingName(label);
  if (!/^UTF-[13]/.test(label ?? '') && count(words, /[^\0-~]/g) < ENOUGH_LETTERS) {
    const names = Object.keys(LEGACY);
    // Greek, Cyrillic and Hebrew words have no oddities to tell them apart, so chardet is heard.
    if (name && !/^utf|big5/.test(name)) names.splice(names.indexOf('windows-1251'), 0, name);
    const counts = names.map((candidate) => countOddities(words, candidate));
    name = label && names[counts.indexOf(Math.min(...counts))];
  }
  if (name && !isNoise(new TextDecoder(name).decode(sample)))
    return [name, findRivals(words, name)];
  throw errorInWords(
    'not-text',
    `This file is ${label && !name ? `in ${label}, which cannot be read` : 'not text'}. Save the table as CSV in UTF-8.`,
  );
}
