/** @import {Session} from "../session.js" */
import { turnTo } from "../../state/game.js";
import { choice, choose } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { capital } from "../../ui/words.js";

/**
 * One page of the panel beside the board.
 * @typedef {object} Tool
 * @property {HTMLElement} element
 * @property {() => void} update the game has changed while it is open
 * @property {() => unknown} [open]
 * @property {() => void} [close]
 * @property {(event: KeyboardEvent) => boolean} [onKey] whether the key was the tool's
 * @property {import("../../board/input.js").Hands} [hands] what touching the board does, if not playing
 */

/** Shows the game's tool. */
export class Toolbox {
  page = h("div", { class: "tool" });
  #session;
  #tools;
  #isInSight = false;
  /** @type {Tool | undefined} */
  #open;

  /** @param {Session} session @param {Record<string, Tool>} tools */
  constructor(session, tools) {
    this.#session = session;
    this.#tools = tools;
    const names = Object.keys(tools).map((name) => /** @type {[string, string]} */ ([name, capital(name)]));
    this.tabs = choice("Tools", names, "", (name) => session.change((game) => turnTo(game, name)), "tabs");
    const lesson = /** @type {HTMLElement} */ (this.tabs.querySelector("[value=lesson]"));
    session.on("load", () => {
      lesson.hidden = session.start.kind !== "tiles";
      this.#close();
    });
    session.on("change", () => this.#update());
  }

  get current() {
    return this.#tools[this.#session.game.tool];
  }

  enter() {
    this.#isInSight = true;
    this.#update();
  }

  leave() {
    this.#isInSight = false;
    this.#close();
  }

  #close() {
    const tool = this.#open;
    this.#open = undefined;
    tool?.close?.();
  }

  #update() {
    const tool = this.current;
    if (!this.#isInSight) return;
    if (tool !== this.#open) {
      this.#close();
      this.#open = tool;
      choose(this.tabs, this.#session.game.tool);
      this.page.replaceChildren(tool.element);
      tool.open?.();
    }
    tool.update();
  }
}
