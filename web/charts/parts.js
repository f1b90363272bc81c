// The parts of a chart that are text.
import { html, nothing } from 'lit';
import { BAND_OPACITY } from './layers.js';
import { SHAPES } from './theme.js';

/** @import { Formats, Words } from './formats.js' */
/** @import { ChartSpec } from './spec.js' */

const GLYPHS = { circle: '●○', triangle: '▲△', rect: '■□', rectRot: '◆◇', star: '✳✳' };
const LISTED_POINTS = 200;
const LISTED_ON_A_LINE = 11;

/**
 * @param {Formats} format
 * @param {import('./axes.js').Axis} axis
 * @param {number} value
 */
export const textOn = (format, { levels, kind }, value) =>
  levels?.[Math.round(value)] ?? format.value(value, kind);

/** @param {ChartSpec} spec */
export const legendEntries = ({ series }) =>
  series
    .filter((one) => one.legend)
    .map(({ label, mark, colour, shape = 0, hollow, dashed, opacity = BAND_OPACITY }) => {
      const point = GLYPHS[SHAPES[shape % SHAPES.length]][hollow ? 1 : 0];
      const glyph = { points: point, line: dashed ? '╍' : '━', band: '█' }[mark];
      return { label, glyph, colour, opacity: mark === 'band' ? Math.min(1, 2 * opacity) : 1 };
    });

/**
 * @param {Words} words
 * @param {ChartSpec} spec
 */
export function legend({ say }, spec) {
  const entries = legendEntries(spec).map(
    ({ label, glyph, colour, opacity }) =>
      html`<li><i aria-hidden="true" .style=${`color:var(--${colour});opacity:${opacity}`}>${glyph}</i>${label}</li>`,
  );
  return entries.length
    ? html`<ul class="legend" aria-label=${say('chart.legend')}>${entries}</ul>`
    : nothing;
}

/**
 * @param {Words} words
 * @param {import('./gestures.js').Actions} actions
 */
export const keyHelp = ({ say }, { select, move, add, exclude, zoom, pick, help }) =>
  [
    select && say('chart.keys.select'),
    move && say('chart.keys.move'),
    exclude && say('chart.keys.exclude'),
    add && say('chart.keys.add'),
    pick && say(select ? 'chart.keys.pick' : 'chart.keys.cursor'),
    help,
    zoom && say('chart.keys.zoom'),
  ]
    .filter(Boolean)
    .join(' · ');

/**
 * @param {Words} words
 * @param {ChartSpec} spec
 */
function seriesTable({ say, format }, spec) {
  const rows = spec.series.flatMap(({ label: name, mark, x, y, upper, errors, errorsX, rows }) => {
    const count = x.length;
    const listed = Math.min(count, mark === 'points' ? LISTED_POINTS : LISTED_ON_A_LINE);
    const isPart = listed < count && mark === 'points';
    const label = isPart ? say('chart.series-part', { label: name, listed, count }) : name;
    return Array.from({ length: listed }, (_, place) => {
      const i = Math.round((place * (count - 1)) / (listed - 1 || 1));
      const lower = textOn(format, spec.y, y[i]);
      const height = upper
        ? say('chart.band', { lower, upper: textOn(format, spec.y, upper[i]) })
        : lower;
      return [
        rows ? say('chart.series-row', { label, row: rows[i] + 1 }) : label,
        textOn(format, spec.x, x[i]) + (errorsX ? ` ± ${format.value(errorsX[i])}` : ''),
        errors ? `${height} ± ${format.value(errors[i])}` : height,
      ];
    });
  });
  return [[say('chart.series'), spec.x.label, spec.y.label], ...rows];
}

/**
 * @param {Words} words
 * @param {ChartSpec} spec
 */
export function numbersTable(words, spec) {
  const [head, ...rows] = spec.table?.() ?? seriesTable(words, spec);
  return html`<div class="numbers" tabindex="0" role="group" aria-label=${words.say('chart.numbers-table')}>
    <table>
      <caption>${spec.summary}</caption>
      <thead><tr>${head.map((text) => html`<th>${text}</th>`)}</tr></thead>
      <tbody>${rows.map(([name, ...cells]) => html`<tr><th scope="row">${name}</th>${cells.map((text) => html`<td>${text}</td>`)}</tr>`)}</tbody>
    </table>
  </div>`;
}
