// The engine in WebAssembly: one instance on the page for the rules, and a worker for each search.

import load, { respond } from "slidewise-bindings";
import { parse } from "../../slidewise-cli/web/engine/json.js";
import { download } from "./download.js";

/** @returns {Promise<import("../../slidewise-cli/web/engine/engine.js").Transport>} */
export async function wasmTransport() {
  const [packed, script] = await Promise.all([download("engine"), download("worker")]);
  const bytes = await new Response(
    packed.stream().pipeThrough(new DecompressionStream("gzip")),
  ).arrayBuffer();
  // Compiled once, it makes a new worker cheap.
  const module = await WebAssembly.compile(bytes);
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  await load({ module_or_path: module });

  const hire = () => {
    const worker = new Worker(address);
    worker.postMessage(module);
    return worker;
  };
  /** @type {Worker | undefined} It keeps the tables that it has built. */
  let idle = hire();

  return {
    ask: async (request) => parse(respond(request)),
    search: (request, signal, onProgress) =>
      new Promise((resolve, reject) => {
        const worker = idle ?? hire();
        idle = undefined;
        // Without shared memory a search cannot be told to stop, so its worker is ended.
        const dismiss = (/** @type {unknown} */ reason) => {
          worker.terminate();
          reject(reason);
        };
        const abort = () => dismiss(signal.reason);
        signal.addEventListener("abort", abort);
        worker.onerror = (event) => dismiss(new Error(`the search failed: ${event.message}`));
        worker.onmessage = ({ data }) => {
          const line = parse(data);
          if (line.progress) return onProgress(line);
          signal.removeEventListener("abort", abort);
          idle?.terminate();
          idle = worker;
          resolve(line);
        };
        worker.postMessage(request);
      }),
  };
}
