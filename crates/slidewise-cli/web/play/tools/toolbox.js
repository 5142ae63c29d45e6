/** @import {Game} from "../game.js" */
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
 */

/** Shows one tool at a time. */
export class Toolbox {
  page = h("div", { class: "tool" });
  name = "solve";
  #tools;

  /** @param {Game} game @param {Record<string, Tool>} tools */
  constructor(game, tools) {
    this.#tools = tools;
    const names = Object.keys(tools).map((name) => /** @type {[string, string]} */ ([name, capital(name)]));
    this.tabs = choice("Tools", names, this.name, (name) => this.open(name), "tabs");
    const lesson = /** @type {HTMLElement} */ (this.tabs.querySelector("[value=lesson]"));
    game.on("load", () => this.open("solve"));
    game.on("change", () => {
      lesson.hidden = game.start.kind !== "tiles";
      this.current.update();
    });
  }

  get current() {
    return this.#tools[this.name];
  }

  /** @param {string} name */
  async open(name) {
    this.current.close?.();
    this.name = this.page.dataset.tool = name;
    choose(this.tabs, name);
    this.page.replaceChildren(this.current.element);
    this.current.update();
    await this.current.open?.();
  }
}
