// Documents from attributes, and attributes from documents, by the table in attributes.js.
import { BLANK } from '../../engine/document/document.js';
import { place, valueAt, withValue, withValues } from '../../engine/document/places.js';
import { ATTRIBUTES } from './attributes.js';
import { FLAG, isRecord, printed } from './value-kinds.js';

/** @import { Draft, Source } from '../../engine/document/document.js' */
/** @import { Assignments } from '../../engine/document/places.js' */
/** @import { Message } from '../../messages/language.js' */
/** @import { Tells } from './attributes.js' */

/** @typedef {Record<string, string>} AttributeTexts By attribute, as they stand in a tag. */
/** @typedef {Record<string, any>} Values By property. */

const LONGEST_QUOTED = 60;
const PROPERTIES = Object.keys(ATTRIBUTES);

/** @param {string} property */
const attributeOf = (property) => property.replace(/[A-Z]/g, '-$&').toLowerCase();

/** @type {(property: string, value: unknown) => unknown} */
const parsed = (property, value) =>
  typeof value === 'string' ? (ATTRIBUTES[property].kind.parse?.(value) ?? value) : value;

/** @type {(property: string, value: unknown) => string | null} */
const written = (property, value) =>
  value === null || value === undefined || value === false
    ? null
    : (ATTRIBUTES[property].kind.print ?? printed)(value);

/** @type {(property: string, value: unknown) => Tells} */
function tellsOf(property, value) {
  const { tells } = ATTRIBUTES[property];
  return typeof tells === 'function' ? tells(value) : tells;
}

/** Lit's declarations. Setting a value again counts, since the reader may have changed it since. */
export const properties = Object.fromEntries(
  PROPERTIES.map((property) => [
    property,
    {
      attribute: attributeOf(property),
      reflect: property !== 'data',
      hasChanged: () => true,
      converter: {
        fromAttribute: (/** @type {string | null} */ text) =>
          parsed(property, text) ?? (ATTRIBUTES[property].kind === FLAG ? false : null),
        toAttribute: (/** @type {unknown} */ value) => written(property, value),
      },
    },
  ]),
);

/**
 * The values that make sense, and a complaint about each other one.
 * @param {(property: string) => unknown} given
 */
export function checkedValues(given) {
  /** @type {Values} */
  const values = {};
  /** @type {Message[]} */
  const complaints = [];
  for (const property of PROPERTIES) {
    const { passes, expected } = ATTRIBUTES[property].kind;
    const value = parsed(property, given(property)) ?? false;
    if (value === false) continue;
    if (passes(value)) values[property] = value;
    else {
      const text = printed(value).slice(0, LONGEST_QUOTED);
      complaints.push({
        id: 'attribute.ignored',
        values: { name: attributeOf(property), text, expected },
      });
    }
  }
  return { values, complaints };
}

/** @param {AttributeTexts} attributes */
export const valuesIn = (attributes) =>
  checkedValues((property) => valueAt(attributes, [attributeOf(property)])).values;

/** @type {(values: Values, properties?: string[]) => Assignments} */
export const assignmentsOf = (values, properties = PROPERTIES) =>
  properties.flatMap((property) =>
    property in values ? ATTRIBUTES[property].read(values[property]) : [],
  );

/**
 * @param {Values} values
 * @param {Source} source
 * @returns {Draft}
 */
export const draftOf = (values, source) =>
  withValues({ ...BLANK, data: { source, options: {} } }, assignmentsOf(values));

/**
 * The values that still apply when the reader opens data other than that which they came with.
 * @param {Values} values
 */
export const forOtherData = (values) =>
  Object.fromEntries(
    Object.entries(values).filter(
      ([property, value]) => !ATTRIBUTES[property].tuned && tellsOf(property, value) !== 'data',
    ),
  );

/**
 * Without all that is empty or unset, to any depth; nothing if that is everything.
 * @type {(value: unknown, depth: number) => unknown}
 */
function filled(value, depth) {
  if (value === '' || value === null || (Array.isArray(value) && value.length === 0))
    return undefined;
  if (!isRecord(value)) return value;
  const entries = Object.entries(/** @type {object} */ (value))
    .map(([key, inner]) => [key, depth > 0 ? filled(inner, depth - 1) : inner])
    .filter(([, inner]) => inner !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/**
 * Every attribute that it takes to show this draft again, but for the data's bytes.
 * @param {Draft} draft with its edits by row
 * @param {readonly Tells[]} [allowed] what they may give away
 * @returns {AttributeTexts}
 */
export function attributesOf(draft, allowed = ['model', 'data']) {
  let left = withOneSeed(draft);
  /** @type {import('./attributes.js').Take} */
  function take(dotted, isSpelled = () => true) {
    const value = valueAt(left, place(dotted));
    if (isSpelled(value)) left = withValue(left, place(dotted), undefined);
    return value;
  }
  const spelled = PROPERTIES.flatMap((property) => {
    const depth = property === 'settings' || property === 'edits' ? 1 : 0;
    const value = filled(ATTRIBUTES[property].write?.(take), depth);
    const tells = tellsOf(property, value);
    const text = tells && !allowed.includes(tells) ? null : written(property, value);
    return text === null ? [] : [[attributeOf(property), text]];
  });
  return Object.fromEntries(spelled);
}

/**
 * The attribute `seed` sets two seeds, so one that differs from the other must be stated.
 * @param {Draft} draft
 */
function withOneSeed(draft) {
  const [ofSplit, ofRest] = ['fitOptions.seed', 'settings.random.seed'].map(place);
  const split = valueAt(draft, ofSplit) ?? (draft.fitOptions.test ? 1 : undefined);
  const rest = valueAt(draft, ofRest) ?? 1;
  const agree = split === undefined || split === rest;
  return withValues(draft, [
    [ofSplit, agree ? undefined : split],
    [ofRest, agree && rest === 1 ? undefined : rest],
  ]);
}

/**
 * Gives an element these attributes, and takes away its others. `src` is not among them, so
 * neither a link nor a saved page can cause a request.
 * @param {HTMLElement} element
 * @param {AttributeTexts} attributes
 */
export function setAttributes(element, attributes) {
  for (const name of PROPERTIES.map(attributeOf)) {
    if (name === 'src' || name === 'data') continue;
    const text = valueAt(attributes, [name]) ?? null;
    if (text === element.getAttribute(name)) continue;
    if (text === null) element.removeAttribute(name);
    else element.setAttribute(name, text);
  }
}
