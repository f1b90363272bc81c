// Runs of gradient descent on the lab's model. What is known of a run at a step never depends on
// where it has been before, so a link gives the same picture; it is kept only to get there sooner.
import { landscapeSteps, startRun } from '../../core/stepwise.js';

/** @import { DescentOptions } from '../../core/descent/descend.js' */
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
/** A run's history has every step up to this one. */
export const EVERY_STEP_UNTIL = 256;

/** @param {Run} run */
const workPerStep = ({ terms, batchSize }) => (1 + (batchSize ?? 0)) * (30 + terms.length ** 2);

/**
 * @param {Work} work
 * @param {Partial<RunOptions>} options
 */
export function landscapeOf(work, { scaling, halfLoss = false }) {
  return work.memory.keep(`landscape ${scaling}`, [work.modelKey, halfLoss], function* () {
    const { formula, fitOptions } = work.inputs;
    const weights = yield* work.trainingRows();
    const options = { scaling, halfLoss, weights, ridge: fitOptions.ridge };
    return yield* landscapeSteps(yield* work.table(), formula, options);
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
 * @param {Run} run
 * @param {number} target
 * @param {() => boolean} [isDone]
 */
function* advance(run, target, isDone = () => false) {
  const longest = SLICE_WORK / workPerStep(run);
  while (run.iteration < target && run.status !== 'diverged' && !isDone()) {
    run.step(Math.ceil(Math.min(target - run.iteration, longest, run.iteration / 16 || 1)));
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
    const quick = Math.min(LOOK_AHEAD_STEPS, Math.ceil(LOOK_AHEAD_WORK / workPerStep(run)));
    yield* advance(run, patience * quick, () => run.convergedAt !== null);
    const furthest = run.iteration;
    if (run.convergedAt !== null) run.seek(run.convergedAt);
    return { run, firstRate, furthest, course: courseOf(run) };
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
  yield* advance(run, step);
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
