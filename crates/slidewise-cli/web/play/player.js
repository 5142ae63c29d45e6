/** @import {Board} from "../board/board.js" */
/** @import {Game} from "./game.js" */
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
  #game;
  #board;

  /** @param {Game} game @param {Board} board */
  constructor(game, board) {
    super();
    this.#game = game;
    this.#board = board;
    game.on("load", () => this.stop());
    game.on("branch", () => this.stop());
  }

  /** @param {() => number} [speed] in place of the player's own */
  toggle(speed) {
    return this.isPlaying ? this.stop() : this.play(speed);
  }

  /** @param {() => number} speed */
  async play(speed = () => this.speed) {
    const [game, signal] = [this.#game, this.#job.start()];
    this.#become(true);
    try {
      if (game.ahead === 0) await game.goTo(0);
      // At a slow pace the first move, too, gets its time to be read.
      await pause(speed() < this.speed ? 1000 / speed() : 0);
      while (!signal.aborted && game.ahead > 0) {
        const count = Math.ceil(speed() / FRAMES);
        const milliseconds = (1000 * count) / speed();
        this.#board.beat = count > 1 ? 0 : Math.min(BEAT, milliseconds);
        await Promise.all([game.step(count), pause(milliseconds)]);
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
