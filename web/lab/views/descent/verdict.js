// One sentence on what a descent is doing, and what to try.
import { formatNumber, grouped } from '../../../charts/format.js';

/** @import { Frame } from '../../../engine/descent/run.js' */

/** @typedef {[label: string, settings: object]} Remedy */

const MANY_STEPS = 5000;
const NARROW_VALLEY = 300;

/** @param {number} count given whole while it is small, and to two digits beyond */
export const roughly = (count) =>
  count < 1e12
    ? grouped(count < 1e4 ? Math.round(count) : Number(count.toPrecision(2)))
    : formatNumber(count, 1);

/**
 * Momentum of 0.9 bears 1 + 0.9 times the rate of plain descent. Adam and batches have no fixed limit.
 * @param {Frame} frame
 */
export const stableLimit = ({ recipe: { method }, theory, batches }) =>
  method === 'adam' || batches
    ? undefined
    : theory.maxStableRate * (method === 'momentum' ? 1.9 : 1);

/**
 * @param {Frame} frame
 * @returns {[word: string, sentence: string, ...Remedy[]]}
 */
export function verdict(frame) {
  const { recipe, theory, status, outcome, learningRate, iteration, loss, stepsNeeded } = frame;
  const floor = frame.minimum.loss;
  const limit = stableLimit(frame);
  const rate = formatNumber(learningRate, 3);
  const unscaled = recipe.scaling === 'none';
  const plain = recipe.method === 'plain';
  /** @type {Remedy} */
  const scale = ['Scale them', { scaling: 'range' }];
  /** @type {Remedy} */
  const safeRate = ['Use a safe rate', { learningRate: undefined }];

  if (status === 'converged')
    return ['Converged', 'the loss is at its minimum, so descent has found the exact fit.'];
  if (outcome === 'diverged' || learningRate > Number(limit)) {
    let digits = 2;
    const texts = () => [learningRate, limit].map((value) => formatNumber(value, digits));
    while (digits < 17 && (texts()[0] === texts()[1] || Number(texts()[1]) > learningRate))
      digits++;
    const cause = limit
      ? `${formatNumber(learningRate, Math.max(digits, 3))} is above ${texts()[1]}, the largest stable rate for this data`
      : `at ${rate} each step overshoots by more than the last`;
    return unscaled
      ? ['Diverging', `${cause}. Lower it, or scale the features.`, safeRate, scale]
      : ['Diverging', `${cause}. Lower it.`, safeRate];
  }
  if (learningRate > 0.9999 * Number(limit) && learningRate > 1.0001 * theory.bestRate)
    return [
      'Bouncing',
      `${rate} is at the limit, so each step jumps right across the valley. Lower it.`,
      safeRate,
    ];
  const fixedRate = recipe.learningRate !== undefined;
  const { losses } = frame.trail;
  // A fixed rate never settles on these: once the loss has risen again, noise is all that is left.
  const settled = losses.slice(-30).some((value, i, all) => value > all[i - 1]);
  if (
    !limit &&
    fixedRate &&
    outcome === 'running' &&
    settled &&
    loss <= Math.max(...losses.slice(-30))
  )
    return [
      'Jittering',
      `${frame.batches ? 'each batch pulls its own way' : 'Adam’s steps do not shrink with the gradient'}, so at a fixed rate it never settles. Lower the rate, or let it adapt.`,
      ['Let it adapt', safeRate[1]],
    ];
  if (loss < 1.001 * floor)
    return [
      'Nearly there',
      'the loss is within 0.1% of its minimum. The flatter the ground, the shorter the steps.',
    ];
  if ((stepsNeeded ?? (outcome === 'running' && !frame.batches ? Infinity : 0)) > MANY_STEPS) {
    const needs = stepsNeeded ? `, and it needs about ${roughly(stepsNeeded)} steps` : '';
    const narrow = `the valley is ${roughly(Math.sqrt(theory.conditionNumber))} times as long as it is wide${needs}.`;
    const isNarrow = theory.conditionNumber > NARROW_VALLEY;
    if (isNarrow && unscaled) return ['Crawling', `${narrow} Scale the features.`, scale];
    if (
      fixedRate &&
      (learningRate < Number(limit) / 20 || !isNarrow) &&
      !(learningRate > Number(limit) / 2)
    )
      return [
        'Crawling',
        `${rate} is a timid rate${needs}. Raise it.`,
        ['Raise the rate', safeRate[1]],
      ];
    if (isNarrow && recipe.scaling === 'range')
      return [
        'Crawling',
        `${narrow} Try standard scaling.`,
        ['Standardise', { scaling: 'standard' }],
      ];
    if (isNarrow && plain)
      return [
        'Crawling',
        `${narrow} The terms are too alike for scaling to help; try momentum.`,
        ['Use momentum', { method: 'momentum' }],
      ];
    if (isNarrow) return ['Crawling', `${narrow} Its terms are too alike; try fewer.`];
  }
  if (plain && learningRate > Number(limit) / 2)
    return [
      'Zigzagging',
      'each step overshoots the valley’s floor, but by less than the last, so it still gets there.',
    ];
  const how = {
    plain: `each step goes straight downhill${frame.batches ? ' for a few rows, so the path wanders' : ''}, by ${rate} times the slope.`,
    momentum:
      'each step keeps 90% of the last, so it gathers speed along the valley and may swing past.',
    adam: 'each weight gets a step size of its own, from the size of its recent gradients.',
  };
  return [iteration ? 'Descending' : 'Ready', how[recipe.method]];
}
