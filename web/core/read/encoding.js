// Which encoding a file is in, if it is not in UTF-8.
import { TextDecoder } from '@exodus/bytes/encoding-browser.js';
import { detect } from '../../dist/chardetng.js';
import { LeastwiseError } from '../../glue/errors.js';

const SAMPLE_BYTES = 1 << 15;
const WESTERN = 'windows-1252';
// Offered in place of a guess.
const RIVALS = [
  ...[1252, 1250, 1251, 1253, 1254, 1255, 1256].map((page) => `windows-${page}`),
  ...['shift_jis', 'euc-jp', 'gbk', 'big5', 'euc-kr'],
];
// The detector goes by words. Where there are only signs, it reads µg as 痢 and £ as Ł.
const UNIT_SIGNS = /[€°±²µ]|m³(?![a-z])|£(?![a-z]{2})/g;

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

/** @type {(bytes: Uint8Array, encoding: string) => string} */
const decoded = (bytes, encoding) => new TextDecoder(encoding).decode(bytes, { stream: true });

/**
 * UTF-16 shows in its byte-order mark, or in the zero beside each digit and plain letter.
 * @param {Uint8Array} bytes
 */
function wideEncoding(bytes) {
  const mark = bytes.subarray(0, 4).join();
  if (mark === '255,254,0,0' || mark === '0,0,254,255') throw new LeastwiseError('not-text.utf-32');
  if (mark.startsWith('255,254')) return 'utf-16le';
  if (mark.startsWith('254,255')) return 'utf-16be';
  const head = bytes.subarray(0, 1024);
  const zeros = [0, 0];
  for (const [index, byte] of head.entries()) zeros[index % 2] += Number(byte === 0);
  if (Math.abs(zeros[1] - zeros[0]) < head.length / 8) return undefined;
  return zeros[1] > zeros[0] ? 'utf-16le' : 'utf-16be';
}

/**
 * @param {Uint8Array} bytes
 * @param {number} at where they stop being plain UTF-8
 * @returns {{ encoding: string, rivals?: string[] }} with rivals unless it is Unicode or Western
 */
export function detectEncoding(bytes, at) {
  const wide = wideEncoding(bytes);
  if (wide) return { encoding: wide };
  // From the start of a line, so that no character is cut.
  const lineStart = bytes.lastIndexOf(10, at) + 1;
  const start = at < SAMPLE_BYTES / 2 ? 0 : Math.max(lineStart, at - SAMPLE_BYTES / 2);
  const sample = bytes.subarray(start, start + SAMPLE_BYTES);
  const words = decoded(sample, WESTERN).replace(UNIT_SIGNS, '');
  const encoding = /[^\0-~]/.test(words) ? detect(sample).toLowerCase() : WESTERN;
  // Western accents stand beside plain letters.
  const western = encoding === WESTERN && !/(?:^|[\0-@])[^\0-~]{2,}[\0-@]/.test(words);
  if (encoding === 'utf-8' || western) return { encoding };
  const fits = (/** @type {string} */ rival) => !decoded(sample, rival).includes('\ufffd');
  return { encoding, rivals: RIVALS.filter((rival) => rival !== encoding && fits(rival)) };
}
