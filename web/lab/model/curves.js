// The model menu's curves: writes their formulas, and recognises them again.
import { quoteName } from '../../core/base/formula.js';
import { columnsIn } from './formula.js';

/** @import { ColumnFacts } from '../../engine/table/facts.js' */
/** @import { Piece } from './formula.js' */

/**
 * @typedef {object} Preset
 * @property {string} label
 * @property {string} plain The right side. X is x counted from near its first value, if 0 is far off.
 * @property {string} [offset] With an offset, if that is not `plain + c`.
 * @property {boolean} [law] Moving the origin of x makes it another curve.
 * @property {Record<string, string>} meanings Of the parameters; X stands as above.
 */

/** @type {Preset[]} */
export const PRESETS = [
  {
    label: 'Exponential',
    plain: 'a * exp(k * X)',
    meanings: {
      a: 'the height where X is 0',
      k: 'the rate: the height doubles or halves every 0.693 / |k|',
    },
  },
  {
    label: 'Power',
    plain: 'a * X^b',
    law: true,
    meanings: { a: 'the height where X is 1', b: 'doubling X multiplies the height by 2^b' },
  },
  {
    label: 'Logarithmic',
    plain: 'a + b * log(X)',
    offset: 'a + b * log(X + s)',
    law: true,
    meanings: {
      a: 'the value where the logarithm is 0',
      b: 'the change when what is inside the logarithm grows 2.718 times',
      s: 'the shift along X',
    },
  },
  {
    label: 'Logistic',
    plain: 'a / (1 + exp(-k * (x - m)))',
    meanings: { a: 'the height of the step', k: 'its steepness', m: 'its midpoint' },
  },
  {
    label: 'Gaussian peak',
    plain: 'a * exp(-(x - m)^2 / (2 * s^2))',
    meanings: {
      a: 'the height of the peak',
      m: 'its centre',
      s: 'its standard deviation: the full width at half height is 2.355 |s|',
    },
  },
  {
    label: 'Sine',
    plain: 'a * sin(2 * pi * X / T + p)',
    meanings: { a: 'the amplitude', T: 'the period', p: 'the phase in radians where X is 0' },
  },
  {
    label: 'Saturation',
    plain: 'a * X / (h + X)',
    law: true,
    meanings: { a: 'the height that it tends to', h: 'the X at which it has half that height' },
  },
];

/**
 * exp(k·x) overflows in seconds since 1970, and a law of x means nothing counted from the year 0.
 * But a law over a narrow range, such as 290 to 330 kelvin, must keep its own origin.
 * @param {Preset} preset
 * @param {ColumnFacts} column
 */
function fromOrigin({ law }, { name, type, summary }) {
  const [min, max] = [summary.min ?? 0, summary.max ?? 0];
  const remoteness = Math.max(min, -max) / (max - min);
  const isTime = type === 'date' || /year|date|time/i.test(name);
  const far = remoteness > (law && !isTime ? 50 : 5) || type === 'date';
  if (!far || !(max > min)) return quoteName(name);
  const unit = 10 ** Math.floor(Math.log10(max - min) - 1);
  const origin = Number((Math.floor(min / unit) * unit).toPrecision(15));
  return `(${quoteName(name)} ${origin < 0 ? '+' : '-'} ${Math.abs(origin)})`;
}

/**
 * A name for a parameter that no column has.
 * @param {string} wanted
 * @param {readonly string[]} taken
 */
export function freeName(wanted, taken) {
  let name = wanted;
  for (let count = 1; taken.includes(name); count++) name = wanted + count;
  return name;
}

/**
 * @param {{ preset: Preset, offset: boolean, response: Piece, x: string }} curve
 * @param {ColumnFacts[]} columns
 */
export function writeCurve({ preset, offset, response, x }, columns) {
  const names = columns.map(({ name }) => name);
  const template = offset ? (preset.offset ?? `${preset.plain} + c`) : preset.plain;
  const counted = fromOrigin(preset, columns[names.indexOf(x)]);
  const right = template.replace(/(?<=log)\(X\)|\b(\w|pi)\b/g, (word) => {
    if (word === '(X)') return counted[0] === '(' ? counted : `(${counted})`;
    if (word === 'pi') return names.includes(word) ? String(Math.PI) : word;
    if (/\d/.test(word)) return word;
    return { X: counted, x: quoteName(x) }[word] ?? freeName(word, names);
  });
  /** @type {Record<string, string>} */
  const all = { ...preset.meanings, c: 'the baseline, from which heights are measured' };
  const meanings = new Map(
    Object.entries(all).map(([name, text]) => [
      freeName(name, names),
      text.replace('X', () => counted.replaceAll('`', '')),
    ]),
  );
  return { formula: `${response.text} ~ ${right}`, meanings };
}

/**
 * What can be told from a curve's text alone, since one that does not converge has no model to ask.
 * @param {string} formula
 * @param {ColumnFacts[]} columns
 */
export function readCurve(formula, columns) {
  const names = columns.map(({ name }) => name);
  const [, left = '', right = ''] = formula.match(/^((?:`[^`]*`|[^~=`])*)[~=](.*)/s) ?? [];
  const response = { text: left.trim(), column: columnsIn(left, names)[0] ?? '' };
  const [x] = columnsIn(right, names, true);
  const matches = (x === undefined ? [] : PRESETS)
    .flatMap((preset) => [false, true].map((offset) => ({ preset, offset, response, x })))
    .map((curve) => ({ ...curve, ...writeCurve(curve, columns) }));
  return {
    response,
    x: /** @type {string | undefined} */ (x),
    match: matches.find((curve) => curve.formula === formula),
  };
}
