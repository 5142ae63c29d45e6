/** The time spent on a game. It stands still while the page is out of sight. */
export class Clock {
  #banked = 0;
  /** @type {number | undefined} */
  #since;

  constructor() {
    document.addEventListener("visibilitychange", () => document.hidden && this.stop());
  }

  get elapsed() {
    return this.#banked + (this.#since === undefined ? 0 : performance.now() - this.#since);
  }

  /** @param {number} milliseconds */
  reset(milliseconds = 0) {
    this.#banked = milliseconds;
    this.#since = undefined;
  }

  run() {
    this.#since ??= performance.now();
  }

  stop() {
    this.reset(this.elapsed);
  }
}
