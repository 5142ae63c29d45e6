// Fetches what the page links to, and shows how that goes.

import { pause } from "../../slidewise-cli/web/engine/job.js";
import { notify, withdraw } from "../../slidewise-cli/web/ui/notices.js";

const RETRY_MILLISECONDS = 1500;

/** @param {string} address @param {(bytes: number) => void} onProgress */
async function once(address, onProgress) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  let bytes = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      bytes += chunk.length;
      onProgress(bytes);
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter)).blob();
}

/** @param {string} id a `link` element's. If it has `data-bytes`, the loading bar follows it */
export async function download(id) {
  const link = /** @type {HTMLLinkElement} */ (document.getElementById(id));
  const bar = link.dataset.bytes ? document.querySelector("#loading progress") : null;
  const onProgress = (/** @type {number} */ bytes) =>
    bar?.setAttribute("value", `${bytes / Number(link.dataset.bytes)}`);
  for (;;) {
    const file = await once(link.getAttribute("href") ?? "", onProgress).catch(() => undefined);
    if (file) {
      withdraw(`download ${id}`);
      return file;
    }
    if (bar) notify(`download ${id}`, "The app could not be loaded. Is there a connection? It keeps trying.");
    await pause(RETRY_MILLISECONDS);
  }
}
