// Takes what the user chooses or types into the document. The engine writes and reads the formula,
// so each step waits for the one before it.

/** @import { Choice } from '../../engine/model/revise.js' */
/** @import { Written } from '../../engine/model/rewrite.js' */
/** @import { Lab } from '../state/lab.js' */

export class FormulaWriter {
  /** @type {Choice} What has been chosen but is not yet in the document, for the controls to show. */
  chosen = {};
  #lab;
  #onIdle;
  #queue = Promise.resolve();
  #waiting = 0;
  /** @type {{ control: string, cancel(): void } | undefined} */
  #running;
  /** @type {string | undefined} The text so far, while a curve is being typed over. */
  #overCurve;

  /**
   * @param {Lab} lab
   * @param {() => void} onIdle
   */
  constructor(lab, onIdle) {
    this.#lab = lab;
    this.#onIdle = onIdle;
  }

  get busy() {
    return this.#waiting > 0;
  }

  /**
   * @param {Written} written
   * @param {string} [gesture]
   */
  write({ formula, curve }, gesture) {
    const penalties = curve && { ridge: undefined, lasso: undefined };
    const options = { curve: curve || undefined, start: undefined, ...penalties };
    this.#lab.setFitOptions(options, { formula }, gesture);
  }

  /**
   * @param {Choice} choice
   * @param {string} [gesture]
   */
  choose(choice, gesture) {
    const [control] = Object.keys(choice);
    this.chosen = { ...this.chosen, ...choice };
    // Finding a curve takes a moment, and nobody wants the ones that they only passed in the menu.
    if (control === 'model' && this.#running?.control === control) this.#running.cancel();
    this.#enqueue(async () => {
      if (control === 'model' && this.chosen.model !== choice.model) return;
      const written = await this.#ask(control, this.#lab.run('reviseFormula', choice));
      if (written) this.write(written, gesture);
    });
  }

  /**
   * Text that is typed over a curve may turn out to list terms, and then to be a curve again.
   * @param {string} formula
   */
  type(formula) {
    const { document } = this.#lab;
    const curve = Boolean(document.fitOptions.curve);
    this.#overCurve = curve || this.#overCurve === document.formula ? formula : undefined;
    this.write({ formula, curve }, 'formula');
    if (this.#overCurve === undefined) return;
    this.#enqueue(async () => {
      if (this.#lab.document.formula !== formula) return;
      const stays = await this.#ask('formula', this.#lab.run('staysCurve', undefined));
      const changes = stays !== undefined && stays !== Boolean(this.#lab.document.fitOptions.curve);
      if (changes) this.write({ formula, curve: stays }, 'formula');
    });
  }

  endGesture() {
    this.#overCurve = undefined;
    this.#enqueue(async () => this.#lab.endGesture());
  }

  /**
   * A task's result, or nothing if it failed or the document has changed since.
   * @template Value
   * @param {string} control
   * @param {{ result: Promise<Value>, cancel(): void }} task
   */
  async #ask(control, { result, cancel }) {
    const { revision } = this.#lab;
    this.#running = { control, cancel };
    const value = await result.catch(() => undefined);
    this.#running = undefined;
    return this.#lab.revision === revision ? value : undefined;
  }

  /** @param {() => Promise<void>} step */
  #enqueue(step) {
    this.#waiting++;
    this.#queue = this.#queue.then(step).finally(() => {
      if (--this.#waiting === 0) this.#onIdle();
    });
  }
}
