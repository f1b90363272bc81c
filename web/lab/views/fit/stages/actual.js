// The stage of predicted against actual, which suits any number of predictors.
import { html } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { formatCount } from '../../../../charts/format.js';
import { paddedRange } from '../../../../engine/drawing/range.js';
import { Part } from '../../../state/part.js';
import shared from '../../../ui/shared.css';
import { axisOf } from '../axis.js';
import { captionOf, groupedPoints, pointLook, waiting } from './parts.js';
import styles from './stages.css';

/**
 * @param {import('../../../state/lab.js').Lab} lab
 * @param {import('../../../../engine/fit/several.js').Cloud} cloud
 * @returns {import('../../../../charts/spec.js').ChartSpec}
 */
function chartSpec(lab, cloud) {
  const { rows, y, fitted, label } = cloud;
  const axis = axisOf(lab.table.value, label, paddedRange([y, fitted]));
  return {
    summary: `Predicted against actual ${label}, ${formatCount(rows.length, 'point')}.`,
    x: { ...axis, label: `Actual ${axis.label}` },
    y: { ...axis, label: `Predicted ${axis.label}` },
    series: [
      {
        mark: 'line',
        label: 'Perfect prediction',
        x: axis.range,
        y: axis.range,
        colour: 'accent',
        size: 2,
        dashed: true,
        legend: true,
      },
      ...groupedPoints(cloud).map(({ members, ...series }) => ({
        ...series,
        ...pointLook(rows.length),
        x: members.map((i) => y[i]),
        y: members.map((i) => fitted[i]),
        rows: members.map((i) => rows[i]),
      })),
    ],
  };
}

export class ActualStage extends Part {
  static styles = [shared, styles];
  #plot = this.query('plotActual');

  render() {
    const { lab } = this;
    const cloud = this.#plot.ask(lab, undefined);
    if (!cloud) return waiting(this.#plot);
    const select = (/** @type {number | null} */ selection) => lab.change({ selection });
    const i = cloud.rows.indexOf(lab.document.selection ?? -1);
    return html`<leastwise-chart .words=${lab} .spec=${guard([cloud], () => chartSpec(lab, cloud))} .actions=${{ select }}
        .selected=${lab.document.selection} .bare=${!lab.shows('tools')}>
        <b class="caption" role="status">${i < 0 ? '' : `Row ${cloud.rows[i] + 1}`}</b>
      </leastwise-chart>
      ${captionOf(lab, cloud, 'The closer the points lie to the dashed line, the better the model predicts.')}`;
  }
}
