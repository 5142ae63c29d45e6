/** Work of which only the latest counts: starting it cancels what went before. */
export class Job {
  #controller = new AbortController();

  start() {
    this.cancel();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }

  cancel() {
    this.#controller.abort();
  }
}

/** @param {unknown} error */
export const isCancellation = (error) => error instanceof DOMException && error.name === "AbortError";

/** @param {number} milliseconds @returns {Promise<void>} */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
