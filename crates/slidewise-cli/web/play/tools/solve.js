/** @import {Game} from "../game.js" */
/** @import {Search} from "../search.js" */
/** @import {Tool} from "./toolbox.js" */
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { MoveList } from "../move-list.js";

/** The search, over the list of moves. @param {Game} game @param {Search} search @returns {Tool} */
export function solveTool(game, search) {
  const list = new MoveList(game);
  const resume = button("Back to my own moves", () => game.resume(), { icon: "undo", class: "quiet" });
  const element = h("div", { class: "stack" }, list.element, resume);
  return {
    element,
    open: () => element.prepend(search.element),
    update() {
      list.update();
      resume.hidden = game.line !== game.plan;
    },
  };
}
