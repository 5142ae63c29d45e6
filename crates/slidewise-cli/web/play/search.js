// The search for a solution of the game in hand, and the box that tells how it goes.

/** @import {Answer, Progress} from "../engine/types.js" */
/** @import {Game} from "./game.js" */
import { Job } from "../engine/job.js";
import { button, menu, row } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";
import { Verdict } from "../ui/verdict.js";
import { capital, counted, movesIn, verdictOf } from "../ui/words.js";

/** @type {import("../ui/controls.js").Options} */
const TIME_LIMITS = [
  ["2", "2 seconds"],
  ["10", "10 seconds"],
  ["60", "1 minute"],
];

export class Search {
  #game;
  #job = new Job();
  #seconds = 10;
  #isRunning = false;
  /** @type {Answer | undefined} The best so far. */
  #best;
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
    this.#verdict.element.hidden = true;
    this.#finish();
  }

  /** Solves the position on the board, or the start if the puzzle is finished. */
  async run() {
    const [game, signal] = [this.#game, this.#job.start()];
    const from = game.position.solved ? 0 : game.cursor;
    const [line, before] = [game.line, game.line.moves.slice(0, from)];
    const origin = from > 0 ? ` Counted from move ${from}.` : "";
    const adopt = (/** @type {Answer} */ answer) => game.suggest(before, answer.moves ?? [], signal);
    let isFirst = true;
    /** A solution that the player has begun to follow is not pulled from under them. @param {Answer} answer */
    const offer = async (answer) => {
      const isShorter = (answer.moves?.length ?? 0) + from < game.line.moves.length;
      const mayReplace = isFirst || (isShorter && game.cursor === from);
      [this.#best, isFirst] = [answer, false];
      if (mayReplace) await adopt(answer);
      const { tone, headline, detail } = verdictOf(answer);
      this.#verdict.say(tone, headline, detail + origin);
      if (!mayReplace && isShorter) this.#offerSwitch(() => adopt(answer));
    };
    /** @param {Progress} news */
    const hear = (news) => {
      if (news.progress !== "improved") return this.#report(news);
      const { moves, lower_bound } = news;
      offer({
        status: "solved",
        metric: game.start.metric,
        moves,
        lower_bound,
        optimal: moves.length === lower_bound,
      });
    };
    this.#begin();
    try {
      const { puzzle, after } = await line.locate(from);
      const answer = await game.engine.solve(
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

  #cancel() {
    this.#job.cancel();
    if (!this.#best) {
      const [metric, lower_bound] = [this.#game.start.metric, this.#lowerBound];
      this.#verdict.show({ status: "gave-up", metric, reason: "the search was cancelled", lower_bound });
    }
    this.#finish();
  }

  /** @param {() => Promise<void>} adopt */
  #offerSwitch(adopt) {
    const length = movesIn(this.#best?.moves?.length ?? 0, this.#game.start.metric);
    const change = button(`Switch to these ${length}`, () => adopt().then(() => change.remove()));
    this.#verdict.element.append(change);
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
    [this.#isRunning, this.#best, this.#lowerBound] = [true, undefined, 0];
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
