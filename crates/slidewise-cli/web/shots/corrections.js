// Shows what was matched, and lets the user exchange two tiles' numbers.

/** @import {Grid} from "../board/grid.js" */
import { cellAt } from "../board/grid.js";
import { contextOf } from "../board/picture.js";
import { fill, h, set } from "../ui/dom.js";
import { place } from "../ui/words.js";

export class Corrections {
  #cells = h("div", { class: "matches", role: "group", "aria-label": "Matched tiles" });
  #assembled = h("canvas", {
    role: "img",
    "aria-label": "The scrambled tiles, each put where its number says",
  });
  element = h(
    "div",
    { class: "pair" },
    h(
      "figure",
      {},
      this.#cells,
      h("figcaption", {}, "If a number is wrong, tap two tiles to exchange theirs."),
    ),
    h(
      "figure",
      {},
      this.#assembled,
      h("figcaption", {}, "Put together by those numbers, it should look right."),
    ),
  );
  /** @type {number | undefined} */
  #chosen;

  /**
   * @param {Grid} grid @param {HTMLCanvasElement} scrambled @param {number[]} homes
   * @param {{labels: string[], doubtful: number[], onExchange: (cells: number[]) => unknown}} about
   */
  show(grid, scrambled, homes, { labels, doubtful, onExchange }) {
    const side = scrambled.width / grid.columns;
    /** @param {HTMLCanvasElement} canvas @param {number} from @param {number} to */
    const copy = (canvas, from, to) => {
      const [source, target] = [cellAt(grid, from), cellAt(grid, to)];
      contextOf(canvas).drawImage(
        scrambled,
        source.column * side,
        source.row * side,
        side,
        side,
        target.column * side,
        target.row * side,
        side,
        side,
      );
      return canvas;
    };
    /** @param {number} at @param {HTMLElement} tile */
    const pick = (at, tile) => {
      const other = this.#chosen;
      this.#chosen = other === undefined ? at : undefined;
      set(tile, { "aria-pressed": other === undefined });
      return other !== undefined && other !== at && onExchange([other, at]);
    };
    const tiles = labels.map((label, at) => {
      const [name, isDoubtful] = [label === "0" ? "blank" : label, doubtful.includes(at)];
      const words = `${name}${isDoubtful ? "? It has a look-alike" : ""}, ${place(cellAt(grid, at))}`;
      const face = copy(h("canvas", { width: side, height: side }), at, 0);
      const look = {
        type: "button",
        class: isDoubtful && "doubtful",
        "aria-pressed": false,
        "aria-label": words,
      };
      const tile = h("button", look, face, h("span", {}, name + (isDoubtful ? "?" : "")));
      return set(tile, { onclick: () => pick(at, tile) });
    });
    this.#chosen = undefined;
    fill(set(this.#cells, { "--columns": grid.columns }), ...tiles);
    set(this.#assembled, { width: scrambled.width, height: scrambled.height });
    for (const [at, home] of homes.entries()) copy(this.#assembled, at, home);
  }
}
