/** @import {Game} from "../state/game.js" */
import { amend, ownLine } from "../state/game.js";

/** Measures the player's time: from the first move to the win, while their own game is in sight. */
export class Clock {
  /** @type {number | undefined} */
  #since;

  get #unbanked() {
    return this.#since === undefined ? 0 : performance.now() - this.#since;
  }

  get isRunning() {
    return this.#since !== undefined;
  }

  /** @param {Game} game */
  read(game) {
    return game.isRestarted ? 0 : ownLine(game).elapsed + this.#unbanked;
  }

  /** Stops, and gives the game with the time up to now. @param {Game} game */
  bank(game) {
    const banked = this.isRunning ? amend(game, "own", { elapsed: this.read(game) }) : game;
    this.#since = undefined;
    return banked;
  }

  /** @param {Game} game */
  resume(game) {
    const { moves, win } = ownLine(game);
    if (game.mode === "own" && moves.length > 0 && !win && !game.isRestarted)
      this.#since ??= performance.now();
  }
}
