// From what the user has typed or chosen to the value that each predictor takes. The page shows
// the result, so a menu cannot show one level while the prediction uses another.
import { fittedProfile, groupRanges } from '../model/rows.js';
import { readTyped } from '../work/typed.js';

/** @import { Model } from '../../core/index.js' */
/** @import { Message } from '../../messages/language.js' */

/** @typedef {number | string} Value */

/** Each costs a pass over the rows. Those that the user has set come first. */
const MOST_GROUPINGS = 8;

/**
 * @typedef {object} Input
 * @property {string} name
 * @property {Value} value
 * @property {Value} typical
 * @property {boolean} given The value is the user's, and not the typical one.
 * @property {Message} [refusal] Why the user's text cannot be read.
 * @property {string} [unseen] A level that was asked for, but is not in the rows fitted.
 */

/**
 * @param {Model['predictors']} predictors
 * @param {readonly Value[]} typical for each of them
 * @param {readonly unknown[]} pairs of a name and a text or number, perhaps from a link
 * @returns {Input[]}
 */
export function resolveInputs(predictors, typical, pairs) {
  const asked = new Map(/** @type {[unknown, unknown][]} */ (pairs.filter(Array.isArray)));
  return predictors.map((predictor, j) => {
    const { name, levels, values } = predictor;
    /** @type {Value[] | undefined} */
    const choices = levels ?? values;
    const usual = choices && !choices.includes(typical[j]) ? choices[0] : typical[j];
    const unset = { name, value: usual, typical: usual, given: false };
    const wanted = asked.get(name);
    if (typeof wanted !== 'number' && (typeof wanted !== 'string' || !wanted.trim())) return unset;
    /** @type {{ value?: Value | null, refusal?: Message }} */
    let read = { value: wanted };
    if (levels) read = { value: String(wanted) };
    else if (typeof wanted === 'string') read = readTyped(predictor, wanted);
    const { value, refusal } = read;
    if (choices && !choices.includes(value ?? Number.NaN))
      return { ...unset, unseen: String(wanted) };
    return value == null ? { ...unset, refusal } : { ...unset, value, given: true };
  });
}

/**
 * @typedef {object} Extrapolation
 * @property {string} name
 * @property {number} min
 * @property {number} max
 * @property {{ name: string, value: Value }} [group] The range is that of this group's rows.
 */

/**
 * @param {Input} input
 * @param {Omit<Extrapolation, 'name'>} range
 */
const isOutside = ({ value }, { min, max }) => Number(value) < min || Number(value) > max;

/**
 * The inputs that lie outside all the rows fitted.
 * @param {Model['predictors']} predictors
 * @param {readonly Input[]} inputs
 * @returns {Extrapolation[]}
 */
export const outsideData = (predictors, inputs) =>
  predictors.flatMap(({ name, min = -Infinity, max = Infinity }, j) =>
    isOutside(inputs[j], { min, max }) ? { name, min, max } : [],
  );

/**
 * The inputs that lie outside all the rows fitted, or else outside those of their group.
 * @param {import('../work/work.js').Work} work
 * @param {readonly Input[]} inputs
 */
export function* extrapolations(work, inputs) {
  const { predictors } = yield* work.model();
  const found = new Map(outsideData(predictors, inputs).map((one) => [one.name, one]));
  const profile = yield* fittedProfile(work);
  const groups = inputs.filter((_, j) => profile[j].values);
  const looked =
    groups.length < inputs.length ? groups.toSorted((a, b) => +b.given - +a.given) : [];
  for (const { name: by, value } of looked.slice(0, MOST_GROUPINGS)) {
    const { ranges } = (yield* groupRanges(work, by)).find(({ level }) => level === value) ?? {};
    for (const input of ranges ? inputs : []) {
      const { name } = input;
      const [min, max] = ranges?.[name] ?? [-Infinity, Infinity];
      if (!found.has(name) && isOutside(input, { min, max }))
        found.set(name, { name, min, max, group: { name: by, value } });
    }
  }
  return [...found.values()];
}
