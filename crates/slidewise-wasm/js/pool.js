// Workers that each run one search at a time.

/**
 * @typedef {object} Thread what the workers of browsers and of Node have in common
 * @property {(message: unknown) => void} post
 * @property {(onLine: (line: string) => void, onError: (message: string) => void) => void} listen
 * @property {() => void} end
 * @property {(isBusy: boolean) => void} [keepAlive] whether it stops the process from ending
 */

/** @param {string} address of the worker's script @returns {Thread} */
export function webThread(address) {
  const worker = new Worker(address);
  return {
    post: (message) => worker.postMessage(message),
    listen(onLine, onError) {
      worker.onmessage = ({ data }) => onLine(data);
      worker.onerror = (event) => onError(event.message ?? "its worker could not be started");
    },
    end: () => worker.terminate(),
  };
}

export class Pool {
  #start;
  #parse;
  #vacancies;
  /** @type {Thread[]} They keep the tables that they have built. */
  #idle = [];
  /** @type {Set<() => void>} Each starts a search that waits. */
  #queue = new Set();

  /** @param {() => Thread} spawn @param {WebAssembly.Module} module compiled once, it makes a new worker cheap
   * @param {(line: string) => any} parse @param {number} size the searches that run at once */
  constructor(spawn, module, parse, size) {
    this.#start = () => {
      const thread = spawn();
      thread.post(module);
      return thread;
    };
    this.#parse = parse;
    this.#vacancies = size;
  }

  /** Starts a worker before it is needed. */
  warm() {
    this.#idle.push(this.#start());
  }

  /** @param {string} request @param {AbortSignal | undefined} signal @param {(news: any) => void} [onProgress]
   * @returns {Promise<any>} */
  async search(request, signal, onProgress) {
    signal?.throwIfAborted();
    let abort = () => {};
    /** @type {Promise<never>} */
    const aborted = new Promise((_, reject) => {
      abort = () => reject(signal?.reason);
    });
    signal?.addEventListener("abort", abort);
    try {
      await this.#takePlace(aborted);
      return await this.#run(request, aborted, onProgress).finally(() => this.#leavePlace());
    } finally {
      signal?.removeEventListener("abort", abort);
    }
  }

  /** @param {Promise<never>} aborted @returns {Promise<void> | undefined} */
  #takePlace(aborted) {
    if (this.#vacancies > 0) return void this.#vacancies--;
    return new Promise((resolve, reject) => {
      this.#queue.add(resolve);
      aborted.catch((reason) => this.#queue.delete(resolve) && reject(reason));
    });
  }

  #leavePlace() {
    const [next] = this.#queue;
    if (this.#queue.delete(next)) next();
    else this.#vacancies++;
    // Each holds the memory of its largest search.
    if (!next) for (const thread of this.#idle.splice(0, this.#idle.length - 1)) thread.end();
  }

  /** @param {string} request @param {Promise<never>} aborted @param {(news: any) => void} [onProgress] */
  async #run(request, aborted, onProgress) {
    const thread = this.#idle.pop() ?? this.#start();
    const answered = new Promise((resolve, reject) => {
      const onLine = (/** @type {string} */ text) => {
        const line = this.#parse(text);
        if (line.progress) onProgress?.(line);
        else resolve(line);
      };
      thread.listen(onLine, (message) => reject(new Error(`the search failed: ${message}`)));
    });
    thread.keepAlive?.(true);
    thread.post(request);
    try {
      const response = await Promise.race([aborted, answered]);
      thread.keepAlive?.(false);
      this.#idle.push(thread);
      return response;
    } catch (reason) {
      // Without shared memory a search cannot be told to stop, so its worker is ended.
      thread.listen(
        () => {},
        () => {},
      );
      thread.end();
      throw reason;
    }
  }
}
