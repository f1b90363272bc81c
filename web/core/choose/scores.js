// Scores candidates on the same rows and folds.
import { Job } from '../../glue/bridge.js';
import { allocateDoubles, errorInWords } from '../../glue/errors.js';
import { feedRows } from '../../glue/steps.js';
import { openData } from '../data.js';
import { categoryFlags, checkFormula, explainingAmbiguity, inputValues } from '../formula.js';
import { counted, droppedRowNotes } from '../model/notes.js';
import { sentinelNotes } from '../model/record.js';
import { numberOption, wholeOption } from '../options.js';
import { weightColumns } from '../weights.js';
import { curveScoreSteps } from './curve-scores.js';

/** @import { Steps } from '../../glue/steps.js' */
/** @import { Data, Note, Weights } from '../types.js' */

/**
 * @typedef {object} FoldOptions
 * @property {number} [folds] 5 by default; the number of rows is leave-one-out.
 * @property {number} [seed] 1 by default.
 * @property {Weights} [weights]
 */

/**
 * A lasso below 0 is that share of the least one that removes every term.
 * @typedef {{ formula: string, ridge: number, lasso: number, curve?: boolean,
 *   start?: Readonly<Record<string, number>> }} Entry
 */

/**
 * @typedef {object} Scores
 * @property {any[]} scores The core's report on each entry.
 * @property {Float64Array | undefined} foldOf
 * @property {Note[]} notes
 */

export const FOLD_OPTIONS = ['folds', 'seed', 'weights'];

/**
 * As lw_reading numbers it.
 * @param {Entry} entry
 */
function reading({ curve, start, ridge, lasso }) {
  if ((curve || start) && (ridge || lasso)) {
    throw errorInWords('bad-option', 'A curve takes no ridge or lasso penalty.');
  }
  if (curve === false || ridge || lasso) return 0;
  return curve || start ? 1 : 2;
}

/**
 * @param {number} count
 * @returns {Note[]}
 */
function unscoredNotes(count) {
  const message = `${counted(count, 'row')} could not be scored: no training row has the same level.`;
  return count ? [{ code: 'unseen-level', message, count }] : [];
}

/**
 * @param {Data} data
 * @param {Entry[]} entries
 * @param {FoldOptions} options
 * @param {boolean} detailed with each fold's errors, and each row's fold
 * @returns {Steps<Scores>}
 */
export function* scoreSteps(data, entries, { folds, seed = 1, weights }, detailed) {
  const source = openData(data);
  const { names, rowCount } = source;
  if (folds !== undefined && wholeOption('folds', folds, 2) > rowCount) {
    throw errorInWords(
      'bad-option',
      `${folds} folds need as many rows, but the data has ${rowCount}.`,
    );
  }
  // Entries that differ only in their penalty share a formula, and so its Gram matrices.
  const keys = entries.map((entry) => `${reading(entry)}${checkFormula(entry.formula)}`);
  const distinct = [...new Set(keys)];
  const texts = distinct.map((key) => key.slice(1));
  const readings = Uint8Array.from(distinct, (key) => Number(key[0]));
  const flags = categoryFlags(source, ...texts);
  const job = new Job();
  try {
    const { curves } = explainingAmbiguity(source, () =>
      job.call(
        'lw_validation_bind',
        { texts },
        readings,
        texts.length,
        { texts: names },
        flags,
        names.length,
      ),
    );
    const formulas = keys.map((key) => distinct.indexOf(key));
    const linear = entries.flatMap(({ ridge, lasso }, i) =>
      curves[formulas[i]] ? [] : [formulas[i], ridge, lasso],
    );
    const outputs =
      detailed || curves.includes(true)
        ? [allocateDoubles(rowCount), allocateDoubles(rowCount)]
        : [];
    const weightValues = weightColumns(source, weights);
    const started = job.call(
      'lw_validation_start',
      rowCount,
      weightValues.length > 0,
      folds ?? 5,
      numberOption('seed', seed),
      linear,
      linear.length / 3,
      outputs.length > 0,
    );
    const inputs = [...inputValues(source, started.inputs), ...weightValues];
    const report = yield* feedRows(job, started, inputs, rowCount, outputs);

    const plan = {
      foldOf: outputs[0],
      scored: outputs[1],
      count: report.foldCount,
      weights: weightValues[0],
    };
    const scores = [];
    for (const [i, entry] of entries.entries()) {
      scores.push(
        curves[formulas[i]] ? yield* curveScoreSteps(data, entry, plan) : report.scores.shift(),
      );
    }
    const used = started.inputs.map((/** @type {number} */ index) => names[index]);
    const notes = [
      ...sentinelNotes(source, used),
      ...droppedRowNotes(report.leftOut),
      ...unscoredNotes(report.unscored),
    ];
    return { scores, foldOf: outputs[0], notes };
  } finally {
    job.free();
  }
}
