// Runs searches off the page's thread. Its first message is the engine's module, and each later one a request.

import load, { search } from "slidewise-bindings";

/** @type {Promise<unknown> | undefined} */
let loaded;

addEventListener("message", ({ data }) => {
  if (loaded) loaded.then(() => search(data)).catch(reportError);
  else loaded = load({ module_or_path: data });
});
