/** @param {Blob} packed the engine's module, gzipped */
export async function compile(packed) {
  const stream = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}
