// The engine in WebAssembly: one instance on the page for the rules, and a worker for each search.

import load, { respond } from "slidewise-bindings";
import { parse } from "../../slidewise-cli/web/engine/json.js";
import { compile } from "./compile.js";
import { download } from "./download.js";
import { Pool, webThread } from "./pool.js";

/** @returns {Promise<import("../../slidewise-cli/web/engine/engine.js").Transport>} */
export async function wasmTransport() {
  const [packed, script] = await Promise.all([download("engine"), download("worker")]);
  const module = await compile(packed);
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  await load({ module_or_path: module });
  const pool = new Pool(() => webThread(address), module, parse, Number.POSITIVE_INFINITY);
  pool.warm();
  return {
    ask: async (request) => parse(respond(request)),
    search: (request, signal, onProgress) => pool.search(request, signal, onProgress),
  };
}
