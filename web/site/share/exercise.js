// A lab's state in the terms of the element's attributes, which never change their meaning. Links,
// tags and saved pages are all made from this, so none depends on how the lab keeps its state.

/** @import { State } from '../../lab/state/store.js' */

/**
 * @typedef {object} Exercise
 * @property {Record<string, string>} attributes
 * @property {string} [data] The table's text.
 * @property {string} [example] In place of `data`, the name of one of the page's examples.
 */

/** Where in `settings` each of these attributes is found. */
const SETTINGS = {
  seed: ['random', 'seed'],
  'learning-rate': ['descent', 'learningRate'],
  scaling: ['descent', 'scaling'],
  method: ['descent', 'method'],
  'batch-size': ['descent', 'batchSize'],
  steps: ['descent', 'steps'],
  start: ['descent', 'start'],
  chart: ['fit', 'chart'],
  compare: ['compare', 'by'],
  folds: ['compare', 'folds'],
};
const SHOWN = { residuals: 'residuals', bands: 'bands', 'log-x': 'logX', 'log-y': 'logY' };
const PANELS = ['table', 'maths', 'inference', 'options', 'export'];

/** These say nothing of the data: no name, level or value. */
const IMPERSONAL = [
  ...Object.keys(SETTINGS),
  ...['ridge', 'lasso', 'test', 'show', 'panels', 'views', 'view', 'controls', 'theme'],
];
const OF_THE_MODEL = ['formula', 'curve', 'sigma'];
const OF_THE_DATA = ['name', 'credit', 'truth', 'read-options', 'edits', 'settings'];

/** All that a link or a saved page may set. `src` is not among them: neither causes a request. */
export const ATTRIBUTES = [...IMPERSONAL, ...OF_THE_MODEL, ...OF_THE_DATA];

/** @param {unknown} value */
const isEmpty = (value) =>
  value === undefined ||
  value === null ||
  value === '' ||
  (typeof value === 'object' && Object.keys(value).length === 0);

/** @param {object} values */
const filled = (values) =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => !isEmpty(value)));

/** @param {State['edits']} edits */
export const editsMade = (edits) => filled({ ...edits, added: edits.added || null });

/** @param {unknown} value */
function asText(value) {
  if (value === true) return '';
  if (Array.isArray(value)) return value.join(' ');
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

/**
 * The views' settings, as attributes of their own where they have one, and the rest as `settings`.
 * @param {State} state
 */
function settingsOf({ settings, data, fitOptions }) {
  // Open dialogs, answered questions and a saved model's panel are no part of an exercise.
  const { panels, questions, saved, generator, ...rest } = /** @type {Record<string, any>} */ (
    structuredClone(settings)
  );
  for (const [name, own] of Object.entries(rest)) {
    if (!own.source) continue;
    if (own.source === data?.source.id) own.source = true;
    else delete rest[name];
  }
  const take = (/** @type {string[]} */ [name, key]) => {
    const value = rest[name]?.[key];
    delete rest[name]?.[key];
    return value;
  };
  const named = Object.fromEntries(
    Object.entries(SETTINGS).map(([name, place]) => [name, take(place)]),
  );
  // The attribute seeds the split too, which may have a seed of its own.
  if (fitOptions.test && (fitOptions.seed ?? 1) !== (named.seed ?? 1)) {
    rest.random = { seed: named.seed ?? 1 };
    named.seed = fitOptions.seed ?? 1;
  }
  const show = Object.entries(SHOWN).flatMap(([word, key]) => (take(['fit', key]) ? [word] : []));
  return {
    ...named,
    show,
    panels: PANELS.filter((name) => panels?.[name]),
    settings: filled(rest),
  };
}

/**
 * Every attribute that it takes to show this state again, but for the data's text.
 * @param {State} state
 * @param {object} readOptions
 * @returns {Exercise['attributes']}
 */
export function attributesOf(state, readOptions) {
  const { name, credit, truth } = /** @type {Record<string, unknown>} */ (state.data?.source ?? {});
  const { start, seed, ...fitOptions } = state.fitOptions;
  const parameters = Object.entries(start ?? {}).map((pair) => pair.join('='));
  const all = {
    formula: state.formula,
    ...filled(settingsOf(state)),
    ...filled({ ...fitOptions, start: parameters }),
    view: state.view,
    'read-options': readOptions,
    edits: editsMade(state.edits),
    name,
    credit,
    truth,
  };
  return Object.fromEntries(
    Object.entries(filled(all)).map(([key, value]) => [key, asText(value)]),
  );
}

/**
 * Leaves out all that tells of the data. Weights to start from may have been fitted to it.
 * @param {Exercise['attributes']} attributes
 * @param {boolean} withModel keeps the formula, which names columns
 */
export function withoutData(attributes, withModel) {
  const kept = ([name, value] = ['', '']) =>
    name === 'start' && !/^(zeros|random)$/.test(value)
      ? withModel && value.includes('=')
      : IMPERSONAL.includes(name) || (withModel && OF_THE_MODEL.includes(name));
  return Object.fromEntries(Object.entries(attributes).filter(kept));
}

/**
 * @param {HTMLElement} element a <leastwise-lab>
 * @param {{ attributes: Exercise['attributes'], data?: string | Blob }} exercise
 */
export function applyExercise(element, { attributes, data }) {
  for (const name of ATTRIBUTES) {
    if (!Object.hasOwn(attributes, name)) element.removeAttribute(name);
    else if (element.getAttribute(name) !== attributes[name])
      element.setAttribute(name, attributes[name]);
  }
  Object.assign(element, { data });
}
