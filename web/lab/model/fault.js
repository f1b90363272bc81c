// Says why a model could not be fitted, and offers the likely ways out.
import { html, nothing } from 'lit';
import { forThePage } from '../data/notes.js';
import { notice } from '../ui/controls.js';
import { readCurve } from './curves.js';
import { fromTextbook } from './formula.js';

const AROUND_FAULT = 14;

/**
 * @param {import('../state/lab.js').Lab} lab
 * @param {(formula: string, curve: true | undefined) => void} setFormula
 */
export function faultNotice(lab, setFormula) {
  const { failure } = lab.fit;
  if (!failure) return nothing;
  if (failure.code === 'cancelled')
    return notice('warning', 'The fit was cancelled.', [['Fit again', () => lab.retry()]]);
  const { formula, fitOptions } = lab.document;
  const columns = lab.table.value?.columns ?? [];
  const at = failure.position;
  const place =
    at === undefined
      ? nothing
      : html`<span class="place code" aria-hidden="true">${formula.slice(Math.max(0, at - AROUND_FAULT), at)}<mark>${formula[at] ?? ' '}</mark>${formula.slice(at + 1, at + AROUND_FAULT)}</span>`;
  /** @type {[string, () => void][]} */
  const answers = [];
  const names = columns.map(({ name }) => name);
  const meant = lab.fit.value && fromTextbook(formula, names, lab.fit.value.shape);
  if (meant && meant.formula !== formula && readCurve(meant.formula, columns).x)
    answers.push([`Fit ${meant.formula}`, () => setFormula(meant.formula, meant.curve)]);
  // Unknown names beside a column may be a curve's parameters.
  else if (
    failure.code === 'unknown-column' &&
    at !== undefined &&
    !fitOptions.curve &&
    readCurve(formula, columns).x
  )
    answers.push(['Fit it as a curve', () => setFormula(formula, true)]);
  if (failure.code === 'bad-option')
    answers.push([
      'Reset the options',
      () => lab.change({ fitOptions: fitOptions.curve ? { curve: true } : {} }),
    ]);
  return notice('error', html`${place}${forThePage(failure.message)}`, answers);
}
