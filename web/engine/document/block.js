// A block of cells as spreadsheets put it on the clipboard: tabs between cells, a line for each
// row, and quotes around a cell that holds either.

/**
 * @param {string} text
 * @param {'\t' | ',' | ';'} [delimiter]
 */
export function splitBlock(text, delimiter = '\t') {
  const cell = RegExp(`(?:"((?:[^"]|"")*)"|([^${delimiter}\r\n]*))(${delimiter}|\r\n?|\n)`, 'gy');
  /** @type {string[][]} */
  const rows = [[]];
  for (const [, quoted, plain, end] of text.replace(/(\r\n?|\n)?$/, '\n').matchAll(cell)) {
    rows[rows.length - 1].push(plain ?? quoted.replaceAll('""', '"'));
    if (end !== delimiter) rows.push([]);
  }
  return rows.slice(0, -1);
}

/** @param {string} text */
const quotedIfNeeded = (text) =>
  /["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;

/** @param {readonly string[][]} rows */
export const joinBlock = (rows) =>
  rows.map((cells) => cells.map(quotedIfNeeded).join('\t')).join('\n');
