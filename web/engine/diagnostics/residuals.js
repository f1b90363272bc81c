// The engine's task for the Diagnostics view.

import { diagnosticSteps, fitSteps, normalScoreSteps, sampleSteps } from '../../core/stepwise.js';
import { evenly } from '../drawing/evenly.js';

/** @import { Work } from '../work/work.js' */

/** @typedef {import('../work/work.js').ResultOf<typeof diagnose>} Diagnosis */

const RANDOM_ROWS = 1000;
const LEAST_FOR_A_TREND = 8;
const TREND_POINTS = 41;

/**
 * A parabola through all rows, to lead the eye.
 * @param {Float64Array} x
 * @param {Float64Array} y
 * @param {string} response in terms of y
 */
function* trend(x, y, response) {
  if (x.length < LEAST_FOR_A_TREND) return undefined;
  let model;
  try {
    model = yield* fitSteps({ x, y }, `${response} ~ poly(x, 2)`);
  } catch {
    // In extreme units its weights overflow. The points can do without it.
    return undefined;
  }
  const { min = 0, max = 0 } = model.predictors[0];
  const grid = evenly(min, max, TREND_POINTS);
  return { x: grid, y: model.predict({ x: grid }) };
}

/**
 * Every row's diagnostics, and which to draw: some at random, and the extremes of each chart.
 * @param {Work} work
 */
function* diagnoseAll(work) {
  const all = yield* diagnosticSteps(yield* work.model());
  const { fitted, residuals, leverage, cooks } = all;
  // A penalised fit has no standardised residuals, and neither has a perfect one.
  const standardized = all.standardized?.some(Number.isFinite) ? all.standardized : null;
  const scaled = standardized ?? residuals;
  const picks = [...(yield* sampleSteps(fitted, residuals, RANDOM_ROWS))];
  if (leverage && cooks) {
    picks.push(...(yield* sampleSteps(leverage, residuals, 0)));
    picks.push(...(yield* sampleSteps(cooks, scaled, 0)));
  }
  const trends = [
    yield* trend(fitted, residuals, 'y'),
    yield* trend(fitted, scaled, 'sqrt(abs(y))'),
  ];
  return { ...all, standardized, scaled, picks, trends };
}

/**
 * @param {Work} work
 * @param {{ row: number | null }} wanted a row to draw, whether it is in the sample or not
 */
export function* diagnose(work, { row }) {
  const { terms, coefficients, metrics, method, response } = yield* work.model();
  const all = yield* work.memory.keep('diagnostics', work.modelKey, () => diagnoseAll(work));
  const picks = Float64Array.from(new Set([...all.picks, all.rows.indexOf(row ?? -1)]))
    .filter((index) => index >= 0)
    .sort();
  /** @param {Float64Array} values */
  const drawn = (values) => picks.map((index) => values[index]);
  const scaled = drawn(all.scaled);
  const { leverage, cooks } = all;
  return {
    rows: drawn(all.rows),
    fitted: drawn(all.fitted),
    residuals: drawn(all.residuals),
    scaled,
    scores: yield* normalScoreSteps(all.scaled, scaled),
    influence:
      all.standardized && leverage && cooks
        ? { leverage: drawn(leverage), cooks: drawn(cooks) }
        : undefined,
    trends: all.trends,
    inflation: terms.flatMap((term, j) => (all.vif[j] ? [{ term, vif: all.vif[j] }] : [])),
    rank: coefficients.filter((weight) => weight !== null).length,
    penalised: method.kind === 'penalised',
    response: response.text,
    metrics,
  };
}
