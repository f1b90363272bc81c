import {
  assumeWeights,
  descentContours,
  descentPlace,
  startDescentModel,
  stepDescent,
} from '../../glue/descent.js';
import { noteOf } from '../../glue/errors.js';
import { complete } from '../../glue/steps.js';
import { numberOption, numbersOption, wholeOption } from '../base/options.js';
import { kindOf } from '../kinds/index.js';
import { askModel } from '../model/jobs.js';
import { Model } from '../model/model.js';
import { runOnOwnRows } from '../model/own-rows.js';
import { predictSteps } from '../model/predict.js';
import { describe } from '../model/record.js';

/** @import { Beginning, Snapshot } from '../../glue/descent.js' */
/** @import { Cell, Data, Note } from '../base/types.js' */
/** @import { Batches } from './batches.js' */
/** @import { Landscape } from './landscape.js' */

/** @typedef {{ iterations: number[], losses: number[], weights: number[][] }} History */

/**
 * @typedef {object} Place
 * @property {number} loss
 * @property {number[]} gradient
 * @property {number | null} distance From the nearest exact fit, in the scaled space.
 * @property {(number | null)[]} coefficients In the data's own units.
 * @property {(data: Data | Readonly<Record<string, Cell | ArrayLike<Cell>>>, options?: { strict?: boolean, scale?: 'link' | 'response' }) => Float64Array} predict
 */

// A run keeps its state whenever it has gone this much further, so `seek` has little to repeat.
const CHECKPOINT_GROWTH = 1.02;

/**
 * The largest rate of three digits that is below a limit, and so can be typed safely.
 * @param {number} limit
 */
function rateBelow(limit) {
  const [digits, exponent] = (limit * (1 - 1e-9)).toExponential(12).split('e');
  return Number(`${digits.slice(0, 4)}e${exponent}`);
}

/** A gradient descent under way. Weights, loss and gradient are those of the scaled columns. */
export class Run {
  #landscape;
  #batches;
  #terms;
  /** The loss without any rows. */
  #head;
  /** @type {number | null} */
  #convergedAt;
  /** @type {Snapshot} The public fields are copies of this, which the caller may change. */
  #now;
  /** @type {History} */
  #kept;
  /** @type {Snapshot[]} The core's reports, in order of iteration. */
  #checkpoints;

  /**
   * @param {Landscape} landscape
   * @param {Beginning} first
   * @param {Batches | null} batches
   */
  constructor(landscape, first, batches) {
    this.#landscape = landscape;
    this.#head = landscape.loss.subarray(0, landscape.headLength);
    this.#batches = batches;
    this.#convergedAt = first.convergedAt;
    this.#now = first;
    this.#checkpoints = [first];
    this.#kept = { iterations: [0], losses: [first.loss], weights: [[...first.weights]] };
    const { terms, metrics } = landscape.exact.description;
    this.#terms = terms;
    this.terms = [...terms];
    this.theory = { ...landscape.theory };
    /** Each column is (x − centre) / spread. Both are null for a power of a scaled variable. */
    this.scales = landscape.scales.map((scale) => ({ ...scale }));
    /**
     * Where the run is heading. Null on separated data, where the loss falls without end.
     * @type {{ weights: number[], loss: number } | null}
     */
    this.minimum = landscape.separation
      ? null
      : { weights: [...first.minimum], loss: landscape.least };
    /**
     * From the start to convergence; null if it diverges, for Adam and batches, and for a likelihood.
     * @type {number | null}
     */
    this.stepsNeeded = landscape.keepsRows ? null : first.stepsExpected;
    /** The same, or for a likelihood what its curvature at the minimum suggests. */
    this.stepsExpected = first.stepsExpected;
    /** The rate above which this method cannot settle; null for Adam, batches and separated data. */
    this.maxStableRate = first.maxStableRate;
    /** Whether the rate falls with every step, as the default does with batches. */
    this.decays = first.decays;
    /** Null if each step uses all rows. */
    this.batchSize = batches?.size ?? null;
    /** The steps that use every row once. */
    this.stepsPerEpoch = Math.ceil(metrics.n / (this.batchSize ?? metrics.n));
    /** @type {number} */
    this.iteration = first.iteration;
    /** @type {number[]} */
    this.weights = [...first.weights];
    /** @type {number} */
    this.loss = first.loss;
    /**
     * Of all rows, also when steps are taken on batches.
     * @type {number[]}
     */
    this.gradient = [...first.gradient];
    /**
     * That of the next step.
     * @type {number}
     */
    this.learningRate = first.learningRate;
    /** @type {'running' | 'converged' | 'diverged'} */
    this.status = first.status;
  }

  /** How many times it has been through the rows, with a fraction within an epoch. */
  get epoch() {
    return this.#now.iteration / this.stepsPerEpoch;
  }

  /** The first iteration at which it had converged; null until it has been that far. */
  get convergedAt() {
    return this.#convergedAt;
  }

  /**
   * Takes that many steps, fewer only if it diverges.
   * @param {number} [count]
   */
  step(count = 1) {
    if (wholeOption('count', count, 0) === 0) return this;
    const { loss } = this.#landscape;
    const { history, ...now } = this.#batches
      ? this.#batches.step(loss, this.#now.state, count)
      : stepDescent(loss, this.#now.state, count);
    this.#adopt(now);
    this.#convergedAt ??= now.convergedAt;
    if (now.iteration > CHECKPOINT_GROWTH * Number(this.#checkpoints.at(-1)?.iteration))
      this.#checkpoints.push(now);
    const furthest = Number(this.#kept.iterations.at(-1));
    for (let at = 0, size = this.#terms.length; at < history.length; at += 2 + size) {
      if (history[at] <= furthest) continue;
      this.#kept.iterations.push(history[at]);
      this.#kept.losses.push(history[at + 1]);
      const point = [];
      for (let j = 0; j < size; j++) point.push(history[at + 2 + j]);
      this.#kept.weights.push(point);
    }
    return this;
  }

  /** @param {Snapshot} snapshot */
  #adopt(snapshot) {
    const { iteration, weights, loss, gradient, learningRate, status } = snapshot;
    Object.assign(this, { iteration, loss, learningRate, status });
    this.weights = [...weights];
    this.gradient = [...gradient];
    this.#now = snapshot;
  }

  /**
   * Goes forwards or back to an iteration, with the bits of a new run that took so many steps.
   * @param {number} iteration
   */
  seek(iteration) {
    wholeOption('iteration', iteration, 0);
    // Where a step would overflow, a run diverges without moving; it had not on arriving there.
    const isUsable = (/** @type {Snapshot | Run} */ kept) =>
      kept.iteration + Number(kept.status === 'diverged') <= iteration;
    const nearest = this.#checkpoints.findLast(isUsable) ?? this.#checkpoints[0];
    if (!isUsable(this.#now) || nearest.iteration > this.#now.iteration) this.#adopt(nearest);
    return this.step(iteration - this.#now.iteration);
  }

  /**
   * Every step up to 256, then 128 of each doubling, and the latest.
   * @returns {History}
   */
  get history() {
    const { iterations, losses, weights } = this.#kept;
    const end = iterations.findLastIndex((iteration) => iteration < this.#now.iteration) + 1;
    return {
      iterations: [...iterations.slice(0, end), this.#now.iteration],
      losses: [...losses.slice(0, end), this.#now.loss],
      weights: [...weights.slice(0, end).map((point) => [...point]), [...this.#now.weights]],
    };
  }

  /**
   * Why it is not at the minimum, if it is not.
   * @returns {Note[]}
   */
  get notes() {
    if (this.#now.status === 'converged') return [];
    const steps = this.#now.iteration;
    const { separation } = this.#landscape;
    const unfinished = separation
      ? noteOf('separation.descent', { steps, terms: separation.terms })
      : noteOf('not-converged.descent', { steps });
    const rate = Number(this.#now.learningRate.toPrecision(6));
    const { maxStableRate } = this;
    const limit =
      maxStableRate && this.#now.learningRate > maxStableRate && rateBelow(maxStableRate);
    if (this.#now.status === 'running') {
      const bounces = limit && this.#landscape.keepsRows;
      return [bounces ? noteOf('not-converged.bouncing', { rate, limit }) : unfinished];
    }
    const diverged = limit
      ? noteOf('diverged.limit', { steps, rate, limit })
      : noteOf('diverged.rate', { steps, rate });
    return [diverged, unfinished];
  }

  /**
   * What any weights mean, without reading the data again.
   * @param {ArrayLike<number>} [weights] The current ones by default.
   * @returns {Place}
   */
  at(weights = this.#now.weights) {
    const numbers = numbersOption('weights', weights, this.#terms);
    return { ...descentPlace(this.#landscape.loss, numbers), ...this.modelAt(numbers) };
  }

  /**
   * The part of `at` that does not measure the loss, and so is quick on any data.
   * @param {ArrayLike<number>} [weights]
   * @returns {Pick<Place, 'coefficients' | 'predict'>}
   */
  modelAt(weights = this.#now.weights) {
    const { exact } = this.#landscape;
    const numbers = numbersOption('weights', weights, this.#terms);
    /** @type {Place['predict']} */
    const predict = (data, options) =>
      complete(
        predictSteps(exact, /** @type {Data} */ (data), options, (job) =>
          assumeWeights(job, this.#head, numbers),
        ),
      );
    return { ...askModel(exact, (job) => assumeWeights(job, this.#head, numbers)), predict };
  }

  /**
   * The loss's contours in two weights, with the others at the minimum. They are ellipses (for
   * a likelihood, only near the minimum): moving a
   * distance t from the minimum at `angle` raises the loss by along·t², and at right angles to that
   * by across·t².
   * @param {number} first
   * @param {number} second
   * @returns {{ angle: number, along: number, across: number }}
   */
  contours(first, second) {
    const indices = [first, second].map((index) =>
      numberOption(
        'index',
        index,
        { id: 'expected.index', values: { count: this.#terms.length } },
        (j) => j in this.#terms,
      ),
    );
    return descentContours(this.#head, indices[0], indices[1]);
  }

  /** The current weights as a model, in the data's own units. Reads the rows again. */
  model() {
    const { exact, ridge, keepsRows } = this.#landscape;
    const { report } = complete(
      runOnOwnRows(exact, (job, rowCount, weighting) => {
        assumeWeights(job, this.#head, this.#now.weights);
        return startDescentModel(job, rowCount, weighting);
      }),
    );
    const converged = this.#now.status === 'converged';
    return new Model({
      ...exact,
      method: ridge
        ? exact.method
        : { kind: 'descent', ...(keepsRows && { family: kindOf(exact).family }), converged },
      state: report.state,
      factor: converged ? exact.factor : new Float64Array(),
      description: describe(report, exact.columns),
      notes: [...this.notes, ...exact.notes],
    });
  }
}
