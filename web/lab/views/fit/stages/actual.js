// The stage of predicted against actual, which suits any number of predictors.
import { html } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { paddedRange } from '../../../../engine/drawing/range.js';
import { axisOf } from '../../../ui/axis.js';
import { caption, pointSeries, Stage } from './stage.js';

/**
 * @param {import('../../../state/lab.js').Lab} lab
 * @param {import('../../../../engine/fit/points.js').Cloud} cloud
 * @returns {import('../../../../charts/spec.js').ChartSpec}
 */
function chartSpec(lab, cloud) {
  const { say } = lab;
  const { rows, y, fitted, yLabel } = cloud;
  const axis = axisOf(lab, yLabel, paddedRange([y, fitted]));
  const diagonal = { x: axis.range, y: axis.range, colour: 'accent', size: 2, dashed: true };
  return {
    summary: say('actual.summary', { name: yLabel, count: rows.length }),
    x: { ...axis, label: say('actual.x', { name: axis.label }) },
    y: { ...axis, label: say('actual.y', { name: axis.label }) },
    series: [
      { ...diagonal, mark: 'line', label: say('actual.perfect'), legend: true },
      ...pointSeries(lab, cloud).map(({ members, ...look }) => ({
        ...look,
        x: members.map((i) => y[i]),
        y: members.map((i) => fitted[i]),
        rows: members.map((i) => rows[i]),
      })),
    ],
  };
}

export class ActualStage extends Stage {
  #plot = this.query('plotActual');

  render() {
    const { lab } = this;
    const { selection } = lab.document;
    const select = (/** @type {number | null} */ selection) => lab.change({ selection });
    this.#plot.ask(lab, undefined);
    return this.show(this.#plot, (cloud) => {
      const isDrawn = selection !== null && cloud.rows.includes(selection);
      return html`<leastwise-chart .words=${lab} .spec=${guard([cloud, lab.table.value], () => chartSpec(lab, cloud))}
          .actions=${{ select }} .selected=${selection} .bare=${!lab.shows('tools')}>
          <b class="caption" role="status">${isDrawn ? lab.say('fit.row', { row: selection + 1 }) : ''}</b>
        </leastwise-chart>
        ${caption(lab, cloud, [lab.say('actual.caption')])}`;
    });
  }
}
