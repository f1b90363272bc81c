// A model's coefficient table, as text.
import { LeastwiseError } from '../../glue/errors.js';
import { complete } from '../../glue/steps.js';
import { english } from '../../messages/package.js';
import { kindByMethod } from '../kinds/index.js';
import { inferenceSteps } from './inference.js';

/** @import { Inference, InferenceOptions } from './inference.js' */
/** @import { ModelRecord } from './record.js' */

const { say } = english;

/**
 * @param {number | null} value
 * @param {number} [digits]
 */
function shown(value, digits = 6) {
  if (value === null) return '–';
  const size = Math.abs(value);
  return size !== 0 && size < 1e-4 ? value.toExponential(digits - 1) : value.toPrecision(digits);
}

/** @param {number | null} p */
const shownProbability = (p) => (p !== null && p < 1e-300 ? '< 1e-300' : shown(p, 3));

/** @param {string[][]} rows */
function aligned(rows) {
  const widths = rows[0].map((_, c) => Math.max(...rows.map((row) => row[c].length)));
  return rows.map((row) =>
    row.map((cell, c) => (c ? cell.padStart(widths[c]) : cell.padEnd(widths[c]))).join('  '),
  );
}

/**
 * @param {Inference} inference
 * @param {string} statistic
 * @param {InferenceOptions} options
 */
function inferenceLines(
  { coefficients, sigma, dfResidual, f, chiSquare, aic },
  statistic,
  { level = 0.95, robust },
) {
  const heading = [
    say('summary.term'),
    say('summary.estimate'),
    say(robust ? 'summary.robust-error' : 'summary.standard-error'),
    statistic,
    'p',
    say('summary.from', { percent: Number((100 * level).toPrecision(10)) }),
    say('summary.to'),
  ];
  const rows = coefficients.map((row) => [
    row.term,
    shown(row.estimate),
    shown(row.standardError),
    shown(Reflect.get(row, statistic), 4),
    shownProbability(row.p),
    shown(row.lower),
    shown(row.upper),
  ]);
  const lines = [...aligned([heading, ...rows]), ''];
  if (sigma === null)
    return [...lines, say('summary.aic', { aic: shown(aic), degrees: dfResidual })];
  lines.push(say('summary.sigma', { sigma: shown(sigma, 4), degrees: dfResidual }));
  if (chiSquare) {
    const { value, df, p } = chiSquare;
    lines.push(say('summary.chi-square', { value: shown(value, 4), df, p: shownProbability(p) }));
  } else if (f.value !== null)
    lines.push(say('summary.f', { ...f, value: shown(f.value, 4), p: shownProbability(f.p) }));
  return lines;
}

/**
 * @param {ModelRecord} record
 * @param {InferenceOptions} options
 */
function tableLines(record, options) {
  try {
    const { statistic } = kindByMethod(record.method).errors;
    return inferenceLines(complete(inferenceSteps(record, options)), statistic, options);
  } catch (error) {
    if (!(error instanceof LeastwiseError) || error.code !== 'not-applicable') throw error;
    const { terms, coefficients } = record.description;
    const rows = terms.map((term, j) => [term, shown(coefficients[j])]);
    return [
      ...aligned([[say('summary.term'), say('summary.estimate')], ...rows]),
      '',
      error.message,
    ];
  }
}

/** @param {ModelRecord} record */
function metricLines({ method, description: { metrics, intercept: centred } }) {
  const { n, r2, adjustedR2 } = metrics;
  const texts = Object.fromEntries(
    Object.entries(metrics).map(([key, value]) => [key, shown(value)]),
  );
  /** @type {Record<string, import('../../messages/language.js').Message>} By the metric that brings the line. */
  const lines = {
    r2: { id: 'summary.r2', values: { centred, r2: shown(r2, 4), adjusted: shown(adjustedR2, 4) } },
    deviance: { id: 'summary.deviance', values: texts },
    accuracy: { id: 'summary.classes', values: { ...texts, n } },
    mae: { id: 'summary.errors', values: { ...texts, n } },
  };
  const wanted = kindByMethod(method).metrics;
  return Object.entries(lines).flatMap(([key, line]) => (wanted.includes(key) ? [say(line)] : []));
}

/**
 * @param {ModelRecord} record
 * @param {InferenceOptions} [options]
 */
export function summaryText(record, options = {}) {
  const { formula, method, description, notes } = record;
  return [
    formula,
    ...kindByMethod(method)
      .fitting.summary({ ...description, method })
      .map((line) => say(line)),
    '',
    ...tableLines(record, options),
    ...metricLines(record),
    ...notes.map(({ message }) => say('summary.note', { message })),
  ].join('\n');
}
