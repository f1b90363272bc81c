// “Guess first”: a line to place by hand, with its squared residuals, before the best one is shown.
import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { formatNumber, formatValue } from '../../../../charts/format.js';
import { paddedRange } from '../../../../engine/drawing/range.js';
import { Part } from '../../../state/part.js';
import { slider } from '../../../ui/controls.js';
import shared from '../../../ui/shared.css';
import { axisOf } from '../axis.js';
import { dateUnits, pointLook, waiting } from './parts.js';
import styles from './stages.css';

/** @import { Canvas, ChartSpec } from '../../../../charts/spec.js' */
/** @import { Lab } from '../../../state/lab.js' */

/** @typedef {import('../../../state/engine-client.js').Result<'plotGuess'>} Plot */

const MOST_SQUARES = 400;

/** @param {Lab} lab */
const puzzleOf = ({ document }) => `${document.data?.source.name}: ${document.formula}`;

/**
 * A guess holds for one formula on one data set.
 * @param {Lab} lab
 * @returns {{ heights?: number[], revealed?: boolean }}
 */
export function guessOf(lab) {
  const guess = lab.settings('guess', { puzzle: '', revealed: false });
  return guess.puzzle === puzzleOf(lab) ? guess : {};
}

/**
 * Each square has a residual for its side, so the MSE is their average area.
 * @param {Plot} plot
 * @param {number[]} line its intercept and slope
 * @param {string} colour
 * @param {Canvas} canvas
 */
function paintSquares(plot, [intercept, slope], colour, { context, x, y, theme }) {
  const { length } = plot.x;
  context.fillStyle = theme.colour(colour, length > 60 ? 0.02 : 0.08);
  context.strokeStyle = theme.colour(colour, length > 60 ? 0.2 : 0.5);
  for (let i = 0; i < length; i += Math.ceil(length / MOST_SQUARES)) {
    const side = y(intercept + slope * plot.x[i]) - y(plot.y[i]);
    // It opens to the side on which the line does not cut it.
    /** @type {[number, number, number, number]} */
    const square = [x(plot.x[i]), y(plot.y[i]), slope < 0 ? side : -side, side];
    context.fillRect(...square);
    context.strokeRect(...square);
  }
}

export class GuessStage extends Part {
  static styles = [shared, styles];
  #plot = this.query('plotGuess');
  #score = this.query('scoreGuess');
  /** @type {number | null} The handle that the keys move. */
  #handle = null;
  /** @type {{ plot: Plot, series: import('../../../../charts/spec.js').Series } | undefined} */
  #points;

  /** @param {ReturnType<typeof guessOf>} patch */
  #keep(patch) {
    const { heights, revealed = false } = { ...guessOf(this.lab), ...patch };
    this.lab.configure('guess', { puzzle: puzzleOf(this.lab), heights, revealed });
  }

  /** @param {number | null} handle */
  #select(handle) {
    this.#handle = handle;
    this.requestUpdate();
  }

  /**
   * @param {Plot} plot
   * @param {number[]} heights
   * @param {number[]} own
   * @param {number[] | undefined} best
   * @returns {ChartSpec}
   */
  #spec(plot, heights, own, best) {
    const { name, label, x, y, handles } = plot;
    const across = axisOf(this.lab.table.value, name, paddedRange([x]));
    /** @type {(label: string, line: number[], colour: string) => import('../../../../charts/spec.js').Series} */
    const lineOf = (label, [intercept, slope], colour) => ({
      mark: 'line',
      label,
      colour,
      x: across.range,
      y: across.range.map((at) => intercept + slope * at),
      legend: true,
    });
    if (this.#points?.plot !== plot)
      this.#points = {
        plot,
        series: { mark: 'points', label: 'Data', x, y, colour: 'point', ...pointLook(x.length) },
      };
    return {
      summary: `${label} against ${name}, with your line and its two handles${best ? ', and the best line' : ''}.`,
      x: across,
      y: axisOf(this.lab.table.value, label, plot.range),
      series: [
        this.#points.series,
        { ...lineOf('Your line', own, 'series-1'), dashed: Boolean(best) },
        {
          mark: 'points',
          label: 'Handle',
          x: handles,
          y: heights,
          rows: [0, 1],
          colour: 'series-1',
          shape: 3,
          size: 10,
        },
        ...(best ? [lineOf('Best line', best, 'accent')] : []),
      ],
      underlay: (canvas) => paintSquares(plot, best ?? own, best ? 'accent' : 'series-1', canvas),
    };
  }

  render() {
    const { lab } = this;
    const plot = this.#plot.ask(lab, undefined);
    const fit = lab.fit.value;
    if (!plot || !fit) return waiting(this.#plot);
    const {
      handles: [left, right],
      range: [low, high],
    } = plot;
    const step = 10 ** Math.floor(Math.log10((high - low) / 100));
    const min = step * Math.ceil(low / step);
    const { heights: kept, revealed } = guessOf(lab);
    const heights = [0, 1].map((end) => {
      const height = kept?.[end];
      return typeof height === 'number'
        ? Math.min(Math.max(height, low), high)
        : step * Math.round((low + high) / 2 / step);
    });
    const slope = (heights[1] - heights[0]) / (right - left);
    const own = [heights[0] - slope * left, slope];
    const mse = this.#score.ask(lab, own);
    const best = revealed ? fit.coefficients.map(Number) : undefined;
    /** @type {(end: number, height?: number) => void} */
    const raise = (end, height = heights[end]) =>
      this.#keep({ heights: heights.with(end, height) });
    /** @type {import('../../../../charts/gestures.js').Actions} */
    const actions = { select: (end) => this.#select(end), move: (end, { y }) => raise(end, y) };
    // A finger moves only what is selected, so the handle on its side is, ahead of the chart.
    const aim = {
      capture: true,
      handleEvent: (
        /** @type {PointerEvent & { currentTarget: HTMLElement }} */ {
          pointerType,
          offsetX,
          currentTarget: chart,
        },
      ) =>
        pointerType === 'touch' &&
        Object.assign(chart, { selected: Number(offsetX > chart.clientWidth / 2) }),
    };
    const excess = Number(mse) / fit.metrics.mse - 1;
    const verdict =
      excess < 0.001
        ? 'You found it.'
        : excess < 1
          ? `Yours is ${formatNumber(100 * excess, 2)}% more.`
          : excess < 1e6
            ? `Yours is ${formatNumber(excess + 1, 3)} times that.`
            : '';
    const { kind } = axisOf(lab.table.value, plot.label, plot.range);
    return html`<div class="row caption score">
        <p role="status">Your MSE <b class="mark">${formatNumber(mse)}</b>
          ${best ? html`· Best <b class="best">${formatNumber(fit.metrics.mse)}</b> ${verdict}` : nothing}</p>
        <button class=${best ? '' : 'primary'} @click=${() => this.#keep({ revealed: !best })}>${best ? 'Try again' : 'Reveal the best line'}</button>
      </div>
      <leastwise-chart .words=${lab} class="guess" .spec=${guard([plot, `${heights} ${best}`], () => this.#spec(plot, heights, own, best))}
        .actions=${actions} .selected=${this.#handle} .bare=${!lab.shows('tools')} @pointerdown=${aim}></leastwise-chart>
      <div class="fields caption">${['Left handle', 'Right handle'].map((label, end) =>
        slider(
          label,
          { value: heights[end], min, max: high, step, text: formatValue(heights[end], kind) },
          (height) => raise(end, height),
        ),
      )}</div>
      <p class="caption hint">Your line is ${plot.label} = ${formatNumber(own[0])} ${slope < 0 ? '−' : '+'} ${formatNumber(Math.abs(slope))} · ${plot.name}.
        ${dateUnits(fit.predictors)}
        ${best ? 'The squares are now those of the best line.' : 'Drag the diamonds to make the squares small: the MSE is their average area.'}</p>`;
  }
}
