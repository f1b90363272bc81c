// The element's attributes: how each is read and checked, and where in the lab's state it goes.
import { CONTROLS } from './state/lab.js';
import { views } from './views/index.js';

/**
 * @typedef {object} Kind
 * @property {string} expected Completes "It must be …".
 * @property {(value: any) => unknown} passes
 * @property {(text: string) => unknown} [parse] Gives the text back if it makes no sense of it.
 */

/**
 * What the attributes ask for, in groups. `lab`, `read` and `fitOptions` are the element's own
 * concern; a group `settings.name` goes to that view's settings.
 * @typedef {Record<string, Record<string, any>>} Wishes
 */

/** @type {(list: unknown) => string[]} */
const words = (list) => String(list).match(/[^\s,]+/g) ?? [];
/** @param {unknown} value */
const isRecord = (value) => Object.prototype.toString.call(value) === '[object Object]';
/** @param {any} value */
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
/** @param {string} text */
const toNumber = (text) => (text.trim() && Number.isFinite(+text) ? +text : text);

/** @type {Kind} */
const TEXT = { expected: 'text', passes: (value) => typeof value === 'string' };
/** @type {(expected: string, passes: (value: number) => boolean) => Kind} */
const number = (expected, passes) => ({
  expected,
  parse: toNumber,
  passes: (value) => Number.isFinite(value) && passes(value),
});
/** @type {(choices: readonly string[]) => Kind} */
const oneOf = (choices) => ({
  expected: `one of: ${choices.join(' ')}`,
  passes: (value) => choices.includes(value),
});
/** @type {(choices: readonly string[]) => Kind} */
const someOf = (choices) => ({
  expected: `any of: ${choices.join(' ')}`,
  passes: (value) => words(value).every((word) => choices.includes(word)),
});
/** @type {(example: string, passes?: Kind['passes']) => Kind} */
const json = (example, passes = () => true) => ({
  expected: `JSON such as ${example}`,
  parse(text) {
    try {
      return JSON.parse(text);
    } catch {
      return text;
    }
  },
  passes: (value) => isRecord(value) && passes(value),
});

const COUNT = number('a whole number', isCount);
const PENALTY = number('a number from 0', (value) => value >= 0);
const VIEWS = views.map(({ name }) => name);
const SHOWN = { residuals: 'residuals', bands: 'bands', 'log-x': 'logX', 'log-y': 'logY' };

/** @type {Kind} */
const START = {
  expected: 'zeros, random, weights such as 1 0.5, or parameters such as a=1 k=0.5',
  parse(text) {
    const parts = words(text.replace(/\s*=\s*/g, '=')).map((word) => word.split('='));
    const numbers = parts.map((part) => toNumber(part.at(-1) ?? ''));
    if (!numbers.length || !numbers.every(Number.isFinite)) return text;
    if (parts.every(({ length }) => length === 1)) return numbers;
    if (parts.some(({ length }) => length !== 2)) return text;
    return Object.fromEntries(parts.map(([name], index) => [name, numbers[index]]));
  },
  passes: (value) =>
    typeof value === 'object'
      ? Object.values(value).every(Number.isFinite)
      : value === 'zeros' || value === 'random',
};

const EDITS = json(
  '{"excluded": [0]}',
  ({ names = {}, cells = [], added = 0, excluded = [] }) =>
    isRecord(names) &&
    Object.values(names).every(TEXT.passes) &&
    isCount(added) &&
    added <= 100_000 &&
    [cells, excluded].every(Array.isArray) &&
    excluded.every(isCount) &&
    cells.every((/** @type {any} */ cell) => isCount(cell?.row) && isCount(cell.column)),
);

/** @typedef {string | ((value: any) => Wishes)} Place A group, or all that a value asks for. */

/** @type {(group: string, keys: string[]) => Wishes} */
const switchedOn = (group, keys) => ({
  [group]: Object.fromEntries(keys.map((key) => [key, true])),
});

/** @type {Record<string, [Kind, Place]>} By property. Of two with one place, the later wins. */
const ATTRIBUTES = {
  src: [TEXT, 'lab'],
  data: [{ ...TEXT, passes: (value) => TEXT.passes(value) || value instanceof Blob }, 'lab'],
  name: [TEXT, 'lab'],
  credit: [TEXT, 'lab'],
  truth: [TEXT, 'lab'],
  readOptions: [json('{"header": false}'), (read) => ({ read })],
  delimiter: [TEXT, (mark) => ({ read: { delimiter: mark === 'tab' ? '\t' : mark } })],
  decimal: [oneOf(['.', ',']), 'read'],
  missing: [TEXT, (list) => ({ read: { missing: list.match(/\S+/g) ?? [] } })],
  edits: [EDITS, 'lab'],
  formula: [TEXT, 'lab'],
  curve: [{ ...TEXT, passes: () => true }, (on) => ({ fitOptions: on ? { curve: true } : {} })],
  ridge: [PENALTY, 'fitOptions'],
  lasso: [PENALTY, 'fitOptions'],
  sigma: [TEXT, 'fitOptions'],
  test: [number('a share from 0 to below 1', (share) => share >= 0 && share < 1), 'fitOptions'],
  seed: [COUNT, (seed) => ({ fitOptions: { seed }, 'settings.random': { seed } })],
  learningRate: [number('a number above 0', (rate) => rate > 0), 'settings.descent'],
  scaling: [oneOf(['none', 'range', 'standard']), 'settings.descent'],
  method: [oneOf(['plain', 'momentum', 'adam']), 'settings.descent'],
  batchSize: [
    number('a whole number from 1', (size) => isCount(size) && size > 0),
    'settings.descent',
  ],
  steps: [COUNT, 'settings.descent'],
  start: [START, (start) => ({ [isRecord(start) ? 'fitOptions' : 'settings.descent']: { start } })],
  chart: [oneOf(['curve', '3d', 'effects', 'actual', 'guess']), 'settings.fit'],
  show: [
    someOf(Object.keys(SHOWN)),
    (list) =>
      switchedOn(
        'settings.fit',
        words(list).map((word) => Reflect.get(SHOWN, word)),
      ),
  ],
  predict: [
    {
      expected: 'like speed=5; sex=male',
      passes: (list) => /^([^=;]+=[^;]*(;|$)\s*)*$/.test(list),
    },
    (list) => {
      const inputs = Array.from(list.matchAll(/([^=;]+)=([^;]*)/g), ([, ...pair]) =>
        pair.map((/** @type {string} */ text) => text.trim()),
      );
      return { 'settings.predict': { source: true, inputs } };
    },
  ],
  compare: [
    oneOf(['degree', 'predictors', 'ridge', 'lasso']),
    (by) => ({ 'settings.compare': { by } }),
  ],
  folds: [
    number('a whole number from 2', (folds) => isCount(folds) && folds > 1),
    'settings.compare',
  ],
  panels: [
    someOf(['table', 'maths', 'inference', 'options', 'export', 'reading', 'generator']),
    (list) => switchedOn('settings.panels', words(list)),
  ],
  settings: [
    json('{"fit": {"bands": true}}', (groups) => Object.values(groups).every(isRecord)),
    (groups) =>
      Object.fromEntries(Object.entries(groups).map(([name, own]) => [`settings.${name}`, own])),
  ],
  views: [someOf(VIEWS), (list) => ({ lab: { views: words(list) } })],
  view: [oneOf(VIEWS), 'lab'],
  controls: [
    someOf(['all', 'none', ...CONTROLS]),
    (list) => ({ lab: { controls: words(list).includes('all') ? CONTROLS : words(list) } }),
  ],
  theme: [oneOf(['light', 'dark', 'auto']), 'lab'],
};

/** @param {string} property */
const attributeOf = (property) => property.replace(/[A-Z]/g, '-$&').toLowerCase();

/** @type {(property: string, value: unknown) => unknown} */
const parsed = (property, value) =>
  typeof value === 'string' ? (ATTRIBUTES[property][0].parse?.(value) ?? value) : value;

/** @type {(property: string, value: unknown) => string | null} */
function written(property, value) {
  if (value === null || value === undefined) return null;
  if (Array.isArray(value)) return value.join(' ');
  if (!isRecord(value)) return String(value);
  return property === 'start'
    ? Object.entries(value)
        .map((pair) => pair.join('='))
        .join(' ')
    : JSON.stringify(value);
}

/** Lit's declarations of the properties. */
export const properties = Object.fromEntries(
  Object.keys(ATTRIBUTES).map((property) => [
    property,
    property === 'curve'
      ? { type: Boolean, reflect: true }
      : {
          attribute: attributeOf(property),
          reflect: property !== 'data',
          converter: {
            fromAttribute: (/** @type {string | null} */ text) => parsed(property, text),
            toAttribute: (/** @type {unknown} */ value) => written(property, value),
          },
        },
  ]),
);

/**
 * A value that makes no sense is left out, and complained of.
 * @param {HTMLElement} element
 */
export function readAttributes(element) {
  /** @type {Wishes} */
  const wishes = { lab: {}, read: {}, fitOptions: {} };
  const complaints = [];
  for (const [property, [{ passes, expected }, place]] of Object.entries(ATTRIBUTES)) {
    const value = parsed(property, Reflect.get(element, property)) ?? null;
    if (value === null) continue;
    if (!passes(value)) {
      const text = written(property, value)?.slice(0, 60);
      complaints.push(`${attributeOf(property)}="${text}" is ignored. It must be ${expected}.`);
      continue;
    }
    const asked = typeof place === 'string' ? { [place]: { [property]: value } } : place(value);
    for (const [group, own] of Object.entries(asked)) wishes[group] = { ...wishes[group], ...own };
  }
  return { wishes, complaints };
}

/**
 * Takes over what differs between two wishes, and leaves the rest as the reader has set it.
 * @template {object} Values
 * @param {Values | undefined} current
 * @param {Wishes[string]} before
 * @param {Wishes[string]} after
 * @returns {Values} `current` itself, if nothing differs
 */
export function follow(current, before = {}, after = {}) {
  const changed = Object.keys({ ...before, ...after }).filter(
    (key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]),
  );
  if (current && changed.length === 0) return current;
  const entries = [...Object.entries(current ?? {}), ...changed.map((key) => [key, after[key]])];
  return /** @type {Values} */ (
    Object.fromEntries(
      [...new Map(/** @type {any} */ (entries))].filter(([, value]) => value !== undefined),
    )
  );
}
