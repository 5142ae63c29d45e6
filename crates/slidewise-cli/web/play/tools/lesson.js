// The human method on this very board, stage by stage, beside its decision tree.

/** @import {Board} from "../../board/board.js" */
/** @import {Decision, Stage} from "../../engine/types.js" */
/** @import {Game} from "../game.js" */
/** @import {Search} from "../search.js" */
/** @import {Tool} from "./toolbox.js" */
import { indexOf } from "../../board/grid.js";
import { Job, pause } from "../../engine/job.js";
import { button, enable, row } from "../../ui/controls.js";
import { fill, h, reveal } from "../../ui/dom.js";
import { Verdict } from "../../ui/verdict.js";
import { sentence } from "../../ui/words.js";
import { moveLabel } from "../move-label.js";
import { branch, leafOf } from "./tree.js";

const MILLISECONDS_A_MOVE = 260;

/** @implements {Tool} */
export class LessonTool {
  #game;
  #board;
  #search;
  #job = new Job();
  /** @type {Decision | undefined} */
  #rules;
  /** @type {{plan: Game["plan"], stages: (Stage & {end: number})[]} | undefined} */
  #lesson;
  /** @type {Stage | undefined} */
  #narrated;
  #verdict = new Verdict();
  #story = h("div", { class: "story", "aria-live": "polite" });
  #moves = h("p", { class: "stage-moves" });
  #back = button("Previous", () => this.#retreat(), { icon: "back" });
  #next = button("Play this stage", () => this.#advance(), { icon: "play", class: "primary wide" });
  #begin = button("Teach me from here", () => this.#teach(), { class: "primary" });
  #steps = h("div", { class: "stack" }, this.#story, this.#moves, row(this.#back, this.#next));
  #tree = h("ul", { class: "tree", tabindex: 0, "aria-label": "Decision tree" });
  element = h(
    "div",
    { class: "lesson" },
    h("div", { class: "stack" }, this.#verdict.element, this.#steps, this.#begin),
    this.#tree,
  );

  /** @param {Game} game @param {Board} board @param {Search} search */
  constructor(game, board, search) {
    this.#game = game;
    this.#board = board;
    this.#search = search;
    game.on("load", () => this.#job.cancel());
    game.on("branch", () => this.#job.cancel());
  }

  get #stages() {
    return this.#lesson?.plan === this.#game.line ? this.#lesson.stages : [];
  }

  get #index() {
    return this.#stages.findIndex(({ end }) => end > this.#game.cursor);
  }

  async open() {
    this.#rules ??= await this.#game.engine.decisions();
    if (this.#stages.length === 0) await this.#teach();
  }

  close() {
    this.#job.cancel();
    this.#board.mark("tile-in-hand");
    this.#board.mark("its-home");
  }

  async #teach() {
    const [game, signal] = [this.#game, this.#job.start()];
    const before = game.line.moves.slice(0, game.position.solved ? 0 : game.cursor);
    this.#search.reset();
    try {
      const { puzzle, after } = await game.line.locate(before.length);
      const answer = await game.engine.solve(
        { ...puzzle, method: "human", max_moves: undefined },
        after,
        signal,
      );
      if (!answer.moves || !answer.stages) return this.#verdict.show(answer);
      await game.suggest(before, answer.moves, signal);
      let end = before.length;
      const stages = answer.stages.map((stage) => {
        end += stage.moves.length;
        return { ...stage, end };
      });
      this.#lesson = { plan: game.plan, stages };
      this.update();
    } catch (error) {
      this.#verdict.fail("There is no lesson for this puzzle", error);
    }
  }

  async #advance() {
    const [game, signal, { end }] = [this.#game, this.#job.start(), this.#stages[this.#index]];
    while (!signal.aborted && game.cursor < end)
      await Promise.all([game.step(1), pause(MILLISECONDS_A_MOVE)]);
  }

  #retreat() {
    this.#job.cancel();
    const starts = this.#stages.map(({ end, moves }) => end - moves.length);
    return this.#game.goTo(starts.findLast((start) => start < this.#game.cursor) ?? starts[0]);
  }

  update() {
    const { position, cursor } = this.#game;
    const [stages, index] = [this.#stages, this.#index];
    const stage = /** @type {(typeof stages)[number] | undefined} */ (stages[index]);
    this.#steps.hidden = stages.length === 0;
    this.#begin.hidden = this.#verdict.element.hidden = stages.length > 0;
    this.#verdict.say("idle", "The way a person solves it", "Row by row, with one rule for each situation.");
    enable(this.#next, stage !== undefined);
    enable(this.#back, stages.length > 0 && cursor > stages[0].end - stages[0].moves.length);
    this.#board.mark("tile-in-hand", position.cells.indexOf(stage?.tile ?? ""));
    this.#board.mark("its-home", stage?.home && indexOf(position, stage.home));
    const made = stage ? cursor - stage.end + stage.moves.length : 0;
    fill(
      this.#moves,
      ...(stage?.moves ?? []).map((move, at) => h("span", { class: at < made && "made" }, moveLabel(move))),
    );
    if (!this.#rules || (stage === this.#narrated && stage)) return;
    this.#narrated = stage;
    const leaf = leafOf(this.#rules, stage?.rule);
    fill(
      this.#story,
      h("small", {}, stage ? `Stage ${index + 1} of ${stages.length}` : `All ${stages.length} stages done`),
      h("h3", {}, leaf?.title ?? "Solved"),
      h("p", {}, sentence(stage?.text ?? "every tile is home")),
      h("p", { class: "muted" }, leaf?.advice),
    );
    fill(this.#tree, branch(this.#rules, stage?.rule));
    reveal(this.#tree, this.#tree.querySelector("[aria-current=true]"));
  }
}
