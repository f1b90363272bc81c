// The residuals' histogram, and the residuals against each predictor and in row order.
import { html, nothing } from 'lit';
import { paddedRange } from '../../../engine/drawing/range.js';
import { axisOf } from '../../ui/axis.js';
import { menuField } from '../../ui/controls.js';
import { histogramSpec } from '../shared/bars.js';
import { jitter } from '../shared/jitter.js';
import { guide, residualOf, scatter, straight } from './plots.js';

/** @import { Patterns } from '../../../engine/diagnostics/patterns.js' */
/** @import { Diagnosis } from '../../../engine/diagnostics/residuals.js' */
/** @import { Lab } from '../../state/lab.js' */

/**
 * Which predictor is drawn, where there are too many to draw at once.
 * @param {Lab} lab
 */
export const chosenPredictor = (lab) => lab.settings('diagnostics', { predictor: 0 }).predictor;

/**
 * @param {Lab} lab
 * @param {Diagnosis} diagnosis
 */
export function patternFigures(lab, diagnosis) {
  const { say } = lab;
  if (!diagnosis.patterns) return [];
  const { histogram, predictors, choices } = diagnosis.patterns;
  const residual = residualOf(lab, diagnosis);
  /** @type {(across: Parameters<typeof scatter>[2], trend?: Patterns['predictors'][number]['trend']) => ReturnType<typeof scatter>} */
  const against = (across, trend) =>
    scatter(lab, diagnosis, across, residual, (x) => [
      ...straight(say('diagnostics.zero'), 0, x),
      ...guide(say('diagnostics.trend'), trend),
    ]);
  const chooser = choices
    ? html`<div class="small">${menuField(
        say('patterns.predictor'),
        choices.map((name, j) => [j, name]),
        chosenPredictor(lab),
        (predictor) => lab.configure('diagnostics', { predictor }),
      )}</div>`
    : nothing;
  const { label, kind } = residual;
  return [
    {
      title: say('patterns.histogram'),
      hint: say('patterns.histogram.hint'),
      spec: histogramSpec(lab, { label, kind }, histogram),
      actions: {},
    },
    {
      title: say('patterns.order'),
      hint: say('patterns.order.hint'),
      spec: against({ label: say('patterns.row'), values: diagnosis.rows.map((row) => row + 1) }),
    },
    ...predictors.map(({ name, levels, values, trend }) => {
      const { label, kind } = axisOf(lab, name, paddedRange([values]));
      const spread = levels ? values.map((code, i) => code + jitter(diagnosis.rows[i])) : values;
      return {
        title: say('patterns.against', { name }),
        hint: say(levels ? 'patterns.levels.hint' : 'patterns.against.hint', { name }),
        spec: against({ label, kind, levels, values: spread }, trend),
        control: chooser,
      };
    }),
  ];
}
