// A model's coefficient table, as text.
import { LeastwiseError } from '../../glue/errors.js';
import { complete } from '../../glue/steps.js';
import { inferenceSteps } from './inference.js';
import { counted, listed } from './notes.js';

/** @import { Inference, InferenceOptions } from './inference.js' */
/** @import { ModelRecord } from './record.js' */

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
 * @param {InferenceOptions} options
 */
function inferenceLines({ coefficients, sigma, dfResidual, f }, { level = 0.95, robust }) {
  const percent = `${Number((100 * level).toPrecision(10))}%`;
  const heading = [
    'Term',
    'Estimate',
    robust ? 'HC3 error' : 'Std. error',
    't',
    'p',
    `${percent} from`,
    'to',
  ];
  const rows = coefficients.map(({ term, estimate, standardError, t, p, lower, upper }) => [
    term,
    shown(estimate),
    shown(standardError),
    shown(t, 4),
    shownProbability(p),
    shown(lower),
    shown(upper),
  ]);
  const lines = [...aligned([heading, ...rows]), ''];
  lines.push(
    `Residual standard error ${shown(sigma, 4)} on ${counted(dfResidual, 'degree')} of freedom`,
  );
  if (f.value !== null)
    lines.push(
      `F ${shown(f.value, 4)} on ${f.df1} and ${f.df2} degrees of freedom, p ${shownProbability(f.p)}`,
    );
  return lines;
}

/**
 * @param {ModelRecord} record
 * @param {InferenceOptions} options
 */
function tableLines(record, options) {
  try {
    return inferenceLines(complete(inferenceSteps(record, options)), options);
  } catch (error) {
    if (!(error instanceof LeastwiseError) || error.code !== 'not-applicable') throw error;
    const { terms, coefficients } = record.description;
    const rows = terms.map((term, j) => [term, shown(coefficients[j])]);
    return [...aligned([['Term', 'Estimate'], ...rows]), '', error.message];
  }
}

/** @param {ModelRecord} record */
function methodLines({ method, description: { predictors, terms } }) {
  if (method.kind === 'penalised')
    return [`Penalties: ridge ${method.ridge}, lasso ${method.lasso}`];
  if (method.kind !== 'curve') return [];
  const lines = [
    `Read as columns: ${listed(predictors.map(({ name }) => name))}. Parameters: ${terms.join(', ')}.`,
  ];
  if (!method.convergence) return lines;
  const { reason, evaluations } = method.convergence;
  const why =
    reason === 'minimum'
      ? 'a further step would gain nothing'
      : 'only rounding error is left to gain';
  return [...lines, `Converged after ${counted(evaluations, 'evaluation')}: ${why}.`];
}

/**
 * @param {ModelRecord} record
 * @param {InferenceOptions} [options]
 */
export function summaryText(record, options = {}) {
  const { metrics, intercept } = record.description;
  return [
    record.formula,
    ...methodLines(record),
    '',
    ...tableLines(record, options),
    `${intercept ? 'R²' : 'Uncentred R²'} ${shown(metrics.r2, 4)}, adjusted ${shown(metrics.adjustedR2, 4)}`,
    `${counted(metrics.n, 'row')}: MAE ${shown(metrics.mae)}, MSE ${shown(metrics.mse)}, RMSE ${shown(metrics.rmse)}`,
    ...record.notes.map(({ message }) => `Note: ${message}`),
  ].join('\n');
}
