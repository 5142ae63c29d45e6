// The engine's tasks, over either transport. Every rule of every puzzle is on the other side.

/** @import {Answer, Decision, Position, Progress, Puzzle, Review, Scan, StateMap} from "./types.js" */
import { dataUrl } from "./data-url.js";
import { stringify } from "./json.js";

/**
 * Carries a request, as JSON, and brings back the response.
 * @typedef {object} Transport
 * @property {string} [remoteHost] where the engine runs, unless that is this device
 * @property {(request: string) => Promise<any>} ask for tasks that end at once
 * @property {(request: string, signal: AbortSignal, onProgress: (news: Progress) => void) => Promise<any>} search
 */

/** @param {any} response */
function valid(response) {
  if (response.status !== "invalid") return response;
  const place = [
    response.line ? `line ${response.line}` : "",
    response.column ? `column ${response.column}` : "",
  ].filter(Boolean);
  const message = place.length ? `${place.join(", ")}: ${response.error}` : response.error;
  throw new Refusal(message, response.error, response.remedy);
}

/** The engine cannot use the input. */
export class Refusal extends Error {
  /** @param {string} message @param {string} fault the message without its place
   * @param {string} [remedy] what may settle it */
  constructor(message, fault, remedy) {
    super(message);
    this.fault = fault;
    this.remedy = remedy;
  }
}

export class Engine {
  #transport;

  /** @param {Transport} transport */
  constructor(transport) {
    this.#transport = transport;
    this.remoteHost = transport.remoteHost;
  }

  /** @param {Puzzle | string} puzzle @param {string[]} [moves]
   * @param {Partial<Puzzle>} [settings] they win over the puzzle's own @returns {Promise<Position>} */
  position(puzzle, moves = [], settings = undefined) {
    return this.#ask({ task: "position", puzzle, moves, settings });
  }

  /** Every puzzle of a text. The notes name those that are not valid.
   * @param {string} text @param {Partial<Puzzle>} [settings] @returns {Promise<{puzzles: Puzzle[], notes?: string[]}>} */
  convert(text, settings) {
    return this.#ask({ task: "convert", puzzle: text, settings, skip_invalid: true });
  }

  /** @param {Puzzle} puzzle @param {string[]} moves @returns {Promise<number[]>} the fingerprint of each state */
  async trace(puzzle, moves) {
    return (await this.#ask({ task: "trace", puzzle, moves })).fingerprints;
  }

  /** @param {Puzzle} puzzle @param {string} format @returns {Promise<string>} */
  async export(puzzle, format) {
    return (await this.#ask({ task: "export", puzzle, format })).text;
  }

  /** @param {Blob} file @returns {Promise<string>} */
  async decode(file) {
    const bytes = (await dataUrl(file)).split(";base64,")[1] ?? "";
    return (await this.#ask({ task: "decode", bytes })).text;
  }

  /** @param {string[][]} board gems, of which some may float @returns {Promise<string[]>} */
  async settle(board) {
    return (await this.#ask({ task: "settle", board })).cells;
  }

  /** @returns {Promise<Decision>} the human method's tree */
  decisions() {
    return this.#ask({ task: "human-rules" });
  }

  /**
   * @param {Puzzle} puzzle
   * @param {string[]} after the moves that have been made
   * @param {AbortSignal} signal
   * @param {(news: Progress) => void} [onProgress]
   * @returns {Promise<Answer>}
   */
  solve(puzzle, after, signal, onProgress) {
    return this.#search({ task: "solve", puzzle, after }, signal, onProgress);
  }

  /** @param {string} picture a `data:` address @param {Partial<Puzzle>} settings
   * @param {number[][] | undefined} corners @param {AbortSignal} signal @returns {Promise<Scan>} */
  async scan(picture, settings, corners, signal) {
    const scan = await this.#search({ task: "scan", puzzle: picture, settings, corners }, signal);
    if (scan.status === "gave-up") throw new Error(scan.reason);
    return scan;
  }

  /** @param {Puzzle} puzzle @param {AbortSignal} signal @returns {Promise<Answer>} */
  check(puzzle, signal) {
    return this.#search({ task: "check", puzzle }, signal);
  }

  /** @param {Puzzle} puzzle @param {string[][]} lines @param {AbortSignal} signal @returns {Promise<StateMap>} */
  async explore(puzzle, lines, signal) {
    const map = await this.#search({ task: "explore", puzzle, lines }, signal);
    if (!map.places) throw new Error(map.reason);
    return map;
  }

  /** @param {Puzzle} puzzle @param {string[]} moves @param {AbortSignal} signal @returns {Promise<Review>} */
  async review(puzzle, moves, signal) {
    const review = await this.#search({ task: "review", puzzle, moves }, signal);
    if (!review.moves) throw new Error(review.reason);
    return review;
  }

  /** @param {object} order @param {AbortSignal} signal @returns {Promise<Puzzle>} */
  async generate(order, signal) {
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    const { puzzles } = await this.#search({ task: "generate", order: { ...order, seed } }, signal);
    if (puzzles.length === 0)
      throw new Error("no such puzzle was found in time: try another size or difficulty");
    return puzzles[0];
  }

  /** @param {object} request */
  async #ask(request) {
    const response = valid(await this.#transport.ask(stringify(request)));
    if (response.status === "gave-up") throw new Error(response.reason);
    return response;
  }

  /** @param {object} request @param {AbortSignal} signal @param {(news: Progress) => void} [onProgress] */
  async #search(request, signal, onProgress = () => {}) {
    signal.throwIfAborted();
    const response = await this.#transport.search(stringify(request), signal, (news) => {
      if (!signal.aborted) onProgress(news);
    });
    signal.throwIfAborted();
    return valid(response);
  }
}
