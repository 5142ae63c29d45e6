// The search for a solution of the open game.

/** @import {Answer, Progress} from "../engine/types.js" */
/** @import {Game, Line} from "../state/game.js" */
/** @import {Outlook} from "./outlook.js" */
/** @import {Session} from "./session.js" */
import { isCancellation, Job } from "../engine/job.js";
import { begins, isOptimal, lineOf, madeOf, solutionOf } from "../state/game.js";
import { improve, offer, recall } from "../state/solutions.js";
import { capital, counted } from "../ui/words.js";

/** @typedef {{seconds: number, began: number, detail: string, bound: number}} Running */

/** Sends `change` as it starts, reports and stops. */
export class Search extends EventTarget {
  /** Set while a search that was asked for runs. @type {Running | undefined} */
  running;
  /** Why the last one gave no solution. @type {Answer | Error | undefined} */
  failure;
  #session;
  #outlook;
  #job = new Job();
  /** Outlasts a cancelled search, whose solutions hold until another game is opened. */
  #validity = new Job();

  /** @param {Session} session @param {Outlook} outlook */
  constructor(session, outlook) {
    super();
    this.#session = session;
    this.#outlook = outlook;
    session.on("load", () => this.#abandon());
    session.on("push", () => session.game.mode === "own" && this.#abandon());
  }

  /** Solves the position on the board, or the start if the game is won or lost. @param {number} seconds */
  async run(seconds) {
    if (this.running) return;
    const [session, signal] = [this.#session, this.#job.start()];
    const running = { seconds, began: performance.now(), detail: "", bound: 0 };
    this.#report(running, undefined);
    try {
      // Moves that are on their way come first.
      await session.change((game) => game);
      const made =
        session.isFinished || session.isOutOfMoves || this.#outlook.loss ? [] : madeOf(session.line);
      await session.change((game) => {
        signal.throwIfAborted();
        return recall(game, made);
      });
      const known = lineOf(session.game, "solution");
      if (known && isOptimal(known) && begins(known.moves, made)) return this.#report(undefined, undefined);
      const { position } = session;
      const answer = await this.#solve(made, seconds, signal, offer, (news) => this.#hear(running, news));
      if (answer.status === "unsolvable") this.#outlook.learn(answer, position, made.length === 0);
      signal.throwIfAborted();
      this.#report(undefined, answer.status === "gave-up" ? answer : undefined);
    } catch (error) {
      if (!isCancellation(error)) this.#report(undefined, /** @type {Error} */ (error));
    }
  }

  /** Looks for a shorter end of the solution, after so many of its moves. Says whether there can be none.
   * @param {Line} solution @param {number} count @param {number} seconds */
  async shorten({ moves }, count, seconds) {
    return (await this.#solve(moves.slice(0, count), seconds, this.#job.start(), improve)).optimal === true;
  }

  /** The best solution so far stays. */
  cancel() {
    this.#job.cancel();
    if (!this.running) return;
    const [{ metric }, lower_bound] = [this.#session.start, this.running.bound];
    /** @type {Answer} */
    const answer = { status: "gave-up", metric, reason: "the search was cancelled", lower_bound };
    this.#report(undefined, this.#session.game.mode === "solution" ? undefined : answer);
  }

  #abandon() {
    this.#job.cancel();
    this.#validity.cancel();
    this.#report(undefined, undefined);
  }

  /**
   * @param {string[]} made @param {number} seconds @param {AbortSignal} signal
   * @param {(game: Game, found: Line) => Game} take @param {(news: Progress) => void} [hear]
   */
  async #solve(made, seconds, signal, take, hear) {
    const [session, validity] = [this.#session, this.#validity.start()];
    /** @param {{moves?: string[], lower_bound?: number, optimal?: boolean}} found */
    const deliver = ({ moves = [], lower_bound = 0, optimal }) => {
      const line = solutionOf(
        made.concat(moves),
        made.length,
        made.length + (optimal ? moves.length : lower_bound),
      );
      return session.change((game) => {
        validity.throwIfAborted();
        return take(game, line);
      });
    };
    const { puzzle, after } = await session.replayer.locate(made, made.length);
    const answer = await session.engine.solve(
      { ...puzzle, method: "auto", time_limit: seconds },
      after,
      signal,
      (news) => (news.progress === "improved" ? deliver(news) : hear?.(news)),
    );
    if (answer.status === "solved") await deliver(answer);
    return answer;
  }

  /** @param {Running} running @param {Progress} news */
  #hear(running, news) {
    if (news.progress === "working")
      running.detail = `${capital(news.task)}: ${Math.round(100 * news.done)}%`;
    if (news.progress === "searching") {
      running.bound = news.lower_bound;
      running.detail = `At least ${news.lower_bound} · ${counted(news.expanded, "position")} searched`;
    }
  }

  /** @param {Search["running"]} running @param {Search["failure"]} failure */
  #report(running, failure) {
    Object.assign(this, { running, failure });
    this.dispatchEvent(new Event("change"));
  }
}
