// Runs of gradient descent on the lab's model. What is known of a run at a step never depends on
// where it has been before, so a link gives the same picture; it is kept only to get there sooner.
import { landscapeSteps, startRun } from '../../core/stepwise.js';

/** @import { DescentOptions } from '../../core/descent/descend.js' */
/** @import { Landscape } from '../../core/descent/landscape.js' */
/** @import { Run } from '../../core/index.js' */
/** @import { ResultOf, Work } from '../work/work.js' */

/**
 * What decides a run.
 * @typedef {DescentOptions & Required<Pick<DescentOptions, 'scaling' | 'method' | 'seed'>>
 *   & { start: 'zeros' | 'random' | number[] }} RunOptions
 */

/** @typedef {ReturnType<typeof courseOf>} Course */
/** @typedef {ReturnType<typeof trailOf>} Trail */

// In multiplications, roughly: the work between two chances to cancel, and that of looking ahead.
const SLICE_WORK = 2e6;
const LOOK_AHEAD_WORK = 1e7;
const LOOK_AHEAD_STEPS = 100_000;
// Only taking its steps tells how a likelihood's run goes, so it is given more work for its first.
const FIRST_STEPS = 6000;
const FIRST_STEPS_WORK = 1e8;
/** A run's history has every step up to this one. */
export const EVERY_STEP_UNTIL = 256;

/**
 * The work of a run's first steps. A likelihood is measured on all its rows at each step or, with
 * batches, at each that the history keeps.
 * @param {Landscape} landscape
 * @param {Run} run
 * @param {number} steps
 */
function workOf({ keepsRows, exact }, { terms, batchSize }, steps) {
  const stepping = steps * (1 + (batchSize ?? 0)) * (30 + terms.length ** 2);
  if (!keepsRows) return stepping;
  const kept = EVERY_STEP_UNTIL * (1 + Math.log2(1 + steps / EVERY_STEP_UNTIL) / 2);
  const measuring = (exact.description.metrics.n * (terms.length + 8)) / 4;
  return stepping + measuring * (batchSize ? Math.min(steps, kept) : steps);
}

/**
 * The most steps, up to `most`, that take no more work than this, and one that takes more.
 * @param {(steps: number) => number} workFor
 * @param {number} budget
 * @param {number} most
 */
function stepsWithin(workFor, budget, most) {
  let [tooFew, enough] = [0, most];
  while (enough - tooFew > 1) {
    const middle = Math.floor((tooFew + enough) / 2);
    if (workFor(middle) < budget) tooFew = middle;
    else enough = middle;
  }
  return enough;
}

/**
 * @param {Work} work
 * @param {Partial<RunOptions>} options
 */
export function landscapeOf(work, { scaling, halfLoss = false }) {
  return work.memory.keep(`landscape ${scaling}`, [work.modelKey, halfLoss], function* () {
    const { formula, fitOptions } = work.inputs;
    const { family, can } = yield* work.kind();
    return yield* landscapeSteps(yield* work.table(), formula, {
      ...{ scaling, family, ridge: fitOptions.ridge },
      halfLoss: halfLoss && can.normalEquations,
      weights: yield* work.trainingRows(),
    });
  });
}

/**
 * @param {Work} work
 * @param {Partial<RunOptions>} options
 */
export function* newRun(work, { start, ...options }) {
  const landscape = yield* landscapeOf(work, options);
  // A start that was chosen for another formula does not apply.
  const stale = Array.isArray(start) && start.length !== landscape.scales.length;
  return startRun(landscape, { ...options, start: stale ? 'zeros' : start });
}

/**
 * Steps in growing strides, each of which leaves the run a place to seek from.
 * @param {{ run: Run, landscape: Landscape }} known
 * @param {number} target
 * @param {() => boolean} [isDone]
 */
function* advance({ run, landscape }, target, isDone = () => false) {
  // A call copies any rows that the loss keeps, which is worth it only for a few steps.
  const slice = Math.max(SLICE_WORK, 3 * workOf(landscape, run, 1));
  while (run.iteration < target && run.status !== 'diverged' && !isDone()) {
    const { iteration } = run;
    const done = workOf(landscape, run, iteration);
    const most = Math.ceil(Math.min(target - iteration, iteration / 16 || 1));
    const workFor = (/** @type {number} */ more) => workOf(landscape, run, iteration + more) - done;
    run.step(stepsWithin(workFor, slice, most));
    yield run.iteration / target;
  }
}

/**
 * How a run has gone up to its present step, the `horizon`.
 * @param {Run} run
 */
function courseOf({ iteration, history, status, convergedAt }) {
  return {
    history,
    horizon: iteration,
    diverges: status === 'diverged',
    convergedAt: convergedAt !== null && convergedAt <= iteration ? convergedAt : null,
  };
}

/**
 * A run that has been followed to its end, or as far as is quick.
 * @param {Work} work
 * @param {string} name to keep it under
 * @param {RunOptions} options
 * @param {number} [patience] it looks so many times as far
 */
export function lookAhead(work, name, options, patience = 1) {
  return work.memory.keep(name, [work.modelKey, options], function* () {
    const run = yield* newRun(work, options);
    const firstRate = run.learningRate;
    const landscape = yield* landscapeOf(work, options);
    const workFor = (/** @type {number} */ steps) => workOf(landscape, run, steps);
    const quick = stepsWithin(workFor, LOOK_AHEAD_WORK, LOOK_AHEAD_STEPS);
    const least = landscape.keepsRows ? stepsWithin(workFor, FIRST_STEPS_WORK, FIRST_STEPS) : 0;
    yield* advance(
      { run, landscape },
      Math.max(patience * quick, least),
      () => run.convergedAt !== null,
    );
    const furthest = run.iteration;
    if (run.convergedAt !== null) run.seek(run.convergedAt);
    return { run, landscape, firstRate, furthest, course: courseOf(run) };
  });
}

/**
 * Takes the run to a step, and gives its course that far or as far as it was looked ahead.
 * @param {ResultOf<typeof lookAhead>} known
 * @param {number} step
 */
export function* goTo(known, step) {
  const { run, course } = known;
  run.seek(Math.min(step, known.furthest));
  yield* advance(known, step);
  known.furthest = Math.max(known.furthest, run.iteration);
  return step > course.horizon ? courseOf(run) : course;
}

/**
 * The history, thinned further, in the weights of two terms.
 * @param {Course} course
 * @param {string[]} terms
 * @param {string[]} axes
 */
export function trailOf({ history: { iterations, losses, weights } }, terms, axes) {
  const [first, second] = axes.map((term) => terms.indexOf(term));
  const pair =
    first >= 0 && second >= 0 && first !== second
      ? [first, second]
      : [0, Math.min(1, terms.length - 1)];
  // An odd stride keeps both sides of a zigzag.
  const kept = [...iterations.keys()].filter(
    (i) => i < EVERY_STEP_UNTIL || i % 3 === 0 || i === iterations.length - 1,
  );
  return {
    pair,
    steps: kept.map((i) => iterations[i]),
    losses: kept.map((i) => losses[i]),
    x: kept.map((i) => weights[i][pair[0]]),
    y: kept.map((i) => weights[i][pair[1]]),
  };
}
