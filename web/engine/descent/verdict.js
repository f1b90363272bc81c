// What a descent is doing, why, and which settings would do better.
import { newRun } from './run.js';

/** @import { Landscape } from '../../core/descent/landscape.js' */
/** @import { Run } from '../../core/index.js' */
/** @import { TaskSteps, Work } from '../work/work.js' */
/** @import { Course, RunOptions } from './run.js' */

/**
 * @typedef {'safe-rate' | 'raise-rate' | 'adapt-rate' | 'scale' | 'standardise' | 'momentum' | 'all-rows' | 'penalise'} RemedyName
 * @typedef {{ name: RemedyName, options: Partial<RunOptions>, ridge?: number }} Remedy
 * @typedef {'ready' | 'descending' | 'zigzagging' | 'bouncing' | 'diverging' | 'crawling' | 'jittering' | 'endless' | 'near' | 'converged'} State
 * @typedef {'plain' | 'momentum' | 'adam' | 'overshoots' | 'at-limit' | 'above-limit' | 'unbounded' | 'unscaled' | 'timid' | 'range' | 'alike' | 'too-alike' | 'batches' | 'slow' | 'noise' | 'cannot-settle' | 'cycle' | 'flattens' | 'separated' | 'near' | 'converged'} Reason
 * @typedef {{ state: State, reason: Reason, remedies: Remedy[] }} Verdict
 */

const MANY_STEPS = 5000;
const STEPS_TO_COME_NEAR = 2000;
const LARGE_CONDITION_NUMBER = 300;
const NEAR_THE_MINIMUM = 1.001;
// Batches leave noise, so they have done well once they are this near.
const NEAR_FOR_BATCHES = 1.01;
const RECENT_POINTS = 90;

/** @type {(state: State, reason: Reason, ...remedies: Remedy[]) => Verdict} */
const verdict = (state, reason, ...remedies) => ({ state, reason, remedies });

/**
 * A rate suits only the settings that it was chosen for, so every remedy takes the automatic one.
 * @type {(name: RemedyName, options?: Partial<RunOptions>) => Remedy}
 */
const remedy = (name, options) => ({ name, options: { ...options, learningRate: undefined } });

/** @param {Run} run */
const isNarrow = ({ theory }) => theory.conditionNumber > LARGE_CONDITION_NUMBER;

/**
 * Whether the rate is above the largest stable one, by more than the rounding of that limit.
 * @param {Run} run
 */
export const isUnstable = ({ learningRate, maxStableRate }) =>
  learningRate > (maxStableRate ?? Infinity) * (1 + 1e-12);

/**
 * By range, as the lesson does, unless outliers would leave the valley narrow.
 * @param {Work} work
 * @param {RunOptions} options
 */
function* scaleThem(work, { halfLoss }) {
  const narrow = isNarrow(yield* newRun(work, { scaling: 'range', halfLoss }));
  return remedy('scale', { scaling: narrow ? 'standard' : 'range' });
}

/**
 * @param {Run} run
 * @param {Course} course
 * @param {Landscape} landscape
 */
function isSlow({ stepsExpected, batchSize }, { convergedAt, horizon, history }, landscape) {
  /** @param {number} factor */
  const stepWithin = (factor) =>
    history.iterations[history.losses.findIndex((loss) => loss <= factor * landscape.least)];
  if (batchSize && stepWithin(NEAR_FOR_BATCHES) <= MANY_STEPS) return false;
  // A likelihood's last digits always come slowly, and no picture shows them.
  if (landscape.keepsRows && stepWithin(NEAR_THE_MINIMUM) <= STEPS_TO_COME_NEAR) return false;
  // A large model is not looked far ahead, and may yet be quick.
  return (convergedAt ?? Math.max(stepsExpected ?? 0, horizon + 1)) > MANY_STEPS;
}

/**
 * Whether the loss has come to where it only goes up and down.
 * @param {Run} run
 * @param {Course} course
 */
function isInNoise({ loss }, { history }) {
  const recent = history.losses.slice(-RECENT_POINTS);
  return recent.some((value, i) => value > recent[i - 1]) && loss <= Math.max(...recent);
}

/**
 * Whether plain steps on all rows end up going round, well above the minimum. A likelihood can do
 * so at a rate that is stable at the minimum, since it may curve more steeply on the way there.
 * @param {Course} course
 * @param {number} least
 */
function isInCycle({ history, convergedAt }, least) {
  const recent = history.losses.slice(-Math.min(RECENT_POINTS, history.losses.length >> 1));
  const rises = recent.some((value, i) => value > NEAR_THE_MINIMUM * recent[i - 1]);
  return convergedAt === null && rises && Math.min(...recent) > NEAR_THE_MINIMUM * least;
}

/**
 * Why a run needs many steps. Nothing if only the noise of a fixed rate holds it back.
 * @param {Work} work
 * @param {RunOptions} options
 * @param {Run} run
 * @param {Landscape} landscape
 * @returns {TaskSteps<Verdict | undefined>}
 */
function* whySlow(work, options, run, { conditionAtZero = Infinity }) {
  const { scaling, method, learningRate = Infinity } = options;
  const narrow = isNarrow(run);
  if (narrow && scaling === 'none')
    return verdict('crawling', 'unscaled', yield* scaleThem(work, options));
  const automatic = yield* newRun(work, { ...options, learningRate: undefined });
  const hasLimit = run.maxStableRate !== null;
  if (learningRate < automatic.learningRate / (hasLimit && !narrow ? 1 : 10))
    return verdict('crawling', 'timid', remedy('raise-rate'));
  if (narrow && scaling === 'range')
    return verdict('crawling', 'range', remedy('standardise', { scaling: 'standard' }));
  if (!narrow && options.learningRate) return undefined;
  if (run.batchSize)
    return verdict('crawling', 'batches', remedy('all-rows', { batchSize: undefined }));
  // The columns are not to blame, but the few rows that still curve the loss near its minimum.
  if (conditionAtZero <= LARGE_CONDITION_NUMBER) {
    const remedies = method === 'momentum' ? [] : [remedy('momentum', { method: 'momentum' })];
    return verdict('crawling', 'flattens', ...remedies);
  }
  if (method === 'momentum') return verdict('crawling', 'too-alike');
  return verdict('crawling', narrow ? 'alike' : 'slow', remedy('momentum', { method: 'momentum' }));
}

/**
 * @param {Work} work
 * @param {RunOptions} options
 * @param {{ run: Run, course: Course, landscape: Landscape }} shown The run is at the step shown.
 * @returns {TaskSteps<Verdict>}
 */
export function* judge(work, options, { run, course, landscape }) {
  const { iteration, loss, learningRate, minimum, theory, maxStableRate: limit } = run;
  const { convergedAt, diverges } = course;
  if (run.status === 'converged' && iteration >= (convergedAt ?? Infinity))
    return verdict('converged', 'converged');
  const { keepsRows, least } = landscape;
  const steady = options.method === 'plain' && !run.batchSize;
  const cycles = keepsRows && minimum && steady && isInCycle(course, least);
  if (diverges || isUnstable(run) || cycles) {
    const scale = options.scaling === 'none' ? [yield* scaleThem(work, options)] : [];
    const bounce = isUnstable(run) ? 'cannot-settle' : 'cycle';
    if (keepsRows && !diverges) return verdict('bouncing', bounce, remedy('safe-rate'), ...scale);
    const reason = isUnstable(run) ? 'above-limit' : 'unbounded';
    return verdict('diverging', reason, remedy('safe-rate'), ...scale);
  }
  if (!minimum)
    return verdict('endless', 'separated', {
      ...remedy('penalise'),
      ridge: landscape.separation?.ridge,
    });
  const slow = isSlow(run, course, landscape);
  const atLimit = limit && learningRate > 0.99 * limit && learningRate > 1.0001 * theory.bestRate;
  if (slow && atLimit && (learningRate > 0.9999 * limit || !isNarrow(run)))
    return verdict('bouncing', 'at-limit', remedy('safe-rate'));

  const near = loss < NEAR_THE_MINIMUM * minimum.loss;
  const crawling = slow && !near && (yield* whySlow(work, options, run, landscape));
  if (crawling) return crawling;
  // At a fixed rate batches never settle, and Adam is thrown out of the minimum again.
  const onItsWay = !run.batchSize && iteration < (convergedAt ?? 0);
  const noisy = !limit && options.learningRate && !onItsWay;
  if (noisy && ((slow && !near) || (iteration > 0 && isInNoise(run, course))))
    return verdict('jittering', 'noise', remedy('adapt-rate'));
  if (near) return verdict('near', 'near');
  if (limit && options.method === 'plain' && learningRate > 0.5001 * limit)
    return verdict('zigzagging', 'overshoots');
  return verdict(iteration ? 'descending' : 'ready', options.method);
}
