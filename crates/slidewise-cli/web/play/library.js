/** @import {Engine} from "../engine/engine.js" */
import { Board } from "../board/board.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { movesIn } from "../ui/words.js";
import { STARTERS } from "./starters.js";

/** Shows the starter set to choose from.
 * @param {Engine} engine @param {import("../app.js").Open} open  */
export async function browse(engine, open) {
  const shelves = [];
  for (const [shelf, starters] of Object.entries(STARTERS)) {
    const cards = [];
    for (const { title, puzzle, length } of starters) {
      const [start, board] = [await engine.position(puzzle), new Board()];
      const onclick = async () => {
        dialog.close();
        await open(start, { title });
      };
      board.show(start);
      board.element.classList.add("small");
      const note = h("small", {}, length === null ? "Can it be done?" : movesIn(length, start.metric));
      const picture = h("div", { class: "thumbnail", "aria-hidden": true }, board.element);
      cards.push(h("button", { type: "button", onclick }, picture, h("b", {}, title), note));
    }
    shelves.push(h("h3", {}, shelf), h("div", { class: "shelf" }, ...cards));
  }
  const dialog = openDialog("Library", "broad", ...shelves);
}
