// Writes the element as one classic script.
import { readFileSync, writeFileSync } from 'node:fs';
import { deflateRawSync, gzipSync } from 'node:zlib';
import { BYTE_ORDER_MARK, bundle, guarded, loweredCss, portable } from './bundle.js';
import { noticesOf } from './notices.js';

/** @import { Plugin } from 'esbuild' */

const MOST_GZIPPED_BYTES = 600_000;

const wasm = readFileSync('.build/leastwise.wasm');

/**
 * Base64 hides a file's repeats from gzip, so the core is deflated first: a quarter less to download.
 * @type {Plugin}
 */
const enginePlugin = {
  name: 'engine',
  setup({ onLoad }) {
    onLoad({ filter: /dist.wasm\.js$/ }, () => ({
      contents: `import { inflateSync, strToU8 } from 'fflate';
        const packed = atob('${deflateRawSync(wasm, { level: 9 }).toString('base64')}');
        export default inflateSync(strToU8(packed, true), { out: new Uint8Array(${wasm.length}) });`,
    }));
  },
};

/** @type {(engine: string) => Plugin} */
const labPlugin = (engine) => ({
  name: 'lab',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^leastwise:engine$/ }, ({ path }) => ({ path, namespace: 'engine' }));
    onLoad({ filter: /./, namespace: 'engine' }, () => ({
      contents: `export default function () { ${engine}; return engine; }`,
    }));
    onLoad({ filter: /\.css$/ }, ({ path }) => ({
      contents: `import { unsafeCSS } from 'lit'; export default unsafeCSS(${JSON.stringify(loweredCss(path))});`,
      loader: 'js',
    }));
  },
});

const engine = await bundle('web/engine/serve.js', {
  globalName: 'engine',
  plugins: [enginePlugin],
});
const lab = await bundle('web/lab/index.js', { plugins: [labPlugin(engine.code)] });
if (lab.inputs.includes('web/glue/bridge.js')) {
  const inEngine = lab.inputs.filter((path) => path.startsWith('web/engine/'));
  const fault = `The core is in the script twice. One of these files leads to it: ${inEngine}`;
  if (process.env.CI) throw new Error(fault);
  console.error(fault);
}

const code = await guarded(lab.code, 'browser.refuse()');
const script = BYTE_ORDER_MARK + portable(code + noticesOf([...engine.inputs, ...lab.inputs]));
writeFileSync('web/dist/leastwise-lab.js', script);
writeFileSync('web/dist/leastwise-lab-full.js', script);

const gzipped = gzipSync(script).length;
const size = `leastwise-lab.js is ${(gzipped / 1000).toFixed(1)} kB gzipped, of at most ${MOST_GZIPPED_BYTES / 1000}`;
const tooLarge = gzipped > MOST_GZIPPED_BYTES;
// Another Emscripten may make a larger core, which should not keep anyone from running the lab.
if (tooLarge && process.env.CI) throw new Error(size);
console.error(`» ${size}${tooLarge ? ': TOO LARGE, which fails in CI' : ''}`);
