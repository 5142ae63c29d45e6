import { webThread } from "../js/pool.js";

/** @type {typeof import("slidewise-threads").threads} */
export function threads(script) {
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return { spawn: () => webThread(address), cores: navigator.hardwareConcurrency };
}
