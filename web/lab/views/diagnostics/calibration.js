// The share of rows in the class, against the probability that the model gave them.
import { paddedRange } from '../../../engine/drawing/range.js';

/**
 * @param {import('../../state/lab.js').Lab} lab
 * @param {NonNullable<import('../../../engine/diagnostics/residuals.js').Diagnosis['calibration']>} bins
 * @param {string} predicted the label of the probability
 */
export function calibrationFigure({ say }, bins, predicted) {
  const range = paddedRange([bins.x]);
  const ends = [-1, 1].map((side) => bins.y.map((share, i) => share + side * bins.errors[i]));
  const reach = ends.map((shares) => shares.map((share) => Math.min(Math.max(share, 0), 1)));
  const diagonal = { x: range, y: range, colour: 'muted', size: 1.5, dashed: true };
  /** @type {import('../../../charts/spec.js').ChartSpec} */
  const spec = {
    summary: say('calibration.summary', { count: bins.x.length }),
    x: { label: say('diagnostics.fitted', { response: predicted }), range },
    y: { label: say('calibration.observed'), range: paddedRange([...reach, bins.x]) },
    series: [
      { ...diagonal, mark: 'line', label: say('actual.perfect') },
      { ...bins, mark: 'points', label: say('calibration.bin'), colour: 'accent', size: 5 },
    ],
  };
  return { title: say('calibration.title'), hint: say('calibration.hint'), spec, actions: {} };
}
