// The Play screen: the board, and the panel beside it.

/** @import {Position} from "../engine/types.js" */
/** @import {Game} from "./game.js" */
import { Board } from "../board/board.js";
import { Input } from "../board/input.js";
import { button, enable } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { capital, duration, moveInWords } from "../ui/words.js";
import { PlayerHands } from "./hands.js";
import { hinter } from "./hint.js";
import { Look } from "./look.js";
import { Player } from "./player.js";
import { Search } from "./search.js";
import { followTool } from "./tools/follow.js";
import { LessonTool } from "./tools/lesson.js";
import { reviewTool } from "./tools/review.js";
import { solveTool } from "./tools/solve.js";
import { Toolbox } from "./tools/toolbox.js";
import { transportBar } from "./transport-bar.js";
import { celebrate, figure } from "./win.js";

/** @type {Record<string, string>} */
const COUNTING = {
  step: "each step counts",
  slide: "a straight slide is one move",
  piece: "any path is one move",
};

/** @typedef {{again: () => unknown, edit: () => unknown}} Actions */

export class PlayScreen {
  #game;
  #board = new Board();
  #heading = h("div", { class: "heading" });
  #goal = new Board();
  #moves = figure("Moves", "0");
  #time = figure("Time", "0:00");
  #input;
  #player;
  #buttons;

  /** @param {Game} game @param {Actions} actions */
  constructor(game, { again, edit }) {
    const board = this.#board;
    const [player, search] = [new Player(game, board), new Search(game)];
    this.#game = game;
    this.#player = player;
    this.search = search;
    this.look = new Look(game, board);
    this.toolbox = new Toolbox(game, {
      solve: solveTool(game, search),
      follow: followTool(game, search, player),
      review: reviewTool(game),
      lesson: new LessonTool(game, board, search),
    });
    const review = () => this.toolbox.open("review");
    const onMoved = () => game.position.solved && this.#isWinnable() && celebrate(game, { again, review });
    this.#input = new Input(board, new PlayerHands(game, board, () => player.stop(), onMoved), "Puzzle");
    this.#buttons = {
      z: button("Undo", () => this.#step(-1), { icon: "undo", key: "Z" }),
      y: button("Redo", () => this.#step(1), { icon: "redo", key: "Y" }),
      r: button("Restart", () => game.restart(), { icon: "restart", key: "R" }),
      h: button("Hint", hinter(game, board), { icon: "hint", key: "H" }),
      e: button("Edit", edit, { icon: "draw", key: "E" }),
    };
    this.element = this.#layOut();
    game.present = (position, events) => board.play(position, events);
    game.on("load", () => this.#introduce());
    game.on("change", () => this.#update());
    setInterval(() => this.#showTime(), 500);
  }

  #layOut() {
    const { toolbox } = this;
    const figures = h("dl", { class: "figures" }, this.#moves.element, this.#time.element);
    const toolbar = h("div", { class: "toolbar" }, ...Object.values(this.#buttons));
    return h(
      "section",
      { class: "screen play", "aria-label": "Play" },
      h("div", { class: "stage" }, this.#board.element, toolbar),
      h(
        "div",
        { class: "side" },
        h(
          "div",
          { class: "card about" },
          h("div", { class: "summary" }, this.#heading, figures),
          this.#goal.element,
          this.look.element,
        ),
        h("div", { class: "card tools" }, toolbox.tabs, toolbox.page, transportBar(this.#game, this.#player)),
      ),
    );
  }

  /** Shows the game as it was restored or made. */
  async begin() {
    this.#introduce();
    this.#board.show(this.#game.position);
    await Promise.all([this.look.refresh(), this.toolbox.open("solve")]);
    this.#game.dispatchEvent(new Event("change"));
  }

  leave() {
    this.#player.stop();
    this.#game.clock.stop();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (this.toolbox.current.onKey?.(event) || this.#input.onKey(event)) return true;
    const key = event.key.toLowerCase();
    /** @type {Record<string, (() => unknown) | undefined>} */
    const others = {
      p: () => this.#player.toggle(),
      s: () => this.toolbox.open("solve").then(() => this.search.run()),
      home: () => this.#step(-Infinity),
      end: () => this.#step(Infinity),
    };
    const control = Object.entries(this.#buttons).find(([shortcut]) => shortcut === key)?.[1];
    if (!control && !others[key]) return false;
    this.#input.cancel();
    if (control) control.click();
    else others[key]?.();
    return true;
  }

  /** @param {number} count */
  #step(count) {
    this.#input.cancel();
    this.#player.stop();
    return this.#game.step(count);
  }

  /** A game that has run past its limit of moves is not won. */
  #isWinnable() {
    return this.#game.cursor > 0 && this.#game.cursor <= (this.#game.puzzle.max_moves ?? Infinity);
  }

  #introduce() {
    const { origin, start } = this.#game;
    const limit = start.puzzle.max_moves !== undefined && `at most ${start.puzzle.max_moves} moves`;
    const terms = [start.description, COUNTING[start.metric], limit].filter(Boolean);
    fill(this.#heading, h("h2", {}, origin.title), h("p", { class: "muted" }, capital(terms.join(" · "))));
    this.#input.cancel();
    this.#board.clear();
    this.#showGoal(start);
    announce(`${origin.title}. ${capital(start.description)}.`);
  }

  /** Blocks have their goal drawn on the board; tiles need it beside, unless it is the usual one.
   * @param {Position} start */
  #showGoal(start) {
    const { element } = this.#goal;
    element.classList.add("small", "goal");
    element.hidden =
      start.kind !== "tiles" || !start.goal || start.puzzle.goal === "standard" || start.cells.length > 64;
    this.#goal.clear();
    if (start.goal && !element.hidden)
      this.#goal.show({ ...start, cells: start.goal.map((label) => label ?? "?"), solved: false });
  }

  #update() {
    const { cursor, ahead, position, line, puzzle } = this.#game;
    const { z, y, r, h: hint } = this.#buttons;
    for (const control of [z, r]) enable(control, cursor > 0);
    enable(y, ahead > 0);
    enable(hint, !position.solved);
    this.#moves.number.textContent =
      puzzle.max_moves === undefined ? `${cursor}` : `${cursor}/${puzzle.max_moves}`;
    this.#showTime();
    const last = cursor > 0 ? `Move ${cursor}: ${moveInWords(line.moves[cursor - 1], position)}.` : "";
    if (last || ahead > 0) announce(`${last || "At the start."}${position.solved ? " Solved." : ""}`);
  }

  #showTime() {
    this.#time.number.textContent = duration(this.#game.clock.elapsed);
  }
}
