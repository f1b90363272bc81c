// Writes web/dist/chardetng.js: chardetng-wasm, set up by its first call and not by its import.
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { build } from 'esbuild';
import { embedded } from './bundle.js';
import { PACKAGE_TARGET } from './floor.js';

/**
 * The library imports its wasm as a module, which only some bundlers and no classic script can do.
 * @type {import('esbuild').Plugin}
 */
const wasmOnDemand = {
  name: 'wasm-on-demand',
  setup({ onLoad }) {
    onLoad({ filter: /\.wasm$/ }, ({ path }) => {
      const code = readFileSync(path);
      const names = WebAssembly.Module.exports(new WebAssembly.Module(code)).map(
        ({ name }) => name,
      );
      return {
        contents: `${embedded(code)}
          import * as glue from './chardetng_wasm_bg.js';
          export let ${names};
          export function setUp() {
            if (memory) return;
            const imports = { './chardetng_wasm_bg.js': { __wbindgen_throw: glue.__wbindgen_throw } };
            ({ ${names} } = new WebAssembly.Instance(new WebAssembly.Module(bytes()), imports).exports);
          }`,
        resolveDir: dirname(path),
      };
    });
  },
};

await build({
  stdin: {
    contents: `import { detect as guess } from './chardetng_wasm_bg.js';
        import { setUp } from './chardetng_wasm_bg.wasm';
        export function detect(bytes) {
          setUp();
          return guess(bytes);
        }`,
    resolveDir: 'node_modules/chardetng-wasm/dist',
  },
  bundle: true,
  target: PACKAGE_TARGET,
  format: 'esm',
  external: ['fflate'],
  // Only a Node without TextDecoder would reach it.
  define: { module: 'undefined' },
  plugins: [wasmOnDemand],
  outfile: 'web/dist/chardetng.js',
});
writeFileSync('web/dist/chardetng.d.ts', "export { detect } from 'chardetng-wasm';\n");
