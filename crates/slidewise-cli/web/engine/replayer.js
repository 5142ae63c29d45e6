/** @import {Engine} from "./engine.js" */
/** @import {Puzzle} from "./types.js" */

/** No request replays many more moves than this. */
const STRETCH = 10_000;

/** The way to any position of one puzzle, along any moves. */
export class Replayer {
  #engine;
  #puzzle;
  /** For each stretch of a list of moves: a position no later than its start, written as a puzzle.
   * @type {WeakMap<string[], {puzzle: Puzzle, at: number}[]>} */
  #milestones = new WeakMap();

  /** @param {Engine} engine @param {Puzzle} puzzle */
  constructor(engine, puzzle) {
    this.#engine = engine;
    this.#puzzle = puzzle;
  }

  /** The position after so many moves, as a puzzle and the few moves since. @param {string[]} moves @param {number} count */
  async locate(moves, count) {
    const milestones = this.#milestones.get(moves) ?? [{ puzzle: this.#puzzle, at: 0 }];
    this.#milestones.set(moves, milestones);
    const stretch = Math.floor(Math.max(count - 1, 0) / STRETCH);
    for (let known = milestones.length; known <= stretch; known += 1) {
      const [last, at] = [milestones[known - 1], known * STRETCH];
      const { puzzle, faithful } = await this.#engine.position(last.puzzle, moves.slice(last.at, at));
      milestones[known] = faithful ? { puzzle, at } : last;
    }
    const { puzzle, at } = milestones[stretch];
    return { puzzle, after: moves.slice(at, count) };
  }

  /** @param {string[]} moves @param {number} count */
  async positionAt(moves, count) {
    const { puzzle, after } = await this.locate(moves, count);
    return this.#engine.position(puzzle, after);
  }
}
