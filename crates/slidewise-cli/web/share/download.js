import { h } from "../ui/dom.js";

/** @param {string} name @param {Blob} file */
export function download(name, file) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
