/**
 * The open file, or sheet, as text, with the options that read that text as the same table.
 * A Blob reaches the page without being copied, however large it is.
 * @param {import('../work/work.js').Work} work
 */
export function* sourceText(work) {
  const { content, options: read, table } = yield* work.file();
  const { encoding, ...options } = read;
  const text =
    typeof content === 'string' ? content : new TextDecoder(table.format.encoding).decode(content);
  return { text: new Blob([text]), options };
}
