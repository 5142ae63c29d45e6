// Starts the app on the engine in WebAssembly, and where it has a manifest, as a web app.

import { start } from "../../slidewise-cli/web/app.js";
import { collectShared } from "./shared.js";
import { wasmTransport } from "./transport.js";

/** @param {Awaited<ReturnType<typeof start>>} importer */
async function installAsWebApp(importer) {
  if (
    !document.querySelector("link[rel=manifest]") ||
    !navigator.serviceWorker ||
    location.protocol === "file:"
  )
    return;
  // The app works without it, as it must in a private window.
  navigator.serviceWorker.register("service-worker.js").catch(() => {});
  addEventListener("appinstalled", () => navigator.storage.persist());
  /** @param {{files: FileSystemFileHandle[]}} launch */
  const openFiles = async ({ files }) =>
    importer.receive(await Promise.all(files.map((handle) => handle.getFile())));
  /** @type {any} */ (globalThis).launchQueue?.setConsumer(openFiles);
  await collectShared((files, text) => importer.receive(files, text));
}

start(wasmTransport()).then(installAsWebApp);
