// The Play screen: the board, and the panel beside it.

/** @import {Store} from "../state/store.js" */
/** @import {Before, Session} from "./session.js" */
import { Board } from "../board/board.js";
import { Input } from "../board/input.js";
import { exploreTool } from "../explore/tool.js";
import { agreement, restart, turnTo } from "../state/game.js";
import { button, enable, figure } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";
import { frame } from "../ui/frame.js";
import { announce } from "../ui/notices.js";
import { counted, duration, moveInWords } from "../ui/words.js";
import { brief, goalInWords } from "./brief.js";
import { PlayerHands } from "./hands.js";
import { hinter } from "./hint.js";
import { Look } from "./look.js";
import { Outlook } from "./outlook.js";
import { Player } from "./player.js";
import { Search } from "./search.js";
import { status } from "./status.js";
import { followTool } from "./tools/follow.js";
import { LessonTool } from "./tools/lesson.js";
import { reviewTool } from "./tools/review.js";
import { solveTool } from "./tools/solve.js";
import { Toolbox } from "./tools/toolbox.js";
import { transportBar } from "./transport-bar.js";

/** @typedef {Record<"next" | "levels" | "edit" | "removeLimit", () => unknown>} Actions */

/** What a screen reader is told when the board changes. @param {Session} session @param {Before} before */
function narrate({ line, position }, before) {
  const back = before.line.place - line.place;
  const isUndone =
    back > 0 && line.role === before.line.role && agreement(line.moves, before.line.moves) >= line.place;
  const here = line.place === 0 ? "At the start." : `At move ${line.place}.`;
  if (isUndone && back === 1)
    return `Took back move ${before.line.place}: ${moveInWords(before.line.moves[line.place], before.position)}.`;
  if (isUndone) return `Took back ${counted(back, "move")}. ${here}`;
  if (line.place === 0) return here;
  return `Move ${line.place}: ${moveInWords(line.moves[line.place - 1], position)}.${position.solved ? " Solved." : ""}`;
}

export class PlayScreen {
  #session;
  #board = new Board();
  #heading = h("div", { class: "heading" });
  #moves = figure("Moves");
  #time = figure("Time");
  #hasHint = false;
  #levels;
  #input;
  #player;
  #toolbox;
  #buttons;
  /** @type {Record<string, (() => unknown) | undefined>} */
  #shortcuts;

  /** @param {Session} session @param {Store} store @param {Actions} actions */
  constructor(session, store, { next, levels, edit, removeLimit }) {
    const [board, outlook] = [this.#board, new Outlook(session)];
    const [player, search] = [new Player(session, board), new Search(session, outlook)];
    const look = new Look(session, store);
    const solve = solveTool(session, store, search, brief(session, look, removeLimit), look.element);
    const toolbox = new Toolbox(session, {
      solve,
      follow: followTool(session, store, { search, player, board }),
      review: reviewTool(session),
      lesson: new LessonTool(session, board),
      explore: exploreTool(session, look),
    });
    const turn = (/** @type {string} */ tool) => session.change((game) => turnTo(game, tool));
    this.#session = session;
    this.#player = player;
    this.#toolbox = toolbox;
    this.look = look;
    const hands = new PlayerHands(session, board, () => player.stop());
    this.#input = new Input(board, () => toolbox.current.hands ?? hands, "Puzzle");
    this.#buttons = {
      z: button("Undo", () => this.#step(-1), { icon: "undo", key: "Z" }),
      y: button("Redo", () => this.#step(1), { icon: "redo", key: "Y" }),
      r: button("Restart", () => this.#halt(session.change(restart)), { icon: "restart", key: "R" }),
      h: button("Hint", hinter(session, outlook), { icon: "hint", key: "H" }),
      e: button("Edit", edit, { icon: "draw", key: "E" }),
    };
    this.#shortcuts = {
      p: () => player.toggle(),
      s: () => turn("solve").then(solve.run),
      home: () => this.#step(-Infinity),
      end: () => this.#step(Infinity),
    };
    this.#levels = h(
      "div",
      { class: "levels" },
      button("Levels", levels, { icon: "library", class: "bare quiet" }),
      button("Next", next, { icon: "forward", class: "bare quiet" }),
    );
    const news = status(session, outlook, { store, next, review: () => turn("review") });
    this.element = frame("play", "Play", {
      head: [
        this.#heading,
        this.#levels,
        h("dl", { class: "figures" }, this.#moves.element, this.#time.element),
      ],
      stage: board.element,
      toolbar: Object.values(this.#buttons),
      side: [toolbox.tabs, h("div", { class: "page" }, news, toolbox.page), transportBar(session, player)],
    });
    session.present = (position, events, before) => {
      if (before) announce(narrate(session, before));
      return board.play(position, events);
    };
    look.addEventListener("change", () => board.dress(look.dress));
    session.on("load", () => this.#introduce());
    session.on("change", () => this.#update());
    setInterval(() => this.#showTime(), 250);
  }

  enter() {
    this.#toolbox.enter();
  }

  leave() {
    this.#player.stop();
    this.#input.cancel();
    this.#toolbox.leave();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (this.#toolbox.current.onKey?.(event) || this.#input.onKey(event)) return true;
    const key = event.key.toLowerCase();
    const control = Object.entries(this.#buttons).find(([shortcut]) => shortcut === key)?.[1];
    if (!control && !this.#shortcuts[key]) return false;
    this.#input.cancel();
    // Undo and Redo wait their turn, so they are not for a button to refuse that is behind the keys.
    if (key === "z" || key === "y") this.#step(key === "z" ? -1 : 1);
    else if (control) control.click();
    else this.#shortcuts[key]?.();
    return true;
  }

  /** @param {number} count */
  #step(count) {
    return this.#halt(this.#session.step(count));
  }

  /** @param {Promise<void>} change */
  #halt(change) {
    this.#input.cancel();
    this.#player.stop();
    return change;
  }

  #introduce() {
    const { game, start } = this.#session;
    const about = `${start.rows}x${start.columns} ${start.kind}`;
    fill(this.#heading, h("h2", {}, game.origin.title), h("p", { class: "muted" }, about));
    this.#levels.hidden = !game.origin.level;
    this.#input.cancel();
    this.#board.clear();
    announce(`${game.origin.title}. ${about}. ${goalInWords(start)}.`);
  }

  #update() {
    const { game, line, ahead, position, puzzle } = this.#session;
    const { z, y, r, h: hint } = this.#buttons;
    set(this.element, { "data-tool": game.tool });
    enable(z, line.place > 0);
    enable(r, line.place > 0 || this.#session.elapsed > 0);
    enable(y, ahead > 0);
    enable(hint, !position.solved && game.tool !== "follow");
    this.#moves.number.textContent = `${line.place}${puzzle.max_moves === undefined ? "" : `/${puzzle.max_moves}`}`;
    this.#showTime();
    if (game.hint || this.#hasHint) this.#board.point(game.hint?.event);
    this.#hasHint = game.hint !== undefined;
  }

  #showTime() {
    const text = duration(this.#session.elapsed);
    if (this.#time.number.textContent !== text) this.#time.number.textContent = text;
  }
}
