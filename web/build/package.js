// Writes the npm package: the core as an ES module and as CommonJS, and its type declarations.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { bundle, licences } from './bundle.js';

const ENTRY = 'web/core/index.js';

rmSync('web/dist/types', { recursive: true, force: true });
mkdirSync('web/dist/types', { recursive: true });

await build({
  entryPoints: ['.build/leastwise.wasm'],
  loader: { '.wasm': 'binary' },
  target: 'es2022',
  format: 'esm',
  outfile: 'web/dist/wasm.js',
});
writeFileSync(
  'web/dist/wasm.d.ts',
  'declare const code: Uint8Array<ArrayBuffer>;\nexport default code;\n',
);

// The libraries come in their forms for browsers, which need no module of Node's, but for the
// decoder: Node 20's own loses the € of windows-1252.
const alias = { '@exodus/bytes/encoding-browser.js': '@exodus/bytes/encoding.js' };
await bundle(ENTRY, { alias });
const footer = { js: licences() };

/**
 * The decoder's tables are seldom used, and an import passes over one string faster than over code.
 * @type {import('esbuild').Plugin}
 */
const jsonAsText = {
  name: 'json-as-text',
  setup({ onLoad }) {
    onLoad({ filter: /\.json$/ }, ({ path }) => {
      const compact = JSON.stringify(JSON.parse(readFileSync(path, 'utf8')));
      return { contents: `module.exports = JSON.parse(${JSON.stringify(compact)});` };
    });
  },
};

for (const [format, ending] of /** @type {const} */ ([
  ['esm', ''],
  ['cjs', 'c'],
])) {
  await build({
    entryPoints: [ENTRY],
    bundle: true,
    target: 'es2022',
    legalComments: 'none',
    alias,
    footer,
    plugins: [jsonAsText],
    format,
    outfile: `web/dist/leastwise.${ending}js`,
  });
  writeFileSync(`web/dist/leastwise.d.${ending}ts`, "export * from './types/core/index.js';\n");
}

execFileSync('node_modules/.bin/tsc', ['-p', 'web/core'], { stdio: 'inherit' });
// Declared as CommonJS, one set of types can stand behind both import and require.
writeFileSync('web/dist/types/package.json', '{ "type": "commonjs" }\n');
