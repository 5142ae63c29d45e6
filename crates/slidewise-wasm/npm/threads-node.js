import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";

/** The globals of a web worker that the script uses. */
const PRELUDE = `
const { parentPort } = require("node:worker_threads");
globalThis.postMessage = (line) => parentPort.postMessage(line);
globalThis.addEventListener = (_, listener) => parentPort.on("message", (data) => listener({ data }));
globalThis.reportError = (error) => setTimeout(() => { throw error; });
`;

/** @type {typeof import("slidewise-threads").threads} */
export function threads(script) {
  /** @returns {import("../js/pool.js").Thread} */
  function spawn() {
    // With an inherited --input-type=module, the script would have no `require`.
    const worker = new Worker(PRELUDE + script, { eval: true, execArgv: [] });
    /** @type {((text: string) => void)[]} */
    let [onLine, onError] = [];
    worker.on("message", (line) => onLine(line)).on("error", (error) => onError(error.message));
    return {
      post: (message) => worker.postMessage(message),
      listen(...listeners) {
        [onLine, onError] = listeners;
      },
      end: () => worker.terminate(),
      keepAlive: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    };
  }
  return { spawn, cores: availableParallelism() };
}
