// The licences of all that a bundle holds.
import { readdirSync, readFileSync } from 'node:fs';

/** Compiled code has libraries inside it, which no package.json tells of. */
const COMPILED_IN = [
  { input: /leastwise\.wasm|dist\/wasm\.js/, notices: ['emscripten', 'musl', 'fdlibm'] },
  { input: /chardetng/, notices: ['chardetng'] },
];

/** @param {string} folder of an npm package */
function licenceOf(folder) {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${folder} has no licence file.`);
  return `${folder.replace(/.*node_modules\//, '')}\n\n${readFileSync(`${folder}/${file}`, 'utf8')}`;
}

/**
 * A comment with each library's own licence file, whole.
 * @param {string[]} inputs the paths of the files that went into the bundle
 */
export function noticesOf(inputs) {
  // detector.js has bundled this library beforehand.
  const paths = inputs.map((path) =>
    path.replace(/^web.dist.chardetng.js$/, 'node_modules/chardetng-wasm'),
  );
  const folders = paths.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  const compiled = COMPILED_IN.filter(({ input }) => inputs.some((path) => input.test(path)));
  const texts = [
    ...[...new Set(folders)].sort().map(licenceOf),
    ...compiled
      .flatMap(({ notices }) => notices)
      .map((name) => readFileSync(`web/build/notices/${name}.txt`, 'utf8')),
  ];
  const joined = texts.map((text) => text.trim().replaceAll('\r', '')).join('\n\n----\n\n');
  const inComment = joined.replaceAll('*/', '* /').replaceAll('©', '(c)');
  return `/*! Leastwise includes these libraries.\n\n${inComment}\n*/\n`;
}
