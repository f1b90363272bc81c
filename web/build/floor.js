// The oldest browsers that the lab serves. The build lowers syntax and CSS to them, and
// tests/compat checks what cannot be lowered.

export const FLOOR = { safari: '16.4', chrome: '111', firefox: '115' };

/** For esbuild: the package runs wherever the lab does, and in Node. */
export const PACKAGE_TARGET = ['node20', ...Object.entries(FLOOR).map((pair) => pair.join(''))];

/**
 * For esbuild. A browser below the floor has to parse the script, or it could not say that it is
 * too old. Safari 12 and Firefox 68 parse ES2019, but for these kinds of regular expression.
 */
export const SCRIPT_SYNTAX = {
  target: 'es2019',
  supported: {
    'regexp-dot-all-flag': false,
    'regexp-lookbehind-assertions': false,
    'regexp-named-capture-groups': false,
    'regexp-unicode-property-escapes': false,
  },
};

/** For Lightning CSS, which packs a version's parts into bytes. */
export const CSS_TARGETS = Object.fromEntries(
  Object.entries({ ...FLOOR, ios_saf: FLOOR.safari }).map(([browser, version]) => {
    const [major, minor = 0] = version.split('.').map(Number);
    return [browser, (major << 16) | (minor << 8)];
  }),
);
