// Writes web/dist/chardetng.js: chardetng-wasm, set up by its first call and not by its import.
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { build } from 'esbuild';
import { compress } from 'lzma1';
import { PACKAGE_TARGET } from './floor.js';

/**
 * The library imports its wasm as a module, which only some bundlers and no classic script can do.
 * Few files need it, so it waits in LZMA, which is slow to unpack but a fifth smaller than gzip.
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
        contents: `import { decompress } from 'lzma1';
          import * as glue from './chardetng_wasm_bg.js';
          export let ${names};
          export function setUp() {
            if (memory) return;
            const packed = atob('${Buffer.from(compress(code, 7)).toString('base64')}');
            const code = decompress(Uint8Array.from(packed, (byte) => byte.charCodeAt(0)));
            const imports = { './chardetng_wasm_bg.js': { __wbindgen_throw: glue.__wbindgen_throw } };
            ({ ${names} } = new WebAssembly.Instance(new WebAssembly.Module(code), imports).exports);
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
  external: ['lzma1'],
  // Only a Node without TextDecoder would reach it.
  define: { module: 'undefined' },
  plugins: [wasmOnDemand],
  outfile: 'web/dist/chardetng.js',
});
writeFileSync('web/dist/chardetng.d.ts', "export { detect } from 'chardetng-wasm';\n");
