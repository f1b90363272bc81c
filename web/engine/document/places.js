// A place is a path into a document, such as settings, descent, learningRate.

/** @typedef {readonly string[]} Place */
/** @typedef {readonly (readonly [Place, unknown])[]} Assignments */

/** @param {string} dotted */
export const place = (dotted) => dotted.split('.');

/** @type {(holder: any, place: Place) => any} */
export const valueAt = (holder, path) =>
  path.reduce((inner, key) => (Object.hasOwn(inner ?? {}, key) ? inner[key] : undefined), holder);

/**
 * A copy with this value in that place; `undefined` removes what is there.
 * @template Holder
 * @param {Holder} holder
 * @param {Place} path
 * @param {unknown} value
 * @returns {Holder}
 */
export function withValue(holder, path, value) {
  if (valueAt(holder, path) === value) return holder;
  const [key, ...rest] = path;
  const inner = rest.length ? withValue(valueAt(holder, [key]), rest, value) : value;
  const { [key]: _, ...others } = /** @type {any} */ (holder ?? {});
  return inner === undefined ? others : { ...holder, [key]: inner };
}

/** @type {<Holder>(holder: Holder, assignments: Assignments) => Holder} */
export const withValues = (holder, assignments) =>
  assignments.reduce((sofar, [path, value]) => withValue(sofar, path, value), holder);
