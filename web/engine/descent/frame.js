// The engine's tasks for the Descent view.
import { kindOf } from '../../core/stepwise.js';
import { evenly } from '../drawing/evenly.js';
import { predictOne } from '../fit/predict.js';
import { tableAt } from '../model/rows.js';
import { curvesAt, fittable, onDataScale, surfaceAt } from './backdrop.js';
import { MOST_STEPS } from './limits.js';
import { centreOf, ringsOf } from './rings.js';
import { EVERY_STEP_UNTIL, goTo, lookAhead, trailOf } from './run.js';
import { scaledColumns } from './scaled-columns.js';
import { isUnstable, judge } from './verdict.js';

/** @import { Run } from '../../core/index.js' */
/** @import { ResultOf, Work } from '../work/work.js' */
/** @import { RunOptions } from './run.js' */

/** @typedef {ResultOf<typeof frameOf>} Frame */
/** @typedef {ResultOf<typeof pinnedDescent>} Pinned */

/**
 * @typedef {object} FrameRequest
 * @property {RunOptions} options
 * @property {string[]} axes The two terms whose contours are drawn.
 * @property {number} [time] In steps, with a fraction while it glides to the next. Without it, the
 *   run is shown finished.
 * @property {number} [epochs] In place of `time`.
 * @property {unknown[]} [inputs] To predict for.
 * @property {boolean} [next] Gives the weights after the next step too.
 */

// A pinned run is computed once, and not at each move of a slider, so it can be followed further.
const PINNED_PATIENCE = 20;
const SECTION_POINTS = 61;

/**
 * What the run's weights predict, beside the exact fit.
 * @param {Work} work
 * @param {Run} run
 * @param {unknown[]} inputs
 */
function* predictionOf(work, run, inputs) {
  const exact = yield* predictOne(work, { inputs });
  if (!exact.answer) return { ...exact, working: undefined };
  const row = tableAt(yield* work.table(), 1, exact.inputs);
  const predicted = run.modelAt().predict(row, { strict: false });
  const [shown] = onDataScale(yield* work.model(), predicted);
  return {
    ...exact,
    answer: { ...exact.answer, value: predicted[0], onDataScale: shown, intervals: undefined },
    working: { exact: run.minimum && exact.answer.onDataScale, scaled: scaledColumns(run, row) },
  };
}

/**
 * The loss along a lone weight, on both sides of the minimum and beyond the start.
 * @param {Run} run
 * @param {number} start
 * @param {number} best
 */
function* sectionOf(run, start, best) {
  const half = 1.4 * Math.abs(start - best) || 1;
  const x = evenly(best - half, best + half, SECTION_POINTS);
  const y = new Float64Array(SECTION_POINTS);
  for (const [i, weight] of x.entries()) {
    y[i] = run.at([weight]).loss;
    yield i / SECTION_POINTS;
  }
  return { x, y };
}

/**
 * All that the view shows of a run at one moment.
 * @param {Work} work
 * @param {FrameRequest} request
 */
function* frameOf(work, { options, axes, time, epochs, inputs, next }) {
  const known = yield* lookAhead(work, 'descent', options);
  const fitted = yield* fittable(work, options);
  const model = yield* fitted.model();
  const { run, firstRate, landscape } = known;
  const centre = centreOf(known);
  const { stepsPerEpoch } = run;
  const atEpoch = epochs === undefined ? undefined : Math.min(epochs * stepsPerEpoch, MOST_STEPS);
  const moment = time ?? atEpoch ?? known.course.horizon;
  const course = yield* goTo(known, Math.floor(moment));
  const { terms, weights, iteration, loss, gradient, learningRate, minimum, theory, scales } = run;
  const { maxStableRate, decays, batchSize } = run;
  const { history, horizon, diverges } = course;

  const ahead = moment < EVERY_STEP_UNTIL && history.weights[iteration + 1];
  const gliding = ahead ? weights.map((w, j) => w + (moment % 1) * (ahead[j] - w)) : weights;
  const place = run.at();
  const shown = ahead && moment % 1 ? run.at(gliding) : place;
  const trail = trailOf(course, terms, axes);
  const [start, second = start] = history.weights;
  const outset = yield* work.memory.keep('outset', [work.modelKey, options], function* () {
    return {
      curves: [
        ...(yield* curvesAt(fitted, run.modelAt(start))),
        ...(yield* curvesAt(fitted, run.modelAt(second))),
      ],
      section: terms.length === 1 ? yield* sectionOf(run, start[0], centre.weights[0]) : undefined,
    };
  });
  const stepsNeeded = course.convergedAt ?? run.stepsNeeded;
  return {
    ...{ options, terms, weights, iteration, loss, gradient, minimum, theory, scales, trail },
    ...{ firstRate, learningRate, maxStableRate, decays, batchSize, horizon, gliding, outset },
    stepsPerEpoch,
    ridge: work.inputs.fitOptions.ridge ?? 0,
    kind: kindOf(model),
    predictors: model.predictors,
    response: model.response,
    centre: centre.weights,
    separatedBy: landscape.separation?.terms,
    rings: yield* ringsOf(work, options, known, trail.pair),
    /** Where `stepsNeeded` is not known, what the curvature at the minimum suggests. */
    stepsExpected: Number(run.stepsExpected) > horizon ? run.stepsExpected : null,
    /** Null if all that is known is that it needs more than `horizon`. */
    stepsNeeded: diverges || isUnstable(run) || !minimum ? Infinity : stepsNeeded,
    /** The step at which it converges or is given up, if that is known. */
    end: diverges ? horizon : stepsNeeded,
    verdict: yield* judge(work, options, { run, course, landscape }),
    time: ahead ? moment : iteration,
    glidingLoss: shown.loss,
    distance: place.distance,
    coefficients: place.coefficients,
    exactCoefficients: minimum && model.coefficients,
    contours: run.contours(trail.pair[0], trail.pair[1]),
    curves: yield* curvesAt(fitted, shown),
    surface: yield* surfaceAt(fitted, shown),
    // Inputs that the model cannot take must not cost the picture.
    prediction: inputs && (yield* predictionOf(fitted, run, inputs)),
    nextWeights: next ? run.step().weights : undefined,
  };
}

/**
 * A frame, or what keeps the lab's model from being descended on.
 * @param {Work} work
 * @param {FrameRequest} request
 * @returns {import('../work/work.js').TaskSteps<{ frame?: Frame, obstacle?: { cause: 'kind' | 'penalty' | 'sigma', kind: string } }>}
 */
export function* descentFrame(work, request) {
  const { fitOptions } = work.inputs;
  const { can, name: kind } = yield* work.kind();
  if (!can.descent) return { obstacle: { cause: 'kind', kind } };
  if (fitOptions.lasso) return { obstacle: { cause: 'penalty', kind } };
  if (fitOptions.sigma) return { obstacle: { cause: 'sigma', kind } };
  return { frame: yield* frameOf(work, request) };
}

/**
 * A run to compare with.
 * @param {Work} work
 * @param {{ options: RunOptions, axes: string[], steps: number }} request it goes at least so many steps
 */
export function* pinnedDescent(work, { options, axes, steps }) {
  const known = yield* lookAhead(work, 'pinned descent', options, PINNED_PATIENCE);
  const { run, firstRate } = known;
  const course = known.course.convergedAt === null ? yield* goTo(known, steps) : known.course;
  const { decays, batchSize, terms } = run;
  return { options, firstRate, decays, batchSize, trail: trailOf(course, terms, axes) };
}
