// The search for a solution of the game in hand, and the box that tells how it goes.

/** @import {Answer, Progress} from "../engine/types.js" */
/** @import {Game} from "./game.js" */
import { Job } from "../engine/job.js";
import { button, menu, row } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";
import { Verdict } from "../ui/verdict.js";
import { capital, counted, verdictOf } from "../ui/words.js";

/** @type {import("../ui/controls.js").Options} */
const TIME_LIMITS = [
  ["2", "2 seconds"],
  ["10", "10 seconds"],
  ["60", "1 minute"],
];

export class Search {
  #game;
  #job = new Job();
  /** Outlasts a cancelled search, whose solutions hold until the game takes another turn. */
  #validity = new Job();
  #seconds = 10;
  #isRunning = false;
  #hasSolution = false;
  #lowerBound = 0;
  #verdict = new Verdict();
  #bar = h("progress", { "aria-label": "Search" });
  #detail = h("p", { class: "muted" });
  #progress = h("div", { class: "progress", hidden: true }, this.#bar, this.#detail);
  #actions = h("div");
  element = h("div", { class: "stack" }, this.#verdict.element, this.#progress, this.#actions);

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    game.on("load", () => this.reset());
    game.on("branch", () => this.reset());
    this.reset();
  }

  get isRunning() {
    return this.#isRunning;
  }

  reset() {
    this.#job.cancel();
    this.#validity.cancel();
    this.#verdict.element.hidden = true;
    this.#finish();
  }

  /** Solves the position on the board, or the start if the puzzle is finished. */
  async run() {
    const { engine, line, cursor, position, start } = this.#game;
    const before = line.moves.slice(0, position.solved ? 0 : cursor);
    const [signal, validity] = [this.#job.start(), this.#validity.start()];
    let offers = Promise.resolve();
    const offer = (/** @type {Answer} */ answer) => {
      offers = offers.then(() => this.#offer(answer, before, validity));
      return offers;
    };
    /** @param {Progress} news */
    const hear = (news) => {
      if (news.progress !== "improved") return this.#report(news);
      offer({
        ...news,
        status: "solved",
        metric: start.metric,
        optimal: news.moves.length === news.lower_bound,
      });
    };
    this.#begin();
    try {
      const { puzzle, after } = await line.locate(before.length);
      const answer = await engine.solve(
        { ...puzzle, method: "auto", time_limit: this.#seconds },
        after,
        signal,
        hear,
      );
      if (answer.status === "solved") await offer(answer);
      else this.#verdict.show(answer);
    } catch (error) {
      this.#verdict.fail("Cannot solve this", error);
    }
    if (!signal.aborted) this.#finish();
  }

  /** Takes up a better solution, but not from under a player who has begun to follow the last.
   * @param {Answer} answer @param {string[]} before @param {AbortSignal} validity */
  async #offer(answer, before, validity) {
    const [game, moves] = [this.#game, answer.moves ?? []];
    const adopt = () => game.suggest(before, moves, validity);
    const isShorter = before.length + moves.length < game.line.moves.length;
    const replaces = !this.#hasSolution || (isShorter && game.cursor === before.length);
    validity.throwIfAborted();
    this.#hasSolution = true;
    if (replaces) await adopt();
    const { tone, headline, detail } = verdictOf(answer);
    this.#verdict.say(
      tone,
      headline,
      before.length ? `${detail} Counted from move ${before.length}.` : detail,
    );
    if (replaces || !isShorter) return;
    const change = button("Switch to this solution", () => adopt().then(() => change.remove()));
    this.#verdict.element.append(change);
  }

  #cancel() {
    this.#job.cancel();
    if (!this.#hasSolution) {
      const [metric, lower_bound] = [this.#game.start.metric, this.#lowerBound];
      this.#verdict.show({ status: "gave-up", metric, reason: "the search was cancelled", lower_bound });
    }
    this.#finish();
  }

  /** @param {Progress} news */
  #report(news) {
    if (news.progress === "working") {
      set(this.#bar, { value: news.done });
      this.#detail.textContent = `${capital(news.task)}…`;
    } else if (news.progress === "searching") {
      this.#lowerBound = news.lower_bound;
      set(this.#bar, { value: Math.min(1, news.seconds / this.#seconds) });
      this.#detail.textContent = `At least ${news.lower_bound} · ${counted(news.expanded, "position")} searched`;
    }
  }

  #begin() {
    [this.#isRunning, this.#hasSolution, this.#lowerBound] = [true, false, 0];
    this.#verdict.element.hidden = this.#progress.hidden = false;
    this.#verdict.say("busy", "Searching…");
    set(this.#bar, { value: undefined });
    this.#detail.textContent = "";
    fill(this.#actions, row(button("Cancel", () => this.#cancel(), { icon: "close", class: "wide" })));
  }

  #finish() {
    this.#isRunning = false;
    this.#progress.hidden = true;
    const solve = button("Solve", () => this.run(), { icon: "solve", class: "primary wide", key: "S" });
    const limit = menu("Time limit", TIME_LIMITS, `${this.#seconds}`, (value) => {
      this.#seconds = Number(value);
    });
    fill(this.#actions, h("div", { class: "row terse" }, solve, limit));
  }
}
