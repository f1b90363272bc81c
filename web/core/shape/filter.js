// The rows of a table in which a condition holds.
import { allocateDoubles, noteOf } from '../../glue/errors.js';
import { complete } from '../../glue/steps.js';
import { guessedMarks, openData } from '../base/data.js';
import { evaluationSteps } from '../base/evaluate.js';
import { levelsInUse } from '../base/levels.js';
import { tableOf } from './table.js';

/** @import { Column, Data, Note, Table } from '../base/types.js' */
/** @import { Steps } from '../../glue/steps.js' */

/**
 * 1 in each row where the condition is true; 0 where it is false or missing.
 * @param {Data} data
 * @param {string} condition
 * @returns {Steps<{ marks: Float64Array, kept: number, notes: Note[] }>}
 */
export function* conditionSteps(data, condition) {
  const { values, report, notes } = yield* evaluationSteps(openData(data), condition, 'filter');
  return { marks: values, kept: report.kept, notes };
}

/** @type {(marks: Float64Array, count: number) => Uint32Array} */
function markedRows(marks, count) {
  const rows = new Uint32Array(count + 1);
  // No branch, which the processor could not predict.
  for (let row = 0, place = 0; row < marks.length; place += marks[row++] | 0) rows[place] = row;
  return rows.subarray(0, count);
}

/** @type {(column: Column, rows: Uint32Array) => Column} */
function columnIn(column, rows) {
  const all = column.values;
  const values = allocateDoubles(rows.length);
  for (let i = 0; i < rows.length; i++) values[i] = all[rows[i]];
  if (guessedMarks.has(all)) guessedMarks.add(values);
  return {
    ...column,
    values,
    ...(column.levels && { levels: levelsInUse(values, column.levels) }),
  };
}

/**
 * @param {Uint32Array} lines as a table has them
 * @param {Uint32Array} rows
 */
function linesOf(lines, rows) {
  const pairs = new Uint32Array(2 * rows.length);
  let count = 0;
  for (let i = 0, pair = 0, previous = -1; i < rows.length; i++) {
    while (pair + 2 < lines.length && lines[pair + 2] <= rows[i]) pair += 2;
    const line = lines[pair + 1] + rows[i] - lines[pair];
    pairs[count] = i;
    pairs[count + 1] = line;
    count += 2 * Number(line !== previous + 1);
    previous = line;
  }
  return pairs.subarray(0, count);
}

/** @type {(note: Note, rows: Uint32Array) => Note} */
const noteIn = (note, rows) =>
  note.rows
    ? { ...note, rows: note.rows.map((row) => rows.indexOf(row)).filter((row) => row >= 0) }
    : note;

/**
 * The rows in which a condition is true. A row where it is missing is left out, as by R's `subset`,
 * and a category keeps only the levels that still occur.
 * @param {Data} data
 * @param {string} condition Such as `"year < 2005 & sex == 'f'"`.
 * @returns {Table}
 */
export function filter(data, condition) {
  const table = tableOf(data);
  const { marks, kept, notes } = complete(conditionSteps(table, condition));
  const rows = markedRows(marks, kept);
  if (kept === 0) notes.push(noteOf('no-rows.filter', { condition }));
  return {
    ...table,
    rowCount: kept,
    columns: table.columns.map((column) => columnIn(column, rows)),
    ...(table.lines instanceof Uint32Array && { lines: linesOf(table.lines, rows) }),
    notes: [...table.notes.map((note) => noteIn(note, rows)), ...notes],
  };
}
