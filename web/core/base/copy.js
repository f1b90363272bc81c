/**
 * A deep copy of arrays and plain objects, so that no result shares anything with what made it.
 * Unlike structuredClone's, its arrays belong to the caller's realm, as a test runner's sandbox needs.
 * @template Value
 * @param {Value} value
 * @returns {Value}
 */
export function copy(value) {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return /** @type {Value} */ (value.map(copy));
  /** @type {any} */
  const copied = { ...value };
  for (const key of Object.keys(copied)) copied[key] = copy(copied[key]);
  return copied;
}
