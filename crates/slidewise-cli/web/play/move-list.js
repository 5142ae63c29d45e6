/** @import {Session} from "./session.js" */
import { fill, h, reveal } from "../ui/dom.js";
import { moveLabel } from "./move-label.js";

/** A long line is shown a page at a time. */
const PAGE = 240;

/** The line's moves, to click on. The scrubber does the same for the keyboard. */
export class MoveList {
  element = h("div", { class: "moves", tabindex: 0, role: "group", "aria-label": "Moves" });
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  update() {
    const session = this.#session;
    const { moves, place, role, from } = session.line;
    const own = role === "own" ? moves.length : from;
    const first = Math.floor(Math.max(place - 1, 0) / PAGE) * PAGE;
    const items = moves.slice(first, first + PAGE).map((move, index) => {
      const number = first + index + 1;
      const look = { class: number > own && "suggested", "aria-current": number === place };
      const attributes = {
        ...look,
        type: "button",
        tabindex: -1,
        title: move,
        onclick: () => session.goTo(number),
      };
      return h("button", attributes, h("small", {}, `${number}`), moveLabel(move));
    });
    this.element.dataset.kind = session.start.kind;
    fill(
      this.element,
      ...items,
      moves.length === 0 && h("p", { class: "muted" }, "Your moves will appear here."),
    );
    reveal(this.element, this.element.querySelector("[aria-current=true]"));
  }
}
