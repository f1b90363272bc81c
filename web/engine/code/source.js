// Which file a script reads, and how: the user's own if that gives the lab's values, or else a clean copy.
import { RWriter } from './arithmetic.js';
import { cleanLevels, columnsOf, rowsLeftOut } from './columns.js';
import { MOST_LISTED, plainReading } from './plain-file.js';

/** @import { Work } from '../work/work.js' */
/** @import { Reading } from './plain-file.js' */

/**
 * @param {Work} work
 * @param {Parameters<typeof plainReading>[2]} needed
 * @param {number} leftOutCount
 * @param {boolean} ownReader
 * @returns {import('../work/work.js').TaskSteps<{ reason?: string, reading?: Reading }>}
 */
function* originalReading(work, needed, leftOutCount, ownReader) {
  const { data, edits } = work.inputs;
  const { content, table } = yield* work.file();
  if (!(data.source.content instanceof File) || typeof content === 'string')
    return { reason: 'code.copy.no-file' };
  if (edits.added || edits.cells.length || edits.deleted) return { reason: 'code.copy.edited' };
  if (leftOutCount > MOST_LISTED) return { reason: 'code.copy.many-left-out' };
  if (ownReader) return {};
  const key = [work.fileKey, needed.map(({ position }) => position)];
  const reading = yield* work.memory.keep('plain-reading', key, () =>
    plainReading(content, table, needed),
  );
  return reading ? { reading } : { reason: 'code.copy.not-plain' };
}

/**
 * @param {Work} work
 * @param {string} cleanName the clean copy's
 * @param {boolean} ownReader The language reads files with the lab's own reader.
 */
export function* sourceSteps(work, cleanName, ownReader) {
  const { data, edits } = work.inputs;
  const { columns: every, shaping, idOf, sigma, sigmaX } = yield* columnsOf(work);
  const all = every.filter(({ computed }) => !computed);
  const needed = all.filter(({ needed }) => needed);
  const marks = yield* rowsLeftOut(work);
  /** Rows count from 1 here, as on the page. */
  const leftOut = [];
  for (let row = 0; row < marks.length && leftOut.length <= MOST_LISTED; row++) {
    if (marks[row]) leftOut.push(row + 1);
  }
  const { reason, reading: original } = yield* originalReading(
    work,
    needed,
    leftOut.length,
    ownReader,
  );
  /** @type {Reading} */
  const reading = original ?? {
    encoding: 'utf-8',
    marked: true,
    delimiter: ',',
    decimal: '.',
    skip: 1,
    gaps: [],
    header: all.map(({ id }) => id),
    forms: [],
  };
  // An expression that quotes a level needs it as it is, whatever the clean copy calls it.
  const isShaped = shaping.isActive || every.some(({ reference }) => reference);
  const restores = reason && (isShaped || /['"‘“]|[=!]=/.test(work.inputs.formula));
  const read = (ownReader ? all : needed).map((one, index) => {
    const { levels } = one.column;
    const spellings = levels && reason ? cleanLevels(levels) : levels;
    const pairs = levels?.map((level, code) => [level, String(spellings?.[code])]) ?? [];
    const spelled = new Map(pairs.map(([level, text]) => [level, restores ? level : text]));
    /** @type {Reading['forms'][number]} */
    const ofCopy = {
      missing: shaping.isActive ? [''] : [],
      codes: [],
      variants: restores && spellings !== levels ? pairs.map(([level, text]) => [text, level]) : [],
    };
    return {
      ...one,
      ...(reading.forms[index] ?? ofCopy),
      position: reason ? all.indexOf(one) : one.position,
      /** Of a column of text: those fitted, and how the script spells each. */
      levels:
        levels && new Map(one.fittedLevels?.map((level) => [level, String(spelled.get(level))])),
    };
  });
  const columns = [...read];
  for (const one of every) {
    if (!one.computed) continue;
    const isText = new RWriter({ columns }).isText(one.computed.value);
    const levels = isText ? new Map(one.fittedLevels?.map((level) => [level, level])) : undefined;
    columns.push({ ...one, missing: [], codes: [], variants: [], levels });
  }
  const { table } = yield* work.file();
  return {
    /** The id of a message that says why it is a clean copy, if it is one. */
    reason,
    fileName: reason ? cleanName : data.source.name,
    reading,
    columns,
    shaping,
    idOf,
    sigma,
    sigmaX,
    /** The header has the code's own names. */
    named: read.every(({ id, position }) => reading.header?.indexOf(id) === position),
    leftOut: reason ? [] : leftOut,
    readOptions: data.options,
    renamed: table.columns.map(({ name }, j) => [name, edits.names[j] ?? name]),
  };
}
