/** Keeps the screen on, where the browser allows it. */
export class WakeLock {
  #isWanted = false;
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  #lock;

  constructor() {
    // The browser lets go whenever the page is out of sight.
    document.addEventListener("visibilitychange", () => this.#isWanted && !document.hidden && this.hold());
  }

  hold() {
    this.release();
    this.#isWanted = true;
    this.#lock = navigator.wakeLock?.request("screen").catch(() => undefined);
  }

  release() {
    this.#isWanted = false;
    this.#lock?.then((lock) => lock?.release());
    this.#lock = undefined;
  }
}
