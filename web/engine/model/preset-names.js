/** The curves of the model menu, in its order. The page imports this, so it imports nothing. */
export const PRESET_NAMES = /** @type {const} */ ([
  'exponential',
  'power',
  'logarithmic',
  'logistic',
  'peak',
  'sine',
  'saturation',
  'damped',
  'lorentzian',
  'decays',
  'dose',
]);

/** @typedef {(typeof PRESET_NAMES)[number]} PresetName */
