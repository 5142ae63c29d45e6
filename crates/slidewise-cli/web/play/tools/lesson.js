// The human method on this very board, stage by stage, beside its decision tree.

/** @import {Board} from "../../board/board.js" */
/** @import {Decision} from "../../engine/types.js" */
/** @import {Line} from "../../state/game.js" */
/** @import {Session} from "../session.js" */
/** @import {Tool} from "./toolbox.js" */
import { indexOf } from "../../board/grid.js";
import { Job, pause } from "../../engine/job.js";
import { begins, lineOf, madeOf, newLine, ownLine, put, turnTo } from "../../state/game.js";
import { button, enable, row } from "../../ui/controls.js";
import { fill, h, reveal } from "../../ui/dom.js";
import { Verdict } from "../../ui/verdict.js";
import { sentence } from "../../ui/words.js";
import { moveLabel } from "../move-label.js";
import { branch, leafOf } from "./tree.js";

const MILLISECONDS_A_MOVE = 260;

/** @implements {Tool} */
export class LessonTool {
  #session;
  #board;
  #job = new Job();
  /** @type {Decision | undefined} */
  #rules;
  /** @type {NonNullable<Line["stages"]>[number] | undefined} */
  #narrated;
  #verdict = new Verdict();
  #story = h("div", { class: "story", "aria-live": "polite" });
  #moves = h("p", { class: "stage-moves" });
  #back = button("Previous", () => this.#retreat(), { icon: "back" });
  #next = button("Play this stage", () => this.#advance(), { icon: "play", class: "primary wide" });
  #resume = button("Back to the lesson", () => this.#session.change((game) => turnTo(game, "lesson")));
  #begin = button("Teach me from my own position", () => this.#teach(ownLine(this.#session.game)));
  #steps = h("div", { class: "stack" }, row(this.#back, this.#next), this.#story, this.#moves);
  #tree = h("ul", { class: "tree", tabindex: 0, "aria-label": "Decision tree" });
  element = h(
    "div",
    { class: "lesson" },
    h("div", { class: "stack" }, this.#verdict.element, this.#steps, this.#resume, this.#begin),
    this.#tree,
  );

  /** @param {Session} session @param {Board} board */
  constructor(session, board) {
    this.#session = session;
    this.#board = board;
    session.on("push", () => this.#job.cancel());
  }

  get #stages() {
    return this.#session.line.stages ?? [];
  }

  get #index() {
    const { place } = this.#session.line;
    return this.#stages.findIndex(({ end }) => end > place);
  }

  async open() {
    this.#introduce();
    if (!lineOf(this.#session.game, "lesson")) this.#teach(this.#session.line);
    this.#rules ??= await this.#session.engine.decisions();
    if (this.element.isConnected) this.update();
  }

  close() {
    this.#job.cancel();
    this.#board.mark("tile-in-hand");
    this.#board.mark("its-home");
  }

  #introduce() {
    this.#verdict.say("idle", "The way a person solves it", "Row by row, with one rule for each situation.");
  }

  /** Begins where the line has got to, or at the start if it is finished. @param {Line} line */
  async #teach(line) {
    const [session, signal] = [this.#session, this.#job.start()];
    const isFinished = line.place === line.moves.length && (line.win !== undefined || line.role !== "own");
    const made = isFinished ? [] : madeOf(line);
    this.#verdict.say("busy", "Working the lesson out…");
    try {
      const { puzzle, after } = await session.replayer.locate(made, made.length);
      const answer = await session.engine.solve(
        { ...puzzle, method: "human", max_moves: undefined },
        after,
        signal,
      );
      if (answer.status === "unsolvable") return this.#verdict.say("idle", "No method solves this board");
      if (!answer.moves || !answer.stages) return this.#verdict.show(answer, session.start);
      let end = made.length;
      const stages = answer.stages.map(({ moves, ...stage }) => {
        end += moves.length;
        return { ...stage, start: end - moves.length, end };
      });
      const lesson = { ...newLine("lesson", made.concat(answer.moves), made.length), stages };
      await session.change((game) => {
        signal.throwIfAborted();
        // The method gives the same lesson whenever it is asked, so an earlier one need not be kept.
        const earlier = game.lines.filter(({ role }) => role === "lesson");
        return { ...put(game, lesson, ...earlier), mode: "lesson" };
      });
    } catch (error) {
      return this.#verdict.fail("There is no lesson for this puzzle", error);
    } finally {
      if (signal.aborted || session.game.mode === "lesson") this.#introduce();
    }
  }

  async #advance() {
    const [session, signal, { end }] = [this.#session, this.#job.start(), this.#stages[this.#index]];
    while (!signal.aborted && session.game.mode === "lesson" && session.line.place < end)
      await Promise.all([session.step(1), pause(MILLISECONDS_A_MOVE)]);
  }

  #retreat() {
    this.#job.cancel();
    const { place, from } = this.#session.line;
    return this.#session.goTo(this.#stages.findLast(({ start }) => start < place)?.start ?? from);
  }

  update() {
    const { position, line, game } = this.#session;
    const [stages, index, isOnShow] = [this.#stages, this.#index, game.mode === "lesson"];
    const stage = /** @type {(typeof stages)[number] | undefined} */ (stages[index]);
    [this.#steps.hidden, this.#verdict.element.hidden] = [!isOnShow, isOnShow];
    this.#resume.hidden = isOnShow || !lineOf(game, "lesson");
    this.#begin.hidden = isOnShow && begins(line.moves, madeOf(ownLine(game)));
    enable(this.#next, stage !== undefined);
    enable(this.#back, line.place > line.from);
    this.#board.mark("tile-in-hand", position.cells.indexOf(stage?.tile ?? ""));
    this.#board.mark("its-home", stage?.home && indexOf(position, stage.home));
    const [moves, made] = stage
      ? [line.moves.slice(stage.start, stage.end), line.place - stage.start]
      : [[], 0];
    fill(this.#moves, ...moves.map((move, at) => h("span", { class: at < made && "made" }, moveLabel(move))));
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
