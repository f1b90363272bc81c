// The 3-D stage: two predictors on the floor, the response above them, and the fitted surface.
import { html } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { paintSpace } from '../../../../charts/space.js';
import { paddedRange } from '../../../../engine/drawing/range.js';
import { axisOf, inputTexts, kindNamed } from '../../../ui/axis.js';
import { probabilityLabel } from '../../../ui/outcome.js';
import { caption, groupLooks, LONG_TITLE, pointSeries, Stage } from './stage.js';

/** @import { Camera, Pixel, Scene } from '../../../../charts/space.js' */

/** @typedef {NonNullable<import('../../../state/engine-client.js').Result<'plotSpace'>>} Plot */

// `turn` counts from the view that faces the surface.
const HOME = { turn: 0, tilt: 20 };
const STEEPEST = 80;
const DEGREES_A_PIXEL = 0.45;
const DRAG_THRESHOLD = 4;
const MOST_LISTED = 200;
const SYMBOLS = ['x₁', 'x₂', 'y'];

const MOVES = /** @type {const} */ ([
  { key: 'ArrowLeft', sign: '←', label: 'space.left', turn: -10, tilt: 0 },
  { key: 'ArrowRight', sign: '→', label: 'space.right', turn: 10, tilt: 0 },
  { key: 'ArrowUp', sign: '↑', label: 'space.up', turn: 0, tilt: -5 },
  { key: 'ArrowDown', sign: '↓', label: 'space.down', turn: 0, tilt: 5 },
]);

/**
 * The predictors that are numbers with a scale, not groups.
 * @param {import('../../../../engine/model/facts.js').FitFacts | undefined} fit
 */
export const scaledPredictors = (fit) =>
  (fit?.predictors ?? [])
    .filter(({ name, levels, values }) => !levels && !values && name !== fit?.shape.group?.column)
    .map(({ name }) => name);

/**
 * @param {import('../../../state/lab.js').Lab} lab
 * @param {Plot} plot
 * @returns {Scene}
 */
function sceneOf(lab, plot) {
  const { names, floor, grid, side, surfaces, y, fitted, rows } = plot;
  // A surface that runs far beyond the data is cut off, or the points would be flattened.
  const [low, high] = paddedRange([y]);
  const [least, most] = paddedRange([y, ...surfaces]);
  const [bottom, top] = [
    Math.max(least, low - (high - low) / 2),
    Math.min(most, high + (high - low) / 2),
  ];
  const looks = groupLooks(plot);
  const tiles = surfaces.flatMap((heights, group) =>
    [...heights.keys()].flatMap((i) => {
      const corners = [i, i + 1, i + side + 1, i + side].map((k) => [
        grid[0][k],
        grid[1][k],
        heights[k],
      ]);
      const whole = (i + 1) % side && corners.every(([, , z]) => Number.isFinite(z));
      const inside = corners.some(([, , z]) => z > bottom && z < top);
      const [across, along] = [i % side, Math.floor(i / side)];
      const onRim = [along === 0, across === side - 2, along === side - 2, across === 0];
      const rim = [0, 1, 2, 3].filter((edge) => onRim[edge]);
      return whole && inside ? [{ colour: looks[group].colour, corners, rim }] : [];
    }),
  );
  return {
    axes: [
      ...names.map((name, j) => axisOf(lab, name, paddedRange([floor[j], grid[j]]))),
      axisOf(lab, plot.outcome ? probabilityLabel(lab, plot.outcome.names) : plot.yLabel, [
        bottom,
        top,
      ]),
    ],
    points: pointSeries(lab, plot).flatMap(({ members, shape, colour, hollow }) =>
      members.map((i) => ({
        at: [floor[0][i], floor[1][i], y[i]],
        fitted: fitted[i],
        row: rows[i],
        shape,
        colour,
        hollow,
      })),
    ),
    tiles,
  };
}

export class SpaceStage extends Stage {
  #plot = this.query('plotSpace');
  /** @type {{ x: number, y: number, from: Camera, to?: Camera } | undefined} */
  #drag;
  /** @type {(Pixel & { row: number })[]} */
  #places = [];

  get #camera() {
    const { turn, tilt } = this.lab.settings('space', HOME);
    return this.#drag?.to ?? (tilt >= 0 && tilt <= STEEPEST ? { turn, tilt } : HOME);
  }

  /** @type {(turn: number, tilt: number, from?: Camera) => Camera} */
  #turned = (turn, tilt, from = this.#camera) => ({
    turn: (from.turn + turn) % 360,
    tilt: Math.min(Math.max(from.tilt + tilt, 0), STEEPEST),
  });

  /** @param {PointerEvent} event */
  #pointer(event) {
    const { type, clientX: x, clientY: y } = event;
    const [canvas] = event.composedPath();
    const drag = this.#drag;
    if (!(canvas instanceof HTMLCanvasElement)) return;
    if (type === 'pointerdown' && event.button === 0) {
      canvas.setPointerCapture(event.pointerId);
      this.#drag = { x, y, from: this.#camera };
    } else if (drag && type === 'pointermove') {
      if (!drag.to && Math.hypot(x - drag.x, y - drag.y) < DRAG_THRESHOLD) return;
      drag.to = this.#turned(
        DEGREES_A_PIXEL * (x - drag.x),
        DEGREES_A_PIXEL * (y - drag.y),
        drag.from,
      );
      this.chart?.repaint();
    } else if (drag) {
      this.#drag = undefined;
      if (drag.to) return this.lab.configure('space', drag.to);
      const { left, top } = canvas.getBoundingClientRect();
      const distance = (/** @type {Pixel} */ place) =>
        Math.hypot(left + place.x - x, top + place.y - y);
      const [nearest] = this.#places
        .filter((place) => distance(place) < 16)
        .sort((a, b) => distance(a) - distance(b));
      if (type === 'pointerup') this.lab.change({ selection: nearest?.row ?? null });
    }
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { lab } = this;
    const move = MOVES.find(({ key }) => key === event.key);
    const [origin] = event.composedPath();
    if (
      !move ||
      event.altKey ||
      /** @type {Element} */ (origin).getAttribute('role') !== 'application'
    )
      return;
    event.preventDefault();
    const { turn, tilt } = move;
    if (!event.shiftKey) return lab.configure('space', this.#turned(turn, tilt));
    const rows = this.#places.toSorted((a, b) => a.x - b.x).map(({ row }) => row);
    const next = rows.indexOf(lab.document.selection ?? -1) + Math.sign(turn + tilt);
    lab.change({ selection: rows.at(next % rows.length) ?? null });
  }

  /**
   * @param {Plot} plot
   * @param {number} i
   */
  #cells(plot, i) {
    const { lab } = this;
    const { names, yLabel, floor, y, fitted, group, rows } = plot;
    const values = [floor[0][i], floor[1][i], y[i], fitted[i]];
    const kinds = [...names, yLabel, yLabel].map((name) => kindNamed(lab, name));
    const name = groupLooks(plot)[group[i]]?.name;
    return [
      lab.say(name ? 'space.row-in-group' : 'fit.row', { row: rows[i] + 1, name }),
      ...values.map((value, j) => lab.format.value(value, kinds[j], 5)),
    ];
  }

  /**
   * @param {Plot} plot
   * @returns {import('../../../../charts/spec.js').ChartSpec}
   */
  #spec(plot) {
    const { lab } = this;
    const { names, yLabel, rows, groupName, side, surfaces } = plot;
    const scene = sceneOf(lab, plot);
    // A long title has no room along an edge of the box, so a symbol stands there for it.
    const key = scene.axes.flatMap((axis, j) => {
      if (axis.label.length <= LONG_TITLE) return [];
      const label = `${SYMBOLS[j]} = ${axis.label}`;
      axis.label = SYMBOLS[j];
      return { mark: /** @type {const} */ ('line'), label, colour: 'muted', legend: true };
    });
    // With its highest corner at the back, a surface is seen from above and not edge on.
    const corners = [side * side - 1, side - 1, 0, side * side - side].map(
      (i) => surfaces[0][i] || -Infinity,
    );
    const facing = 60 + 90 * corners.indexOf(Math.max(...corners));
    const hidden = { ...scene.axes[2], hidden: true };
    const values = { names, y: yLabel, count: rows.length, groupName, grouped: Boolean(groupName) };
    return {
      summary: lab.say('space.summary', values),
      x: hidden,
      y: hidden,
      series: [...pointSeries(lab, plot), ...key].map((series) => ({ ...series, x: [], y: [] })),
      table: () => [
        [lab.say('space.point'), ...names, yLabel, lab.say('space.fitted')],
        ...rows.slice(0, MOST_LISTED).map((_, i) => this.#cells(plot, i)),
      ],
      underlay: (canvas) => {
        const { turn, tilt } = this.#camera;
        const places = paintSpace(
          scene,
          { turn: facing + turn, tilt },
          this.lab.document.selection,
          canvas,
        );
        this.#places = places.map((place, i) => ({ ...place, row: scene.points[i].row }));
      },
    };
  }

  updated() {
    this.chart?.repaint();
  }

  /** @param {Plot} plot */
  #selected(plot) {
    const i = plot.rows.indexOf(this.lab.document.selection ?? -1);
    if (i < 0) return '';
    const [row, ...cells] = this.#cells(plot, i);
    const values = [...plot.names, plot.yLabel].map((name, j) => `${name} ${cells[j]}`);
    return this.lab.language.compose('space.selected', {
      row: html`<b>${row}</b>`,
      values: this.lab.format.list(values),
      fitted: cells.at(-1),
    });
  }

  /** @param {Plot} plot */
  #draw(plot) {
    const { lab } = this;
    const { say } = lab;
    const moves = MOVES.map(
      ({
        sign,
        label,
        turn,
        tilt,
      }) => html`<button class="quiet" aria-label=${say(label)} title=${say(label)}
        @click=${() => lab.configure('space', this.#turned(turn, tilt))}>${sign}</button>`,
    );
    const inputs = inputTexts(lab, plot.held);
    return html`<leastwise-chart .words=${lab} .spec=${guard([plot, lab.table.value], () => this.#spec(plot))} .bare=${!lab.shows('tools')}
        .actions=${{ help: say('space.keys') }} @keydown=${this.#key}
        @pointerdown=${this.#pointer} @pointermove=${this.#pointer} @pointerup=${this.#pointer} @pointercancel=${this.#pointer}>
        ${moves}
        <button class="quiet" @click=${() => lab.configure('space', HOME)}>${say('space.reset')}</button>
      </leastwise-chart>
      <p class="caption small" role="status">${this.#selected(plot)}</p>
      ${caption(lab, plot, [say('space.caption'), inputs.length > 0 && say('space.drawn-at', { inputs })])}`;
  }

  render() {
    this.#plot.ask(this.lab, scaledPredictors(this.lab.fit.value));
    return this.show(this.#plot, (plot) => this.#draw(plot));
  }
}
