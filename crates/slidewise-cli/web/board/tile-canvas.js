// Tiles that are too many to be elements. Only the cells that have changed are painted again.

/** @import {Scene} from "../engine/types.js" */
/** @import {Dress} from "./board.js" */
import { h } from "../ui/dom.js";
import { cellAt } from "./grid.js";
import { contextOf } from "./picture.js";
import { homesOf } from "./tiles.js";

/** The most pixels of the longer side. */
const PIXELS = 2000;
const COLOURS = { tile: "#f3e7cf", home: "#bbdfe8", ink: "#40352a", onPicture: "#ffffff" };

export class TileCanvas {
  element = h("canvas");
  /** What each cell shows. @type {string[]} */
  #painted = [];
  /** @type {{goal: string, dress: Dress | undefined} | undefined} */
  #style;

  /** @param {Scene} scene @param {Dress | undefined} dress */
  show(scene, dress) {
    const { rows, columns, cells } = scene;
    const [side, goal] = [Math.floor(PIXELS / Math.max(rows, columns)), `${columns} ${scene.goal}`];
    if (goal !== this.#style?.goal || dress !== this.#style.dress || cells.length !== this.#painted.length) {
      [this.#style, this.#painted] = [{ goal, dress }, []];
      [this.element.width, this.element.height] = [columns * side, rows * side];
    }
    const [context, homes] = [contextOf(this.element), dress && homesOf(scene)];
    const letters = cells.reduce((most, label) => Math.max(most, label.length), 2);
    Object.assign(context, {
      font: `600 ${(1.4 * side) / letters}px sans-serif`,
      textAlign: "center",
      textBaseline: "middle",
    });
    for (const [at, label] of cells.entries()) {
      if (label === this.#painted[at]) continue;
      const { row, column } = cellAt(scene, at);
      const [x, y] = [column * side, row * side];
      context.clearRect(x, y, side, side);
      if (label === scene.blank) continue;
      if (dress && homes) {
        const [{ picture }, home] = [dress, cellAt(scene, homes.get(label) ?? 0)];
        const [width, height] = [picture.width / columns, picture.height / rows];
        context.drawImage(picture, home.column * width, home.row * height, width, height, x, y, side, side);
        if (!dress.showsNumbers) continue;
      } else {
        context.fillStyle = scene.goal?.[at] === label ? COLOURS.home : COLOURS.tile;
        context.fillRect(x + 1, y + 1, side - 2, side - 2);
      }
      context.fillStyle = homes ? COLOURS.onPicture : COLOURS.ink;
      context.fillText(label, x + side / 2, y + side / 2, side - 2);
    }
    this.#painted = cells;
  }
}
