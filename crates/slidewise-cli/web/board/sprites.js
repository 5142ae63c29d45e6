// The elements that move. A piece keeps its element from one position to the next, so CSS slides it there.

/** @import {Cell} from "../engine/types.js" */
/** @import {Grid} from "./grid.js" */
import { h, set } from "../ui/dom.js";
import { cellAt, indexOf, minus, plus } from "./grid.js";

/**
 * @typedef {object} Piece
 * @property {string} key equal for pieces that look alike
 * @property {string} label
 * @property {number[]} cells in reading order
 * @property {boolean} [isHome]
 * @property {() => Element} draw
 */
/** @typedef {{key: string, cells: number[], element: HTMLElement}} Sprite */

export class Sprites {
  element = h("div", { class: "sprites" });
  /** @type {Sprite[]} */
  #all = [];
  /** @type {Grid} */
  #grid = { rows: 1, columns: 1 };

  /** @param {Grid} grid */
  reset(grid) {
    this.#grid = grid;
    this.#all = [];
    this.element.replaceChildren();
  }

  /** @param {Piece[]} pieces */
  show(pieces) {
    const spare = new Map(this.#all.map((sprite) => [sprite.cells[0], sprite]));
    const staying = pieces.map(({ key, cells }) => {
      const sprite = spare.get(cells[0]);
      return sprite?.key === key && spare.delete(cells[0]) ? sprite : undefined;
    });
    const alike = Map.groupBy(spare.values(), ({ key }) => key);
    this.#all = pieces.map((piece, index) => {
      const sprite = staying[index] ?? this.#claim(piece, alike.get(piece.key) ?? []);
      sprite.element.classList.toggle("home", piece.isHome === true);
      return sprite;
    });
    for (const { element } of [...alike.values()].flat()) element.remove();
  }

  /** Moves the nearest of the look-alikes to the piece's place, or else draws it.
   * @param {Piece} piece @param {Sprite[]} alike */
  #claim({ key, label, cells, draw }, alike) {
    const away = (/** @type {Sprite} */ sprite) =>
      Math.hypot(...Object.values(minus(cellAt(this.#grid, sprite.cells[0]), cellAt(this.#grid, cells[0]))));
    const element = () =>
      this.element.appendChild(h("div", { class: "sprite", "data-label": label }, draw()));
    const sprite = alike.sort((a, b) => away(b) - away(a)).pop() ?? { key, cells, element: element() };
    this.#put(sprite, cells);
    return sprite;
  }

  /** @param {Sprite} sprite @param {number[]} cells */
  #put(sprite, cells) {
    const { row, column } = cellAt(this.#grid, cells[0]);
    sprite.cells = cells;
    set(sprite.element, { "--row": row, "--column": column });
  }

  /** The sprites that cover these cells. @param {number[]} cells */
  on(cells) {
    return this.#all.filter((sprite) => sprite.cells.some((at) => cells.includes(at)));
  }

  /** @param {Sprite[]} sprites @param {Cell} by */
  shift(sprites, by) {
    const moved = (/** @type {number} */ at) => indexOf(this.#grid, plus(cellAt(this.#grid, at), by));
    for (const sprite of sprites) this.#put(sprite, sprite.cells.map(moved));
  }

  /** @param {Sprite[]} sprites */
  remove(sprites) {
    for (const { element } of sprites) element.remove();
    this.#all = this.#all.filter((sprite) => !sprites.includes(sprite));
  }
}

/** Draws sprites away from their cells, under a finger; with no offset, lets them settle.
 * @param {Sprite[]} sprites @param {Cell} [offset] */
export function carry(sprites, offset) {
  for (const { element } of sprites) {
    element.classList.toggle("carried", offset !== undefined);
    set(element, { "--down": offset?.row ?? 0, "--right": offset?.column ?? 0 });
  }
}
