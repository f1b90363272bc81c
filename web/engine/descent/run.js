// The engine's tasks for the Descent view. A frame follows from its arguments alone, so a shared
// link gives the same picture; the run is kept only to get there sooner.

import { MOST_STEPS } from '../../lab/views/descent/settings.js';
import { plotFit, predictOne } from '../fit/scatter.js';
import { attempt } from '../model/facts.js';
import { tableAt } from '../model/rows.js';
import { newRun, scaledColumns } from './landscape.js';

/** @import { Run } from '../../core/descent/run.js' */
/** @import { Work } from '../work/work.js' */
/** @import { Setting } from '../model/rows.js' */

/** @import { Recipe } from '../../lab/views/descent/settings.js' */

/** @typedef {import('../work/work.js').ResultOf<typeof descentFrame>} Frame */
/** @typedef {Frame['trail']} Trail */

// In multiplications, roughly: the work between two chances to cancel, and that of looking ahead.
const SLICE_WORK = 2e6;
const LOOK_AHEAD_WORK = 1e7;
const LOOK_AHEAD_STEPS = 100_000;
const EVERY_STEP_UNTIL = 256;

/**
 * @param {Run} run
 * @param {Recipe} recipe
 */
const workPerStep = ({ terms }, { batchSize = 0 }) => (1 + batchSize) * (30 + terms.length ** 2);

/**
 * Steps in growing strides, each of which leaves the run a place to seek from.
 * @param {Run} run
 * @param {Recipe} recipe
 * @param {number} target
 * @param {boolean} [toTheEnd] it stops once it has converged
 */
function* advance(run, recipe, target, toTheEnd) {
  const longest = SLICE_WORK / workPerStep(run, recipe);
  // Momentum may pass through the minimum at speed, so being there once is not the end.
  for (let rests = 0; run.iteration < target && run.status !== 'diverged' && rests < 2; ) {
    run.step(Math.ceil(Math.min(target - run.iteration, longest, run.iteration / 16 || 1)));
    rests = toTheEnd && run.status === 'converged' ? rests + 1 : 0;
    yield run.iteration / target;
  }
}

/**
 * A run that has been taken to its end, or as far as is quick.
 * @param {Work} work
 * @param {string} name
 * @param {Recipe} recipe
 */
function explored(work, name, recipe) {
  return work.memory.keep(name, [work.modelKey, recipe], function* () {
    const run = yield* newRun(work, recipe);
    const { learningRate, stepsNeeded } = run;
    const quick = Math.min(LOOK_AHEAD_STEPS, Math.ceil(LOOK_AHEAD_WORK / workPerStep(run, recipe)));
    yield* advance(run, recipe, Math.min(quick, stepsNeeded ?? quick), true);
    return { run, learningRate, ahead: run.iteration, history: run.history, outcome: run.status };
  });
}

/**
 * The history, thinned further, in the weights of two terms.
 * @param {import('../../core/descent/run.js').History} history
 * @param {string[]} terms
 * @param {string[]} axes
 */
function trailOf({ iterations, losses, weights }, terms, axes) {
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

/**
 * The rows along each of the Fit view's curves.
 * @param {Work} work
 */
function curveRows(work) {
  return work.memory.keep('descent curves', work.modelKey, function* () {
    const table = yield* work.table();
    const { groups, groupName, xName, levels, typical } = yield* plotFit(work, {
      range: null,
      reach: null,
    });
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
 * All that the view shows of a run at one moment.
 * @param {Work} work
 * @param {{ recipe: Recipe, time?: number, axes: string[], inputs?: Setting[] }} request `time` is
 *   in steps, with a fraction while it glides to the next; without it, the run is shown finished.
 *   `inputs` are to predict for.
 */
export function* descentFrame(work, { recipe, time, axes, inputs }) {
  const model = yield* work.model();
  const table = yield* work.table();
  const curves = yield* curveRows(work);
  // Inputs that the model cannot take must not cost the picture.
  const tried = inputs && (yield* attempt(predictOne(work, inputs)));
  const exact = tried?.value;
  const known = yield* explored(work, 'descent', recipe);
  const { run } = known;
  const moment = time ?? known.ahead;
  const step = Math.floor(moment);
  const furthest = Number(known.history.iterations.at(-1));
  run.seek(Math.min(step, furthest));
  yield* advance(run, recipe, step);
  if (run.iteration > furthest) {
    known.history = run.history;
    if (known.outcome === 'running' && run.status !== 'running')
      Object.assign(known, { outcome: run.status, ahead: run.stepsNeeded ?? run.iteration });
  }

  const { history, outcome } = known;
  const { terms, weights, iteration, loss, gradient, theory, minimum, stepsNeeded } = run;
  const status = run.status === 'converged' && iteration < known.ahead ? 'running' : run.status;
  const next = step < EVERY_STEP_UNTIL && history.weights[step + 1];
  const gliding = next ? weights.map((w, j) => w + (moment - step) * (next[j] - w)) : weights;
  const [place, shown] = [run.at(), run.at(gliding)];
  /** @param {Float64Array} values */
  const onDataScale = (values) =>
    model.response.transformed && model.response.column ? model.backTransform(values) : values;
  /** @param {import('../../core/descent/run.js').Place} at */
  const curvesAt = (at) =>
    curves.map(({ rows }) => onDataScale(at.predict(rows, { strict: false })));
  const trail = trailOf(history, terms, axes);
  const person = exact && tableAt(table, 1, exact.settings);
  const predicted = person && place.predict(person, { strict: false });
  const end = outcome === 'running' ? (stepsNeeded ?? 0) : known.ahead;
  return {
    ...{ recipe, terms, weights, iteration, status, loss, gradient, theory, minimum, stepsNeeded },
    ...{ outcome, trail, gliding },
    refusal: tried?.reason ? { message: tried.reason } : undefined,
    time: next ? moment : iteration,
    glidingLoss: shown.loss,
    /** Where playing ends. */
    last: Math.min(MOST_STEPS, end || Number(history.iterations.at(-1))),
    learningRate: known.learningRate,
    rateNow: run.learningRate,
    batches: Number(recipe.batchSize) < model.metrics.n,
    scales: run.scales,
    distance: place.distance,
    coefficients: place.coefficients,
    exactCoefficients: model.coefficients,
    contours: run.contours(trail.pair[0], trail.pair[1]),
    curves: curvesAt(shown).map((y, i) => ({ y, exact: curves[i].exact, group: curves[i].group })),
    firstCurves: history.weights.slice(0, 2).flatMap((first) => curvesAt(run.at(first))),
    prediction: exact &&
      person &&
      predicted && {
        settings: exact.settings,
        value: predicted[0],
        onDataScale: onDataScale(predicted)[0],
        exact: exact.onDataScale,
        scaled: scaledColumns(run, person),
      },
  };
}

/**
 * A run to compare with.
 * @param {Work} work
 * @param {{ recipe: Recipe, axes: string[] }} request
 */
export function* pinnedDescent(work, { recipe, axes }) {
  const { run, history, learningRate } = yield* explored(work, 'pinned descent', recipe);
  return { recipe, learningRate, trail: trailOf(history, run.terms, axes) };
}
