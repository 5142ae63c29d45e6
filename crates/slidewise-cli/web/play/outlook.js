/** @import {Answer, Position} from "../engine/types.js" */
/** @import {Session} from "./session.js" */
import { Refusal } from "../engine/engine.js";
import { isCancellation, Job } from "../engine/job.js";

const SECONDS = 2;

/** Finds out, unasked, when the game cannot be won. It sends `change` as it learns. */
export class Outlook extends EventTarget {
  /** Why the start has no solution. @type {Answer | undefined} */
  impossible;
  /** @type {{position: Position, answer: Answer} | undefined} */
  #loss;
  #session;
  #jobs = { start: new Job(), later: new Job() };
  /** @type {Position | undefined} */
  #checked;

  /** @param {Session} session */
  constructor(session) {
    super();
    this.#session = session;
    session.on("load", () => {
      this.impossible = undefined;
      this.#jobs.later.cancel();
      this.#check(session.start, true, this.#jobs.start);
    });
    session.on("change", () => {
      const { position, game, line } = session;
      if (position === this.#checked || game.mode !== "own" || line.place === 0) return;
      this.#checked = position;
      if (this.#canBeLost && position.faithful && !this.impossible)
        this.#check(position, false, this.#jobs.later);
    });
  }

  /** Why the position on show has no solution, if the start may have one. */
  get loss() {
    return this.#loss?.position === this.#session.position ? this.#loss.answer : undefined;
  }

  /** Any other move can be taken back by a move. */
  get #canBeLost() {
    const { kind, puzzle } = this.#session.start;
    return kind === "gems" || puzzle.max_moves !== undefined;
  }

  /** Takes in a proof that a position has no solution.
   * @param {Answer} answer @param {Position} position @param {boolean} isStart */
  learn(answer, position, isStart) {
    if (isStart || !this.#canBeLost) this.impossible ??= answer;
    else this.#loss = { position, answer };
    if (this.impossible && !this.#session.game.isImpossible)
      this.#session.note((game) => ({ ...game, isImpossible: true }));
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Position} position @param {boolean} isStart @param {Job} job */
  async #check(position, isStart, job) {
    const puzzle = { ...position.puzzle, method: "auto", time_limit: SECONDS };
    try {
      const answer = await this.#session.engine.check(puzzle, job.start());
      if (answer.status === "unsolvable") this.learn(answer, position, isStart);
    } catch (error) {
      // Blocks with no goal are refused, and Solve says so if it is asked.
      if (!isCancellation(error) && !(error instanceof Refusal)) throw error;
    }
  }
}
