// The errors and weights of a few candidates, side by side.
import { html, nothing } from 'lit';
import { lossLabel, missText, responseKind } from '../shared/response.js';
import { labelOf } from './plots.js';

/** @import { Comparison } from '../../../engine/compare/comparison.js' */

const MOST_TERMS = 40;

/**
 * @param {import('../../state/lab.js').Lab} lab
 * @param {Comparison} comparison
 * @param {(index: number) => (event: MouseEvent) => void} adopter
 */
export function candidateTable(lab, { shown, scored, current, best, lossName, classes }, adopter) {
  if (!lab.shows('weights') && !lab.shows('metrics')) return nothing;
  const { say, format } = lab;
  const terms = lab.shows('weights') ? [...new Set(shown.flatMap(({ terms }) => terms))] : [];
  const loss = lossLabel(lab, lossName);
  /** @type {(name: string, cell: (one: Comparison['shown'][number]) => unknown) => unknown} */
  const line = (name, cell) =>
    html`<tr><th scope="row">${name}</th>${shown.map((one) => html`<td>${cell(one)}</td>`)}</tr>`;
  const errors = [
    classes
      ? line(say('compare.table.accuracy'), ({ index }) => {
          const share = scored[index].accuracy;
          return share === undefined ? format.number(share) : say('confusion.share', { share });
        })
      : line(say('metric.mae'), ({ metrics }) => missText(lab, metrics.mae, responseKind(lab))),
    line(loss, ({ metrics }) => format.number(Reflect.get(metrics, lossName))),
    line(say('compare.table.cross-validated', { loss, lossName }), ({ index }) =>
      format.number(scored[index].loss),
    ),
  ];
  const buttons = line(say('compare.table.model'), ({ index }) => {
    const values = { inUse: index === current, label: labelOf(lab, scored[index]) };
    return html`<button aria-label=${say('compare.use.named', values)} aria-pressed=${values.inUse}
      @click=${adopter(index)}>${say('compare.use', values)}</button>`;
  });
  const heads = shown.map(({ index }) => {
    const label = labelOf(lab, scored[index]);
    return html`<th scope="col">${index === best ? say('compare.table.best', { label }) : label}</th>`;
  });
  const hidden = terms.length - MOST_TERMS;
  return html`<div class="card scroll models" tabindex="0" role="group" aria-label=${say('compare.table')}>
    <table class="list">
      <thead><tr><td></td>${heads}</tr></thead>
      <tbody class="errors">${lab.shows('metrics') ? errors : nothing}${lab.shows('model') ? buttons : nothing}</tbody>
      <tbody>
        ${terms.slice(0, MOST_TERMS).map((term) =>
          line(term, ({ terms, coefficients }) => {
            const weight = coefficients[terms.indexOf(term)];
            return weight === null ? say('figures.redundant') : format.number(weight, 6);
          }),
        )}
        ${hidden > 0 ? line(say('figures.more', { count: hidden }), () => '') : nothing}
      </tbody>
    </table>
  </div>`;
}
