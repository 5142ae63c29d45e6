/** @import {Board} from "../board/board.js" */
/** @import {Session} from "./session.js" */
import { BEAT } from "../board/board.js";
import { Job, pause } from "../engine/job.js";

/** Beyond this many boards a second, moves are skipped. */
const FRAMES = 30;

/** Plays the moves that lie ahead. It sends `change` as it starts and stops. */
export class Player extends EventTarget {
  /** Moves a second. */
  speed = 3;
  isPlaying = false;
  #job = new Job();
  #session;
  #board;

  /** @param {Session} session @param {Board} board */
  constructor(session, board) {
    super();
    this.#session = session;
    this.#board = board;
    session.on("load", () => this.stop());
    session.on("push", () => this.stop());
    let { tool } = session.game;
    session.on("change", () => {
      if (tool !== session.game.tool) this.stop();
      tool = session.game.tool;
    });
  }

  /** @param {() => number} [speed] in place of the player's own */
  toggle(speed) {
    return this.isPlaying ? this.stop() : this.play(speed);
  }

  /** @param {() => number} speed */
  async play(speed = () => this.speed) {
    const [session, signal] = [this.#session, this.#job.start()];
    this.#become(true);
    try {
      if (session.ahead === 0) await session.goTo(0);
      // At a slow pace the first move, too, gets its time to be read.
      await pause(speed() < this.speed ? 1000 / speed() : 0);
      while (!signal.aborted && session.ahead > 0) {
        const count = Math.ceil(speed() / FRAMES);
        const milliseconds = (1000 * count) / speed();
        this.#board.beat = count > 1 ? 0 : Math.min(BEAT, milliseconds);
        await Promise.all([session.step(count), pause(milliseconds)]);
      }
    } finally {
      if (!signal.aborted) this.stop();
    }
  }

  stop() {
    this.#job.cancel();
    this.#board.beat = BEAT;
    if (this.isPlaying) this.#become(false);
  }

  /** @param {boolean} isPlaying */
  #become(isPlaying) {
    this.isPlaying = isPlaying;
    this.dispatchEvent(new Event("change"));
  }
}
