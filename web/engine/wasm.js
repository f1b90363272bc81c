// Stands in for web/dist/wasm.js in the page. Base64 hides a file's repeats from gzip, so the build
// deflates the module first, which saves a quarter of its download.

let code = new Uint8Array();

export { code as default };

export async function unpackWasm() {
  const packed = atob(PACKED_WASM);
  const bytes = new Uint8Array(packed.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = packed.charCodeAt(i);
  const { readable, writable } = new DecompressionStream('deflate-raw');
  const writer = writable.getWriter();
  writer.write(bytes);
  writer.close();
  code = new Uint8Array(await new Response(readable).arrayBuffer());
}
