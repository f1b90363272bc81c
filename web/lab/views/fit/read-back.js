// Predict, run backwards: from a reading of y to the x that gives it.
import { html, nothing } from 'lit';
import { timesTenTo } from '../../../charts/formats.js';
import { inputTexts, kindNamed } from '../../ui/axis.js';
import { field, notice } from '../../ui/controls.js';
import { numberBox } from '../../ui/number-box.js';
import { typedInputs } from '../../ui/predict.js';
import { fitSettings } from './stages/settings.js';

/** @import { ReadBack } from '../../../engine/fit/read-back.js' */
/** @import { FitFacts } from '../../../engine/model/facts.js' */
/** @import { Lab } from '../../state/lab.js' */

const MOST_LISTED = 12;

/** @param {Lab} lab */
function settingsOf(lab) {
  const { reading, readings, sigma } = lab.settings('readBack', {
    reading: '',
    readings: 1,
    sigma: 0,
  });
  const isWeighted = Boolean(lab.document.fitOptions.sigma);
  return {
    reading,
    readings: Number.isSafeInteger(readings) && readings > 0 ? readings : 1,
    sigma: isWeighted && sigma > 0 ? sigma : undefined,
  };
}

/** @param {FitFacts} fit */
export const runsBackwards = ({ shape, response, kind }) =>
  Boolean(shape.x && response.column) && kind.can.inference && kind.loss === 'mse';

/**
 * For the task `readBack`; nothing while its panel is closed or empty.
 * @param {Lab} lab
 * @param {FitFacts | undefined} fit
 */
export function backRequest(lab, fit) {
  const settings = settingsOf(lab);
  const isOpen = lab.settings('panels', { readBack: false }).readBack;
  if (!fit || !isOpen || !runsBackwards(fit) || !settings.reading.trim()) return undefined;
  return { ...settings, inputs: typedInputs(lab), robust: fitSettings(lab).robust };
}

/**
 * @param {Lab} lab
 * @param {ReadBack} found
 */
function answer(lab, { refusal, reason, solutions, held, along, borrowed }) {
  const { say, format } = lab;
  if (refusal) return html`<p class="refusal">${say(refusal)}</p>`;
  if (!solutions) return notice('warning', reason && say(reason));
  const { name } = along;
  const kind = kindNamed(lab, name);
  const shown = (/** @type {number | null | undefined} */ value) => format.value(value, kind, 5);
  const lines = solutions.slice(0, MOST_LISTED).map(({ estimate, standardError, lower, upper }) => {
    /** @param {number | null} end */
    const rounded = (end) => {
      const { value, power } = format.rounded(end, standardError);
      return kind === 'number' ? value + timesTenTo(power) : shown(end);
    };
    const ends = say('chart.band', { lower: rounded(lower), upper: rounded(upper) });
    const text = kind === 'number' ? format.measured(estimate, standardError) : shown(estimate);
    return html`<p class="answer">${name} = <b>${text}</b></p>
      ${lower === null ? nothing : html`<p class="hint">${say('read-back.interval', { ends })}</p>`}`;
  });
  const remarks = [
    solutions.length > 1 && say('read-back.several', { count: solutions.length, name }),
    borrowed &&
      solutions.length > 0 &&
      say('read-back.borrowed', { sigma: format.number(borrowed, 2) }),
    held.length > 0 && say('read-back.held', { inputs: inputTexts(lab, held, 5) }),
  ].filter(Boolean);
  const range = { name, min: shown(along.min), max: shown(along.max) };
  return html`${lines.length ? lines : notice('info', say('read-back.none', range))}
    ${remarks.length ? html`<p class="hint">${remarks.join(' ')}</p>` : nothing}`;
}

/**
 * @param {Lab} lab
 * @param {FitFacts} fit
 * @param {ReadBack | undefined} found
 */
export function readBackPanel(lab, { response, weighted }, found) {
  const { say } = lab;
  const { reading, readings, sigma } = settingsOf(lab);
  const set = (/** @type {object} */ patch) => lab.configure('readBack', patch);
  /** @type {(label: string, box: Omit<import('../../ui/number-box.js').Box & import('../../ui/number-box.js').Rules, 'label'>) => unknown} */
  const boxed = (label, box) => field(label, numberBox(lab, { label, ...box }));
  const boxes = [
    boxed(say('read-back.reading', { name: response.column }), {
      value: reading,
      type: (reading) => set({ reading }),
      invalid: Boolean(found?.refusal),
    }),
    boxed(say('read-back.readings'), {
      ...{ value: readings, whole: true, min: 1, max: 1e6 },
      enter: (readings) => set({ readings }),
    }),
    weighted
      ? boxed(say('read-back.sigma'), {
          ...{ value: sigma, above: 0, optional: true, placeholder: say('read-back.usual') },
          enter: (sigma) => set({ sigma: sigma || undefined }),
        })
      : nothing,
  ];
  return html`<div class="fields">${boxes}</div>
    <div class="outcome ${found ? '' : 'empty'}" role="status">${found ? answer(lab, found) : nothing}</div>`;
}
