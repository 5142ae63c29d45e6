/** @import {Line} from "../../state/game.js" */
import { fill, h, set } from "../../ui/dom.js";
import { moveLabel } from "../move-label.js";

const ROW = 5;

/** How many moves lie before the row of this place. Rows are counted from where the solution began.
 * @param {Line} line @param {number} [place] */
const rowStart = ({ from }, place = 0) => from + Math.floor((place - from) / ROW) * ROW;

/** The start of the next row, or of this or the last. @param {Line} line @param {1 | -1} way */
export const rowAway = (line, way) =>
  way > 0 ? rowStart(line, line.place) + ROW : rowStart(line, line.place - 1);

/** How many moves lie before the end of the cards. @param {Line} line */
export const endOfCards = (line) => Math.min(line.moves.length, rowStart(line, line.place) + 2 * ROW);

/** A row of moves that stands still while the mark goes along it, over the row that comes next. */
export class Cards {
  element = h("ol", { class: "cards", "aria-label": "Next moves" });
  #drawn = "";

  /** @param {Line} line @param {boolean} isInverted @param {boolean} isByRow */
  show(line, isInverted, isByRow) {
    const first = Math.max(0, rowStart(line, line.place));
    const [moves, rowEnd] = [line.moves.slice(first, endOfCards(line)), rowAway(line, 1)];
    const drawn = JSON.stringify([first, moves, isInverted]);
    const card = (/** @type {string} */ move, /** @type {number} */ index) =>
      h(
        "li",
        { "--column": ((first + index - rowEnd + ROW) % ROW) + 1 },
        h("small", {}, `${first + index + 1}`),
        moveLabel(move, isInverted),
      );
    if (drawn !== this.#drawn) fill(this.element, ...moves.map(card));
    this.#drawn = drawn;
    for (const [index, item] of [...this.element.querySelectorAll("li")].entries()) {
      const at = first + index;
      const look = at < line.place ? "made" : at >= rowEnd && "later";
      set(item, { class: look, "aria-current": !look && (isByRow || at === line.place) });
    }
  }
}
