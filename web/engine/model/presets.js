// The formulas of the model menu's curves.
import { quoteName } from '../../core/index.js';

/** @import { PresetName } from './preset-names.js' */

/**
 * `X` is x counted from near its first value, if 0 is far off. Every other letter is a parameter.
 * @typedef {object} Preset
 * @property {string} parameters
 * @property {(names: Record<string, string>) => string} plain The right side.
 * @property {Preset['plain']} [shifted] With an offset, if that is not `plain + c`.
 * @property {boolean} [law] Moving the origin of x makes it another curve.
 * @property {boolean} [levelled] It has a baseline of its own, and so takes no offset.
 */

/** @type {Record<PresetName, Preset>} */
const PRESETS = {
  exponential: { parameters: 'ak', plain: ({ a, k, X }) => `${a} * exp(${k} * ${X})` },
  power: { parameters: 'ab', plain: ({ a, b, X }) => `${a} * ${X}^${b}`, law: true },
  logarithmic: {
    parameters: 'abs',
    plain: ({ a, b, X }) => `${a} + ${b} * log${X[0] === '(' ? X : `(${X})`}`,
    shifted: ({ a, b, s, X }) => `${a} + ${b} * log(${X} + ${s})`,
    law: true,
  },
  logistic: {
    parameters: 'akm',
    plain: ({ a, k, m, x }) => `${a} / (1 + exp(-${k} * (${x} - ${m})))`,
  },
  peak: {
    parameters: 'ams',
    plain: ({ a, m, s, x }) => `${a} * exp(-(${x} - ${m})^2 / (2 * ${s}^2))`,
  },
  sine: {
    parameters: 'aTp',
    plain: ({ a, T, p, pi, X }) => `${a} * sin(2 * ${pi} * ${X} / ${T} + ${p})`,
  },
  saturation: {
    parameters: 'ah',
    plain: ({ a, h, X }) => `${a} * ${X} / (${h} + ${X})`,
    law: true,
  },
  damped: {
    parameters: 'akTp',
    plain: ({ a, k, T, p, pi, X }) =>
      `${a} * exp(-${k} * ${X}) * sin(2 * ${pi} * ${X} / ${T} + ${p})`,
  },
  lorentzian: {
    parameters: 'amw',
    plain: ({ a, m, w, x }) => `${a} / (1 + ((${x} - ${m}) / ${w})^2)`,
  },
  decays: {
    parameters: 'akbq',
    plain: ({ a, k, b, q, X }) => `${a} * exp(-${k} * ${X}) + ${b} * exp(-${q} * ${X})`,
  },
  dose: {
    parameters: 'admh',
    plain: ({ a, d, m, h, X }) => `${d} + (${a} - ${d}) / (1 + (${X} / ${m})^${h})`,
    law: true,
    levelled: true,
  },
};

/** @param {PresetName} name */
export const takesOffset = (name) => !PRESETS[name].levelled;

// How many of its own spans x may lie from 0 before it is counted from an origin of its own.
const FAR = 5;
const FAR_FOR_A_LAW = 50;

/** @typedef {{ name: string, type: string, min: number | null, max: number | null }} Axis */

/**
 * exp(k·x) overflows in seconds since 1970, and a law of x means nothing counted from the year 0.
 * But a law over a narrow range, such as 290 to 330 kelvin, must keep its own origin.
 * @param {Preset} preset
 * @param {Axis} x
 * @returns {string} what to add to x, such as ' - 1950'; '' if nothing
 */
function shiftOf({ law }, x) {
  const [min, max] = [x.min ?? 0, x.max ?? 0];
  const remoteness = Math.max(min, -max) / (max - min);
  const isTime = x.type === 'date' || /year|date|time/i.test(x.name);
  const far = remoteness > (law && !isTime ? FAR_FOR_A_LAW : FAR) || x.type === 'date';
  if (!far || !(max > min)) return '';
  const unit = 10 ** Math.floor(Math.log10(max - min) - 1);
  const origin = Number((Math.floor(min / unit) * unit).toPrecision(15));
  return ` ${origin < 0 ? '+' : '-'} ${Math.abs(origin)}`;
}

/**
 * A name for a parameter that nothing else has.
 * @param {string} wanted
 * @param {readonly string[]} taken
 */
export function freeName(wanted, taken) {
  let name = wanted;
  for (let count = 1; taken.includes(name); count++) name = wanted + count;
  return name;
}

/**
 * The formula, and a message for what each of its parameters means.
 * @param {{ name: PresetName, offset: boolean, response: string, x: Axis }} curve
 * @param {readonly string[]} columns the names of all of them
 */
export function writeCurve({ name, offset, response, x }, columns) {
  const preset = PRESETS[name];
  const shift = shiftOf(preset, x);
  const counted = (/** @type {string} */ text) => (shift ? `(${text}${shift})` : text);
  const parameters = [...preset.parameters, 'c'].map((letter) => [
    letter,
    freeName(letter, columns),
  ]);
  const names = {
    ...Object.fromEntries(parameters),
    pi: columns.includes('pi') ? String(Math.PI) : 'pi',
    x: quoteName(x.name),
    X: counted(quoteName(x.name)),
  };
  const plain = preset.plain(names);
  const right =
    offset && takesOffset(name) ? (preset.shifted?.(names) ?? `${plain} + ${names.c}`) : plain;
  /** @type {Record<string, import('../../messages/language.js').Message>} */
  const meanings = {};
  for (const [letter, parameter] of parameters) {
    const id = letter === 'c' ? 'preset.baseline' : `preset.meaning.${name}.${letter}`;
    meanings[parameter] = { id, values: { x: counted(x.name), name: parameter } };
  }
  return { formula: `${response} ~ ${right}`, meanings };
}
