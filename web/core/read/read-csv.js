// Bytes or text to a table. c/leastwise.h describes the exchange with the core.
import { Job } from '../../glue/bridge.js';
import { keepText } from '../../glue/cells.js';
import { complete } from '../../glue/steps.js';
import { markOf, stepTable } from '../../glue/table.js';
import { takeColumns } from './columns.js';
import { detectEncoding, encodingName } from './encoding.js';
import { namesLike, plainOptions } from './form.js';
import { layoutNotes } from './layout-notes.js';
import { checkColumnNames, checkReadOptions, startReading } from './options.js';
import { refuseOtherFiles } from './signatures.js';
import { bytesOrText, Source } from './source.js';
import { ColumnStore } from './store.js';

/** @typedef {import('./source.js').FileContent} FileContent */
/** @typedef {import('../base/types.js').ReadOptions} ReadOptions */
/** @typedef {import('../base/types.js').Table & { format: import('../base/types.js').Format, lines: Uint32Array }} FileTable */

/**
 * Runs the core over the content, and returns its last report.
 * @param {Uint8Array | string} content
 * @param {string | undefined} encoding to decode it from; none to read it as it is
 * @param {import('../base/types.js').PlainOptions} options
 * @param {ColumnStore} store
 * @returns {import('../../glue/steps.js').Steps<import('../../glue/table.js').TableStep>}
 */
function* feed(content, encoding, options, store) {
  const job = new Job();
  try {
    startReading(job, content.length, encoding !== undefined, options);
    if (store.keepsText) keepText(job);
    let source = new Source(content, encoding);
    for (let written = 0; ; ) {
      const report = stepTable(job, written);
      if (report.table || report.decode) return report;
      if (report.rewind) {
        source = new Source(content, encoding);
        store.rewind();
      }
      if (report.rows) store.addRows(report.rows, source.progress(report.rows.unread));
      if (report.levels) store.addLevels(report.levels);
      written = report.input ? source.writeTo(report.input) : 0;
      yield source.progress();
    }
  } finally {
    job.free();
  }
}

/**
 * readCsv in steps of a few milliseconds.
 * @param {FileContent} file
 * @param {ReadOptions} [given]
 * @param {ColumnStore} [store]
 * @returns {import('../../glue/steps.js').Steps<FileTable>}
 */
export function* readCsvSteps(file, given = {}, store = new ColumnStore()) {
  const content = bytesOrText(file);
  checkReadOptions(given);
  const options = plainOptions(given);
  refuseOtherFiles(content);
  const isText = typeof content === 'string';
  let encoding = (!isText && options.encoding && encodingName(options.encoding)) || 'utf-8';
  // UTF-8 is read where it lies, until the core meets something that needs a decoder.
  let report = yield* feed(content, encoding === 'utf-8' ? undefined : encoding, options, store);
  let rivals;
  if (report.decode) {
    if (!isText && !options.encoding)
      ({ encoding, rivals } = detectEncoding(content, report.decode.at));
    store.rewind();
    report = yield* feed(content, encoding, options, store);
  }

  const facts = report.table;
  const used = facts.columns.filter((/** @type {any} */ { unused }) => !unused);
  const names = namesLike(
    options,
    used.map((/** @type {any} */ { name }) => name),
    facts.header,
  );
  if (names) {
    store.rewind();
    return yield* readCsvSteps(file, { ...options, names }, store);
  }
  checkColumnNames(options, facts.columns);
  const { columns, notes } = yield* takeColumns(facts, store, options);
  const format = /** @type {import('../base/types.js').Format} */ ({
    encoding,
    delimiter: markOf(facts.delimiter),
    // Left out where columns differ or one is undecided, since as an option it would rule them all.
    ...(facts.decimal && { decimal: markOf(facts.decimal) }),
    header: facts.header,
    skip: facts.skip,
  });
  const { rowCount } = store;
  return {
    rowCount,
    columns,
    format,
    lines: new Uint32Array(facts.lines),
    notes: [...layoutNotes({ ...facts, rowCount, encoding, rivals }, options), ...notes],
  };
}

/**
 * Reads a table from delimited text, working out how it was saved.
 * @param {FileContent} file its bytes, or its text
 * @param {ReadOptions} [options] override what would be detected
 * @returns {FileTable}
 */
export function readCsv(file, options) {
  return complete(readCsvSteps(file, options));
}
