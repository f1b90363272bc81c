// One lab: its state, its share of the engine, and the two results that every view needs.
import { Formats } from '../../charts/formats.js';
import { english } from '../../messages/page.js';
import { CANCELLED, Engine } from './engine-client.js';
import { Query } from './query.js';
import { inputsOf, NO_EDITS, Store } from './store.js';

/** @import { Args, Tasks } from './engine-client.js' */
/** @import { Failure } from '../../engine/serve.js' */
/** @import { Source, State } from './store.js' */

/**
 * What may come with new data.
 * @typedef {object} Extras
 * @property {import('../../core/types.js').ReadOptions} [options]
 * @property {State['edits']} [edits]
 * @property {State['fitOptions']} [fitOptions]
 * @property {boolean} [insist] on the preset formula, even if it does not suit the data
 */

// Every request carries its source, and a Blob goes without being copied.
const LONGEST_TEXT = 100_000;

/**
 * @param {string} name
 * @param {string | Blob} content
 * @param {string} [credit]
 * @returns {Source}
 */
export function sourceOf(name, content, credit) {
  const long = typeof content === 'string' && content.length > LONGEST_TEXT;
  const id = crypto.getRandomValues(new Uint32Array(2)).join('-');
  return { id, name, content: long ? new Blob([content]) : content, credit };
}

/** The groups that the `controls` attribute can name. */
export const CONTROLS = /** @type {const} */ ([
  'data',
  'model',
  'settings',
  'playback',
  'tools',
  'edit',
  'predict',
  'weights',
  'metrics',
  'maths',
  'table',
  'export',
]);

export class Lab extends Store {
  language = english;
  say = this.language.say;
  format = new Formats(this.language.locale);
  table = new Query('describeTable', () => this.notify());
  fit = new Query('describeFit', () => this.notify());
  /** What the model can do, known even when its fit has failed. */
  kind = new Query('describeKind', () => this.notify());
  /** Why the last data could not be opened. */
  refusal = '';
  /** @type {{ cancel(): void } | undefined} */
  opening;
  /** @type {readonly string[]} */
  controls = CONTROLS;
  /** @type {{ formula?: string, fitOptions: Record<string, any> }} The host page's model. */
  preset = { fitOptions: {} };
  /** The host page's settings for a descent on the reader's own data. */
  presetDescent = {};
  #active = false;

  /** @param {() => void} onProgress */
  constructor(onProgress) {
    super();
    this.engine = new Engine(onProgress);
  }

  notify() {
    if (this.#active) {
      this.table.ask(this, undefined);
      this.kind.ask(this, undefined);
      this.fit.ask(this, undefined);
    }
    super.notify();
  }

  /** @param {(typeof CONTROLS)[number]} group */
  shows(group) {
    return this.controls.includes(group);
  }

  /** The edits, by the rows of the table as it is read now. */
  get edits() {
    return this.document.edits;
  }

  /**
   * @param {State['edits']} edits
   * @param {Partial<State>} [more] to change in the same step
   * @param {string} [gesture]
   */
  edit(edits, more, gesture) {
    this.change({ ...more, edits }, gesture);
  }

  start() {
    this.#active = true;
    this.notify();
  }

  /** Frees all but the state, from which `start` carries on. */
  stop() {
    this.#active = false;
    this.table.stop();
    this.kind.stop();
    this.fit.stop();
    this.engine.release();
  }

  /** Computes everything again, after a cancel. */
  retry() {
    this.revision++;
    this.notify();
  }

  /**
   * Runs a task once. To follow the state, use a Query.
   * @template {keyof Tasks} Name
   * @param {Name} task
   * @param {Args<Name>} args
   * @param {Partial<State>} [patch] to try without adopting it
   */
  run(task, args, patch) {
    const inputs = inputsOf({ ...this.document, ...patch });
    return this.engine.run(
      task,
      /** @type {import('../../engine/work/work.js').Inputs} */ (inputs),
      args,
    );
  }

  /**
   * Opens new data. Without a formula it takes the preset one if that suits, or else a suggestion.
   * @param {Source} source
   * @param {string | null} [formula]
   * @param {Extras} [extras]
   */
  async open(source, formula, { options = {}, edits = NO_EDITS, fitOptions, insist } = {}) {
    const data = { source, options };
    const complete = async (/** @type {{ suggestion: string }} */ { suggestion }) => {
      const { preset } = this;
      let suits = insist;
      if (!formula && preset.formula && !insist) {
        const trial = this.run('describeFit', undefined, { data, edits, ...preset });
        suits = await trial.result.then(Boolean, () => false);
      }
      // These three belong to the preset formula; a penalty or a split suits any.
      const { curve, start, sigma, ...general } = preset.fitOptions;
      return {
        ...(!insist && this.#descentFor(source)),
        formula: formula || (suits && preset.formula) || suggestion,
        fitOptions: { ...(suits ? preset.fitOptions : general), ...fitOptions },
      };
    };
    await this.#adopt(data, complete, edits);
  }

  /**
   * A rate, a step and a start suit only the data that they were chosen for, or another sample of it.
   * @param {Source} source
   */
  #descentFor(source) {
    const { data, settings } = this.document;
    const madeUp = (/** @type {Source} */ one) => Reflect.get(one, 'truth');
    if (!data || !settings.descent || (madeUp(source) && madeUp(source) === madeUp(data.source)))
      return;
    const { learningRate, steps, start, pinned, axes, ...general } = /** @type {any} */ (
      settings.descent
    );
    return { settings: { ...settings, descent: { ...this.presetDescent, ...general } } };
  }

  /**
   * Reads the same source another way. The formula and the edits stay wherever they still apply.
   * @param {Partial<NonNullable<State['data']>>} patch
   */
  async reread(patch) {
    const { data } = this.document;
    const before = this.table.value;
    if (!data || !before) return;
    await this.#adopt({ ...data, ...patch }, (after) => {
      const { edits, formula, fitOptions } = this.document;
      const sameColumns = String(after.fileNames) === String(before.fileNames);
      const sameRows = !('sheet' in patch) && after.fileRows === before.fileRows;
      if (!sameColumns) return { formula: after.suggestion };
      const cells = edits.cells.filter(
        ({ column }) => after.columns[column].type === before.columns[column].type,
      );
      const untouched = formula === before.suggestion && Object.keys(edits.names).length === 0;
      const improved = untouched && before.notes.some(({ code }) => code === 'ambiguous-column');
      return {
        formula: improved ? after.suggestion : formula,
        fitOptions,
        edits: sameRows ? { ...edits, cells } : { ...NO_EDITS, names: edits.names },
      };
    });
  }

  /**
   * @param {string} name
   * @param {string} reason
   */
  refuse(name, reason) {
    this.refusal = `Could not read ${name}. ${reason}`;
    this.notify();
  }

  /**
   * The state changes only once the data has been read, so a failure loses nothing.
   * @param {NonNullable<State['data']>} data
   * @param {(table: import('../../engine/table/facts.js').TableFacts) => Partial<State> | Promise<Partial<State>>} complete
   */
  async #adopt(data, complete, edits = NO_EDITS) {
    this.opening?.cancel();
    const fresh = { data, edits, fitOptions: {}, selection: null };
    const opening = this.run('describeTable', undefined, fresh);
    this.opening = opening;
    try {
      const table = await opening.result;
      const rest = await complete(table);
      if (this.opening !== opening) return;
      this.refusal = '';
      this.change({ ...fresh, ...rest });
      // Without this the controls would go, and lose the focus, until the table was described again.
      this.table.value = table;
    } catch (failure) {
      if (failure !== CANCELLED)
        this.refuse(data.source.name, /** @type {Failure} */ (failure).message);
    }
    if (this.opening === opening) this.opening = undefined;
    this.notify();
  }
}
