// Draws a scene of any kind. It knows no rules.

/** @import {BoardEvent, Cell, Scene} from "../engine/types.js" */
import { fill, h, set, svg } from "../ui/dom.js";
import { place } from "../ui/words.js";
import { animate } from "./animation.js";
import { blocksOf, groundOf, outlinesOf } from "./blocks.js";
import { gemsOf, Palette } from "./gems.js";
import { cellAt, inRows, plus, STEPS } from "./grid.js";
import { Sprites } from "./sprites.js";
import { TileCanvas } from "./tile-canvas.js";
import { tilesOf } from "./tiles.js";

/** A picture for the tiles, in the board's shape. @typedef {{picture: HTMLCanvasElement, address: string, showsNumbers: boolean}} Dress */

/** The milliseconds that a slide takes, unless playback is quicker. */
export const BEAT = 150;
/** More tiles than this are painted on a canvas, and do not slide. */
const MOST_SPRITES = 400;

export class Board {
  sprites = new Sprites();
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Palette | undefined} */
  #palette;
  /** @type {Dress | undefined} */
  #dress;
  /** @type {TileCanvas | undefined} */
  #canvas;
  #beat = BEAT;
  #ground = h("div", { class: "ground" });
  #outlines = h("div", { class: "outlines" });
  #arrow = svg("svg", { class: "arrow" });
  #marks = h("div", { class: "marks" });
  #reading = h("p", { class: "unseen" });
  surface = h(
    "div",
    { class: "surface", "aria-hidden": true },
    this.#ground,
    this.sprites.element,
    this.#outlines,
    this.#marks,
    this.#arrow,
  );
  element = h("div", { class: "board" }, this.surface, this.#reading);

  /** @param {string} [look] */
  constructor(look = "") {
    this.element.className += ` ${look}`;
  }

  get palette() {
    return /** @type {Palette} */ (this.#palette);
  }

  get scene() {
    return /** @type {Scene} */ (this.#scene);
  }

  /** @param {number} milliseconds */
  set beat(milliseconds) {
    this.#beat = milliseconds;
    set(this.element, { "--beat": `${milliseconds}ms` });
  }

  /** Puts a picture on the tiles, or takes it off. @param {Dress | undefined} dress */
  dress(dress) {
    this.#dress = dress;
    this.element.classList.toggle("pictured", dress !== undefined);
    this.element.classList.toggle("numbered", dress?.showsNumbers === true);
    set(this.element, { "--picture": dress && `url("${dress.address}")` });
    if (this.#scene) this.#canvas?.show(this.#scene, dress);
  }

  /** Makes the next scene appear at once, as another puzzle. */
  clear() {
    this.#scene = undefined;
    this.point();
  }

  /** @param {Scene} scene */
  show(scene) {
    const { kind, rows, columns } = scene;
    if (kind !== this.#scene?.kind || rows !== this.#scene.rows || columns !== this.#scene.columns) {
      this.sprites.reset({ rows, columns });
      this.#canvas = kind === "tiles" && rows * columns > MOST_SPRITES ? new TileCanvas() : undefined;
      fill(this.sprites.element, this.#canvas?.element);
      fill(this.#reading, ...Array.from({ length: rows }, () => h("span")));
      this.#marks.replaceChildren();
      set(this.element, { "data-kind": kind, "--rows": rows, "--columns": columns });
      set(this.#arrow, { viewBox: `0 0 ${columns} ${rows}` });
    }
    this.#scene = scene;
    this.element.classList.toggle("solved", scene.solved);
    fill(this.#ground, ...(kind === "blocks" ? groundOf(scene) : []));
    fill(this.#outlines, kind === "blocks" && outlinesOf(scene));
    this.#palette = new Palette(scene);
    if (this.#canvas) this.#canvas.show(scene, this.#dress);
    else this.sprites.show({ tiles: tilesOf, blocks: blocksOf, gems: gemsOf }[kind](scene, this.#palette));
    this.#spellOut();
  }

  /** For screen readers. Rows that are unchanged are left alone, since a large board's text is slow to lay out. */
  #spellOut() {
    for (const [index, row] of inRows(this.scene, this.scene.cells).entries()) {
      const text = `${index ? " " : ""}Row ${index + 1}: ${row.map((label) => this.#name(label)).join(", ")}.`;
      const element = this.#reading.children[index];
      if (element.textContent !== text) element.textContent = text;
    }
  }

  /** Shows how the events lead to the scene. @param {Scene} scene @param {BoardEvent[]} events */
  async play(scene, events) {
    this.point();
    this.#arrow.classList.add("waiting");
    if (this.#scene && !this.#canvas && this.#beat > 0)
      await animate(this.sprites, scene, events, this.#beat);
    this.#arrow.classList.remove("waiting");
    this.show(scene);
  }

  /** @param {string} label */
  #name(label) {
    const { kind, blank } = this.scene;
    if (label === blank) return "empty";
    if (kind === "tiles") return label;
    if (kind === "blocks") return label === "#" ? "wall" : label === "-" ? "gate" : label;
    return this.palette.name(label);
  }

  /** What stands on a cell, in words. @param {number} at */
  describe(at) {
    return `${this.#name(this.scene.cells[at])}, ${place(cellAt(this.scene, at))}`;
  }

  /** Outlines one cell, in the style of this name; or with no cell, takes that outline away.
   * @param {string} name @param {number} [at] */
  mark(name, at) {
    this.#marks.querySelector(`.${name}`)?.remove();
    if (at === undefined || at < 0) return;
    const { row, column } = cellAt(this.scene, at);
    this.#marks.append(h("div", { class: `mark ${name}`, "--row": row, "--column": column }));
  }

  /** Draws an arrow for the move that begins with this event; or with none, takes it away.
   * @param {BoardEvent} [event] */
  point(event) {
    const points = event && wayOf(event).map(({ row, column }) => ({ x: column + 0.5, y: row + 0.5 }));
    if (!points) return this.#arrow.replaceChildren();
    const [from, to] = points.slice(-2);
    const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    // It begins beside the piece's label, and not on it.
    points[0] = { x: 0.72 * points[0].x + 0.28 * points[1].x, y: 0.72 * points[0].y + 0.28 * points[1].y };
    const shaft = points.map(({ x, y }) => `${x},${y}`).join(" ");
    const transform = `translate(${to.x} ${to.y}) rotate(${angle})`;
    fill(
      this.#arrow,
      svg("polyline", { points: shaft }),
      svg("path", { d: "M-.14-.2L.16 0-.14 .2z", transform }),
    );
  }
}

/** @param {BoardEvent} event @returns {Cell[]} */
function wayOf(event) {
  if (event.event === "fall") return event.drops[0];
  if (event.event !== "slide") return event.cells;
  const { cells, path } = event;
  const way = [cells.reduce((sum, cell) => plus(sum, cell, 1 / cells.length), { row: 0, column: 0 })];
  for (const direction of path) way.push(plus(way[way.length - 1], STEPS[direction]));
  return way;
}
