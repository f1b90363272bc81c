// Reading delimited text. c/leastwise.h describes the exchange.
import { callOnce } from './bridge.js';

/**
 * Refuses a file of too many bytes, which can be asked before they are loaded.
 * @param {number} size
 */
export function checkFileSize(size) {
  callOnce('lw_table_start', size, false, 0, 0, 0, 0, false);
}
