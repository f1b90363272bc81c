// The engine's tasks for the Descent view.
import { kindFor, kindOf } from '../../core/stepwise.js';
import { evenly } from '../drawing/evenly.js';
import { plotFit } from '../fit/curve.js';
import { predictOne } from '../fit/predict.js';
import { tableAt } from '../model/rows.js';
import { MOST_STEPS } from './limits.js';
import { EVERY_STEP_UNTIL, goTo, lookAhead, trailOf } from './run.js';
import { scaledColumns } from './scaled-columns.js';
import { isUnstable, judge } from './verdict.js';

/** @import { Model, Run } from '../../core/index.js' */
/** @import { Setting } from '../model/rows.js' */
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
 * @param {Model} model
 * @param {Float64Array} predictions
 */
const onDataScale = (model, predictions) =>
  model.response.transformed && model.response.column
    ? model.backTransform(predictions)
    : predictions;

/**
 * The rows along each of the Fit view's curves.
 * @param {Work} work
 */
function curveRows(work) {
  return work.memory.keep('descent curves', work.modelKey, function* () {
    const table = yield* work.table();
    const { groups, groupName, xName, levels, typical } = yield* plotFit(work, {});
    return groups.flatMap(({ level, curve }, group) => {
      if (!curve) return [];
      /** @type {Setting[]} */
      const settings = [...typical];
      if (groupName && level !== null) settings.push({ name: groupName, value: level });
      if (xName && xName !== groupName && !levels) settings.push({ name: xName, value: curve.x });
      return [{ group, exact: curve, rows: tableAt(table, curve.x.length, settings) }];
    });
  });
}

/**
 * The curves of some weights, and how far they stray from the exact fit's.
 * @param {Work} work
 * @param {ReturnType<Run['at']>} place
 */
function* curvesAt(work, place) {
  const model = yield* work.model();
  return (yield* curveRows(work)).map(({ rows, exact, group }) => {
    const y = onDataScale(model, place.predict(rows, { strict: false }));
    const gap = Math.max(...y.map((value, i) => Math.abs(value - exact.y[i]) || 0));
    return { y, gap, exact, group };
  });
}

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
  const predicted = run.at().predict(row, { strict: false });
  const [shown] = onDataScale(yield* work.model(), predicted);
  return {
    ...exact,
    answer: { ...exact.answer, value: predicted[0], onDataScale: shown, intervals: undefined },
    working: { exact: exact.answer.onDataScale, scaled: scaledColumns(run, row) },
  };
}

/**
 * The loss along a lone weight, on both sides of the minimum and beyond the start.
 * @param {Run} run
 * @param {number} start
 */
function sectionOf(run, start) {
  const [best] = run.minimum.weights;
  const half = 1.4 * Math.abs(start - best) || 1;
  const x = evenly(best - half, best + half, SECTION_POINTS);
  return { x, y: x.map((weight) => run.at([weight]).loss) };
}

/**
 * All that the view shows of a run at one moment.
 * @param {Work} work
 * @param {FrameRequest} request
 */
function* frameOf(work, { options, axes, time, epochs, inputs, next }) {
  const model = yield* work.model();
  const known = yield* lookAhead(work, 'descent', options);
  const { run, firstRate } = known;
  const { stepsPerEpoch } = run;
  const atEpoch = epochs === undefined ? undefined : Math.min(epochs * stepsPerEpoch, MOST_STEPS);
  const moment = time ?? atEpoch ?? known.course.horizon;
  const course = yield* goTo(known, Math.floor(moment));
  const { terms, weights, iteration, loss, gradient, learningRate, minimum, theory, scales } = run;
  const { maxStableRate, decays, batchSize } = run;
  const { history, horizon, diverges } = course;

  const ahead = moment < EVERY_STEP_UNTIL && history.weights[iteration + 1];
  const gliding = ahead ? weights.map((w, j) => w + (moment % 1) * (ahead[j] - w)) : weights;
  const [place, shown] = [run.at(), run.at(gliding)];
  const trail = trailOf(course, terms, axes);
  const [start, second = start] = history.weights;
  const outset = yield* work.memory.keep('outset', [work.modelKey, options], function* () {
    return {
      curves: [
        ...(yield* curvesAt(work, run.at(start))),
        ...(yield* curvesAt(work, run.at(second))),
      ],
      section: terms.length === 1 ? sectionOf(run, start[0]) : undefined,
    };
  });
  const stepsNeeded = course.convergedAt ?? run.stepsNeeded;
  return {
    ...{ options, terms, weights, iteration, loss, gradient, minimum, theory, scales, trail },
    ...{ firstRate, learningRate, maxStableRate, decays, batchSize, horizon, gliding, outset },
    stepsPerEpoch,
    ridge: work.inputs.fitOptions.ridge ?? 0,
    lossName: kindOf(model).loss,
    /** Null if all that is known is that it needs more than `horizon`. */
    stepsNeeded: diverges || isUnstable(run) ? Infinity : stepsNeeded,
    /** The step at which it converges or is given up, if that is known. */
    end: diverges ? horizon : stepsNeeded,
    verdict: yield* judge(work, options, run, course),
    time: ahead ? moment : iteration,
    glidingLoss: shown.loss,
    distance: place.distance,
    coefficients: place.coefficients,
    exactCoefficients: model.coefficients,
    contours: run.contours(trail.pair[0], trail.pair[1]),
    curves: yield* curvesAt(work, shown),
    // Inputs that the model cannot take must not cost the picture.
    prediction: inputs && (yield* predictionOf(work, run, inputs)),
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
  const { can, name: kind } = kindFor(fitOptions);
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
