// A file or a string as UTF-8, piece by piece.
import { TextDecoder } from '@exodus/bytes/encoding-browser.js';
import { LeastwiseError } from '../../glue/errors.js';

/** @typedef {ArrayBufferLike | ArrayBufferView | string} FileContent */

const PIECE = 1 << 17;
const encoder = new TextEncoder();

/**
 * @param {FileContent} content
 * @returns {Uint8Array | string}
 */
export function bytesOrText(content) {
  if (typeof content === 'string') return content;
  if (ArrayBuffer.isView(content)) {
    return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  }
  // A test runner's ArrayBuffer may come from another realm, where instanceof fails.
  if (/ArrayBuffer]$/.test(Object.prototype.toString.call(content))) return new Uint8Array(content);
  throw new LeastwiseError('bad-data.not-a-file');
}

/**
 * @param {Uint8Array | string} content
 * @param {string} encoding
 * @returns {Generator<[string, number]>} text, and how much of the content it took
 */
function* decode(content, encoding) {
  const decoder = new TextDecoder(encoding);
  for (let start = 0; start < content.length; start += PIECE) {
    const end = Math.min(start + PIECE, content.length);
    const stream = end < content.length;
    if (typeof content === 'string') yield [content.slice(start, end), end];
    else yield [decoder.decode(content.subarray(start, end), { stream }), end];
  }
}

/**
 * Without an encoding, the content is taken as it is. With one, it is decoded and its accents are
 * composed, so that é is the same name however it was typed.
 * @param {Uint8Array | string} content
 * @param {string} [encoding]
 * @returns {Generator<[Uint8Array, number]>} UTF-8, good until the next, and how much of the
 *   content it took
 */
function* utf8Pieces(content, encoding) {
  if (!encoding && typeof content !== 'string') {
    yield [content, content.length];
    return;
  }
  // encodeInto is ten times as fast as encode, which goes over the text twice.
  let room = new Uint8Array();
  let held = '';
  for (const [piece, end] of decode(content, encoding ?? 'utf-8')) {
    const text = held + piece;
    // What follows the last ASCII character may belong with the start of the next piece.
    let cut = text.length;
    const unfinished = end < content.length && (encoding || text.charCodeAt(cut - 1) > 127);
    if (unfinished) while (--cut > 0 && text.charCodeAt(cut) > 127);
    if (cut <= 0 && text.length > PIECE)
      cut = text.length - (/[\ud800-\udbff]$/.test(text) ? 1 : 0);
    held = text.slice(cut);
    const whole = encoding ? text.slice(0, cut).normalize() : text.slice(0, cut);
    if (room.length < 3 * whole.length) room = new Uint8Array(4 * whole.length);
    yield [room.subarray(0, encoder.encodeInto(whole, room).written), end];
  }
}

/** Hands a job the text that it asks for. */
export class Source {
  #pieces;
  #length;
  /** @type {Uint8Array} */
  #rest = new Uint8Array();
  #taken = 0;
  #written = 0;

  /**
   * @param {Uint8Array | string} content
   * @param {string} [encoding]
   */
  constructor(content, encoding) {
    this.#pieces = utf8Pieces(content, encoding);
    this.#length = content.length;
  }

  /**
   * Returns how many bytes it wrote: 0 at the end.
   * @param {import('../../glue/bridge.js').SharedBuffer} buffer
   */
  writeTo(buffer) {
    while (this.#rest.length === 0) {
      const next = this.#pieces.next();
      if (next.done) return 0;
      [this.#rest, this.#taken] = next.value;
    }
    const chunk = this.#rest.subarray(0, buffer.byteLength);
    this.#rest = this.#rest.subarray(chunk.length);
    this.#written += chunk.length;
    buffer.write(chunk);
    return chunk.length;
  }

  /**
   * The share of the content that has been read.
   * @param {number} [unread] bytes that were written but not yet looked at
   */
  progress(unread = 0) {
    const share = (this.#written - unread) / (this.#written + this.#rest.length);
    return (share * this.#taken) / this.#length || 0;
  }
}
