// What a task works with: the lab's table and model, each computed once for as long as it holds.
import {
  checkFileSize,
  fitKindSteps,
  kindForData,
  sigmaWithin,
  summarySteps,
  testRowSteps,
  uncertaintySteps,
} from '../../core/stepwise.js';
import { fillRuns } from '../document/runs.js';
import { isWorkbook } from '../workbook/archive.js';
import { readWorkbook } from '../workbook/workbook.js';
import { applyEdits } from './edits.js';
import { readFile } from './file.js';

/** @import { Summary } from '../../glue/drawing.js' */
/** @import { Column } from '../../core/base/types.js' */

/** @typedef {import('../document/document.js').Inputs} Inputs */
/**
 * @template {(...args: any) => unknown} Task
 * @typedef {ReturnType<Task> extends TaskSteps<infer Value> ? Value : never} ResultOf
 */

/**
 * Yields its progress from 0 to 1, or a promise that it has to wait for.
 * @template Value
 * @typedef {Generator<number | Promise<unknown>, Value, void>} TaskSteps
 */

/**
 * @template Value
 * @param {Promise<Value>} promise
 * @returns {TaskSteps<Value>}
 */
export function* waitFor(promise) {
  /** @type {PromiseSettledResult<Value> | undefined} */
  let outcome;
  const settled = Promise.allSettled([promise]).then((all) => ([outcome] = all));
  while (!outcome) yield settled;
  if (outcome.status === 'rejected') throw outcome.reason;
  return outcome.value;
}

/** One lab's results. Each name keeps its latest, and tasks that want the same one share the work. */
export class Memory {
  /** @type {Map<string, { key: string, value: any }>} */
  #finished = new Map();
  /** @type {Map<string, { steps: TaskSteps<any>, users: number, end?: () => any }>} */
  #underWay = new Map();

  /**
   * @template Value
   * @param {string} name
   * @param {unknown} dependencies as JSON
   * @param {() => TaskSteps<Value>} compute
   * @returns {TaskSteps<Value>}
   */
  *keep(name, dependencies, compute) {
    const key = JSON.stringify([name, dependencies]);
    const kept = this.#finished.get(name);
    if (kept?.key === key) return kept.value;
    const shared = this.#underWay.get(key) ?? { steps: compute(), users: 0 };
    this.#underWay.set(key, shared);
    shared.users++;
    try {
      while (!shared.end) {
        const { done, value } = shared.steps.next();
        if (done) {
          this.#finished.set(name, { key, value });
          shared.end = () => value;
        } else yield value;
      }
    } catch (error) {
      shared.end = () => {
        throw error;
      };
    } finally {
      if (--shared.users === 0) {
        this.#underWay.delete(key);
        shared.steps.return(undefined);
      }
    }
    return shared.end();
  }
}

/**
 * @param {Float64Array} isTest
 * @param {readonly number[]} excluded
 */
function trainingWeights(isTest, excluded) {
  const weights = new Float64Array(isTest.length);
  for (let row = 0; row < weights.length; row++) weights[row] = 1 - isTest[row];
  for (const row of excluded) weights[row] = 0;
  return weights;
}

/** @type {WeakMap<Float64Array, Summary>} */
const summaries = new WeakMap();

/** Tables and models are never changed, so tasks can take turns on them. */
export class Work {
  /**
   * @param {Memory} memory
   * @param {Inputs} inputs
   */
  constructor(memory, inputs) {
    this.memory = memory;
    this.inputs = inputs;
    const { source, sheet, rawCells, options } = inputs.data;
    /** What the file's table, the edited table and the model depend on, for `memory.keep`. */
    this.fileKey = [source.id, sheet, rawCells, options];
    this.tableKey = [this.fileKey, inputs.edits];
    this.modelKey = [this.tableKey, inputs.formula, inputs.fitOptions];
  }

  /** The source's text, or its bytes. */
  bytes() {
    const { id, content } = this.inputs.data.source;
    return this.memory.keep('bytes', id, function* () {
      if (typeof content === 'string') return content;
      checkFileSize(content.size);
      return new Uint8Array(yield* waitFor(content.arrayBuffer()));
    });
  }

  /** The file as it was read, before any edit. */
  *file() {
    const { data } = this.inputs;
    const { source, rawCells = false } = data;
    const bytes = yield* this.bytes();
    const opened =
      typeof bytes === 'string' || !isWorkbook(bytes)
        ? bytes
        : yield* this.memory.keep('sheets', [source.id, rawCells], () =>
            readWorkbook(bytes, rawCells),
          );
    return yield* this.memory.keep('file', this.fileKey, () => readFile(opened, data));
  }

  /** The table with the user's edits. */
  *table() {
    const { table } = yield* this.file();
    return yield* this.memory.keep('table', this.tableKey, () =>
      applyEdits(table, this.inputs.edits),
    );
  }

  /**
   * 1 for each row that is held out for testing and 0 for the others, or nothing if there is no
   * split. It divides the file's rows, so that an edit moves none across; added rows are fitted.
   */
  *heldOut() {
    const { test, seed } = this.inputs.fitOptions;
    if (!test) return undefined;
    const { rowCount } = (yield* this.file()).table;
    const { added } = this.inputs.edits;
    return yield* this.memory.keep('held-out', [rowCount, added, test, seed], function* () {
      const isTest = new Float64Array(rowCount + added);
      isTest.set(yield* testRowSteps(rowCount, { test, seed }));
      return isTest;
    });
  }

  /** 0 for each row that is excluded, deleted or held out and 1 for the others, or nothing if none is. */
  *trainingRows() {
    const { edits, fitOptions } = this.inputs;
    const isTest = yield* this.heldOut();
    if (!isTest && edits.excluded.length === 0 && !edits.deleted) return undefined;
    const { rowCount } = yield* this.table();
    const key = [
      this.fileKey,
      rowCount,
      edits.excluded,
      edits.deleted,
      fitOptions.test,
      fitOptions.seed,
    ];
    return yield* this.memory.keep('training-rows', key, function* () {
      yield 0;
      const weights = trainingWeights(isTest ?? new Float64Array(rowCount), edits.excluded);
      return fillRuns(weights, edits.deleted, 0);
    });
  }

  /**
   * The uncertainty of each row, if the lab has any.
   * @param {'sigma' | 'sigmaX'} option
   */
  *uncertainties(option) {
    const { sigma, [option]: text } = this.inputs.fitOptions;
    if (!sigma || !text) return undefined;
    const table = yield* this.table();
    return yield* this.memory.keep(option, [this.tableKey, text], () =>
      uncertaintySteps(table, text),
    );
  }

  /**
   * The core's `weights`, in which excluded and held-out rows have weight 0. They leave out the
   * uncertainties of x, which only the lab's own fit takes.
   * @returns {TaskSteps<Float64Array | import('../../core/base/types.js').Uncertainties | undefined>}
   */
  *weights() {
    const { sigma, absolute } = this.inputs.fitOptions;
    const marks = yield* this.trainingRows();
    if (!sigma) return marks;
    const stated = { sigma, ...(absolute && { absolute }) };
    return marks ? sigmaWithin(stated, marks) : stated;
  }

  /** The lab's kind of model: the one that its options ask for, or that suits its response. */
  *kind() {
    const { formula, fitOptions } = this.inputs;
    return kindForData(yield* this.table(), formula, fitOptions);
  }

  /** The options of the lab's fit: its weights, and those that its kind of model takes. */
  *fitOptions() {
    const { fitOptions } = this.inputs;
    const { options } = yield* this.kind();
    /** @type {import('../../core/index.js').FitOptions & import('../../core/index.js').CurveOptions} */
    const own = Object.fromEntries(
      Object.entries(fitOptions).filter(([name]) => options.includes(name)),
    );
    const weights = yield* this.weights();
    const { sigma, sigmaX } = fitOptions;
    return { ...own, weights: sigma && sigmaX ? Object.assign({}, weights, { sigmaX }) : weights };
  }

  /** The lab's model, of whatever kind. */
  model() {
    return this.memory.keep('model', this.modelKey, () => this.#fit());
  }

  *#fit() {
    return yield* fitKindSteps(
      yield* this.kind(),
      yield* this.table(),
      this.inputs.formula,
      yield* this.fitOptions(),
    );
  }

  /** @param {Column} column */
  *summary({ values }) {
    const summary = summaries.get(values) ?? (yield* summarySteps(values));
    summaries.set(values, summary);
    return summary;
  }
}
