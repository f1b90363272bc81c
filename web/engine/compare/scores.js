// The engine's task for the Compare view.
import {
  bestIndex,
  compareSteps,
  fitSteps,
  penaltyPathSteps,
  scoreSteps,
  structureOf,
} from '../../core/stepwise.js';
import { columnNamed } from '../model/rows.js';
import { shapeOf } from '../model/shape.js';
import { byDegree, byPredictor } from './candidates.js';
import { overlay } from './overlay.js';

/** @import { CandidateOptions } from '../../core/choose/compare.js' */
/** @import { Model } from '../../core/model/model.js' */
/** @import { Note, Table, Weights } from '../../core/base/types.js' */
/** @import { TaskSteps, Work } from '../work/work.js' */

/** @typedef {import('../work/work.js').ResultOf<typeof compareModels>} Comparison */
/** @typedef {'degree' | 'predictors' | 'ridge' | 'lasso'} By */
/** @typedef {{ formula: string } & CandidateOptions} Candidate */

/**
 * @typedef {object} Scored
 * @property {string} label
 * @property {Candidate} candidate
 * @property {number} [at] Its place on the chart of errors: a degree, a λ or an index.
 * @property {number} mse Cross-validated; NaN if that failed.
 * @property {number} trainingMse
 * @property {(number | null)[]} [standardized]
 */

/**
 * What all candidates share.
 * @typedef {object} Contest
 * @property {Table} table
 * @property {Candidate} own
 * @property {{ folds: number, seed: number, weights: Weights | undefined }} plan
 * @property {<Value>(name: string, key: unknown, compute: () => TaskSteps<Value>) => TaskSteps<Value>} keep
 *   Keeps a result while the rows stay the same, so that it outlasts a choice among the candidates.
 */

// A miss below this share of the response's size is the rounding of its values.
const ROUNDING = 1e-14;

/**
 * @param {Contest} contest
 * @param {string} name to keep the scores under
 * @param {Candidate[]} candidates
 */
const score = ({ table, plan, keep }, name, candidates) =>
  keep(name, [candidates, plan.folds, plan.seed], () => compareSteps(table, candidates, plan));

/**
 * Five decades of λ with three digits each, from just above the least that removes every term. The
 * one that is adopted is shown, shared and typed into code.
 * @param {Contest} contest
 */
function* roundLassos({ table, own: { formula }, plan }) {
  const { scores } = yield* scoreSteps(table, [{ formula, lassoShare: 1 }], plan, false);
  const top = Math.ceil(10 * Math.log10(1.005 * scores[0].lasso));
  if (!Number.isFinite(top)) return undefined;
  return Array.from({ length: 51 }, (_, i) => Number((10 ** ((top - i) / 10)).toPrecision(3)));
}

/**
 * No penalty, then the path from the least λ up, then the lab's model if it is none of these.
 * @param {Contest} contest
 * @param {'ridge' | 'lasso'} penalty
 */
function* scorePenalties(contest, penalty) {
  const { table, own, plan, keep } = contest;
  const { formula } = own;
  const { points, notes } = yield* keep(
    'path',
    [formula, penalty, plan.folds, plan.seed],
    function* () {
      const lambdas = penalty === 'lasso' ? yield* roundLassos(contest) : undefined;
      return yield* penaltyPathSteps(table, formula, { ...plan, penalty, lambdas });
    },
  );
  const [plain] = yield* score(contest, 'plain', [{ formula }]);
  /** @type {Scored[]} */
  const scored = points.toReversed().map(({ lambda, coefficients, ...errors }) => ({
    ...errors,
    label: `λ = ${lambda}`,
    at: lambda,
    candidate: { formula, [penalty]: lambda },
  }));
  scored.unshift({ ...plain, label: 'No penalty', candidate: { formula } });
  let current = scored.findIndex(
    ({ candidate: { ridge = 0, lasso = 0 } }) =>
      ridge === (own.ridge ?? 0) && lasso === (own.lasso ?? 0),
  );
  if (current < 0) {
    const [errors] = yield* score(contest, 'own', [own]);
    current = scored.push({ ...errors, label: 'Your model', candidate: own }) - 1;
  }
  return { scored, current, notes };
}

/**
 * Other formulas with the same penalty, then the lab's model if it is none of them.
 * @param {Contest} contest
 * @param {{ rivals: import('./candidates.js').Rival[], current: number }} field
 */
function* scoreFormulas(contest, { rivals, current }) {
  const { own } = contest;
  const { ridge, lasso, curve } = own;
  /** @type {Omit<Scored, 'mse' | 'trainingMse'>[]} */
  const all = rivals.map(({ formula, ...place }) => ({
    ...place,
    candidate: { formula, ridge, lasso },
  }));
  if (current < 0)
    current = all.push({ label: curve ? 'Your curve' : 'Your model', candidate: own }) - 1;
  const candidates = all.map(({ candidate }) => candidate);
  /** @type {Note[]} */
  const notes = [];
  let scores;
  try {
    scores = yield* score(contest, 'scores', candidates);
  } catch (error) {
    // A curve may not converge without some fold's rows. The polynomials still have scores.
    if (!curve || all.length < 2) throw error;
    const message = `Your curve has no score. ${/** @type {Error} */ (error).message}`;
    notes.push({ code: 'unscored-curve', message });
    scores = yield* score(contest, 'scores', candidates.slice(0, -1));
  }
  const unscored = { mse: Number.NaN, trainingMse: Number.NaN };
  /** @type {Scored[]} */
  const scored = all.map((one, i) => ({ ...(scores[i] ?? unscored), ...one }));
  return { scored, current, notes: [...notes, ...scores[0].notes] };
}

/**
 * Scores some rivals of the lab's model on the same folds, and fits a few to show side by side.
 * @param {Work} work
 * @param {{ by: unknown, folds: number, seed: number }} settings
 */
export function* compareModels(work, settings) {
  const table = yield* work.table();
  const model = yield* work.model();
  const shape = yield* shapeOf(work);
  const { weights, ...options } = yield* work.fitOptions();
  const { formula, fitOptions } = work.inputs;
  const { curve, sigma, test, seed } = fitOptions;
  const { predictors, metrics, response, terms } = model;
  const linear = predictors.length > 0 && !curve;
  const ways = /** @type {By[]} */ (
    [
      shape.x && 'degree',
      linear && (!shape.x || predictors.length > 1) && 'predictors',
      linear && 'ridge',
      linear && 'lasso',
    ].filter(Boolean)
  );
  const by = ways.find((way) => way === settings.by) ?? ways[0] ?? 'predictors';
  const folds = Math.max(2, Math.min(settings.folds, metrics.n));
  /** @type {Contest} */
  const contest = {
    table,
    own: { formula, curve, ...options },
    plan: { folds, seed: settings.seed, weights },
    keep: (name, key, compute) =>
      work.memory.keep(`compare ${name}`, [work.tableKey, sigma, test, seed, key], compute),
  };

  const x = by === 'predictors' ? undefined : shape.x?.column;
  const distinct = x && (yield* work.summary(columnNamed(table, x))).distinct?.length;
  const { scored, current, notes } = yield* by === 'ridge' || by === 'lasso'
    ? scorePenalties(contest, by)
    : scoreFormulas(
        contest,
        x ? byDegree(model, x, Math.min(distinct || Infinity, metrics.n)) : byPredictor(model),
      );
  if (!response.transformed) {
    const { min, max } =
      structureOf(model).columns.find(({ name }) => name === response.column) ?? {};
    const least = (ROUNDING * Math.max(-Number(min), Number(max))) ** 2;
    for (const one of scored) if (one.mse < least) one.mse = one.trainingMse = 0;
  }

  const best = bestIndex(scored);
  const wanted = by === 'degree' ? [0, 1, 2, current, best] : [0, current, best];
  const shown = [];
  /** @type {Model[]} */
  const fits = [];
  for (const [slot, index] of wanted.entries()) {
    if (!scored[index] || wanted.indexOf(index) < slot) continue;
    const { formula, ridge, lasso } = scored[index].candidate;
    const refit = () => fitSteps(table, formula, { weights, ridge, lasso });
    const fit =
      index === current
        ? model
        : yield* contest.keep(`fit ${slot}`, [formula, ridge, lasso], refit);
    fits.push(fit);
    shown.push({ index, slot, terms: fit.terms, coefficients: fit.coefficients, ...fit.metrics });
  }
  return {
    ...{ by, ways, scored, current, best, folds, terms, shown },
    notes: notes.filter(({ code }) => code === 'unseen-level' || code === 'unscored-curve'),
    rowCount: metrics.n,
    response: response.text,
    overlay: x ? yield* overlay(work, shape, fits) : undefined,
  };
}
