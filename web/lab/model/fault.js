// Says why a model could not be fitted, and offers the likely ways out.
import { html, nothing } from 'lit';
import { notice } from '../ui/controls.js';

/** @import { Written } from '../../engine/model/rewrite.js' */
/** @import { Lab } from '../state/lab.js' */

const AROUND_FAULT = 14;

/**
 * @param {Lab} lab
 * @param {Written} mended
 */
function labelOf({ say, document }, { formula, curve }) {
  if (formula !== document.formula) return say('picker.fit', { formula });
  return say(curve ? 'picker.as-curve' : 'picker.as-terms');
}

/**
 * @param {Lab} lab
 * @param {Written | undefined} mended what the engine thinks that the formula may have meant
 * @param {(written: Written) => void} write
 */
export function faultNotice(lab, mended, write) {
  const { say } = lab;
  const { failure } = lab.fit;
  if (!failure) return nothing;
  if (failure.code === 'cancelled') {
    return notice('warning', say('picker.cancelled'), [
      [say('picker.fit-again'), () => lab.retry()],
    ]);
  }
  const { formula, fitOptions } = lab.document;
  const at = failure.position;
  const place =
    at === undefined
      ? nothing
      : html`<span class="place code" aria-hidden="true">${formula.slice(Math.max(0, at - AROUND_FAULT), at)}<mark>${formula[at] ?? ' '}</mark>${formula.slice(at + 1, at + AROUND_FAULT)}</span>`;
  /** @type {[string, () => void][]} */
  const answers = [];
  // A mended text knows more than the error, which saw only its first slip.
  const choices = mended && mended.formula !== formula ? [] : (failure.choices ?? []);
  for (const choice of choices) {
    const written = { formula: choice.formula ?? '', curve: Boolean(fitOptions.curve) };
    if (written.formula) answers.push([say(choice), () => write(written)]);
  }
  if (mended) answers.push([labelOf(lab, mended), () => write(mended)]);
  if (failure.code === 'bad-option') {
    const reset = () => lab.change({ fitOptions: fitOptions.curve ? { curve: true } : {} });
    answers.push([say('picker.reset-options'), reset]);
  }
  return notice('error', html`${place}${say(failure)}`, answers);
}
