/** @import {Engine} from "../engine/engine.js" */
/** @import {Puzzle} from "../engine/types.js" */

/** No request replays many more moves than this. */
const STRETCH = 10_000;

/** How many moves two lists begin alike with. @param {string[]} some @param {string[]} others */
export function agreement(some, others) {
  const first = some.findIndex((move, index) => move !== others[index]);
  return first < 0 ? some.length : first;
}

/** A list of moves from a puzzle's start, and the way to any position along it. */
export class Line {
  #engine;
  /** For each stretch of moves: a position no later than its start, written as a puzzle. */
  #milestones;

  /** @param {Engine} engine @param {Puzzle} puzzle @param {string[]} moves */
  constructor(engine, puzzle, moves) {
    this.#engine = engine;
    this.#milestones = [{ puzzle, at: 0 }];
    this.moves = moves;
  }

  /** The position after so many moves, as a puzzle and the few moves since. @param {number} count */
  async locate(count) {
    const stretch = Math.floor(Math.max(count - 1, 0) / STRETCH);
    for (let known = this.#milestones.length; known <= stretch; known += 1) {
      const [last, at] = [this.#milestones[known - 1], known * STRETCH];
      const { puzzle, faithful } = await this.#engine.position(last.puzzle, this.moves.slice(last.at, at));
      this.#milestones[known] = faithful ? { puzzle, at } : last;
    }
    const { puzzle, at } = this.#milestones[stretch];
    return { puzzle, after: this.moves.slice(at, count) };
  }

  /** @param {number} count */
  async positionAt(count) {
    const { puzzle, after } = await this.locate(count);
    return this.#engine.position(puzzle, after);
  }
}
