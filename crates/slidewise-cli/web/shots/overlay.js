// A picture under the grid that was found in it. Its corners can be dragged, and its cells tapped.

/** @import {Grid} from "../board/grid.js" */
/** @import {Frame} from "../board/picture.js" */
/** @import {Reading} from "./reading.js" */
import { cellAt, clamp } from "../board/grid.js";
import { cut } from "../board/picture.js";
import { fill, h, set, svg } from "../ui/dom.js";
import { place } from "../ui/words.js";
import { around, cellFrames, projection } from "./perspective.js";

const CORNERS = ["top left", "top right", "bottom right", "bottom left"];
/** The share of a board's size that is shown around it. */
const MARGIN = 0.12;
/** @type {Record<string, number[] | undefined>} */
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Overlay {
  #backdrop = h("div");
  #lines = svg("path");
  #drawing = svg("svg", { class: "lines", "aria-hidden": true }, this.#lines);
  #cells = h("div", { class: "cells", role: "group", "aria-label": "Cells as they were read" });
  #handles = CORNERS.map((corner, index) => this.#handle(corner, index));
  element = h("div", { class: "shot" }, this.#backdrop, this.#drawing, this.#cells, ...this.#handles);
  /** @type {Frame} The part of the picture that is shown. */
  #view = { x: 0, y: 0, width: 1, height: 1 };
  #grid = { rows: 1, columns: 1 };
  /** @type {number[][]} */
  #corners = [];
  #onMove;

  /** @param {(corners: number[][]) => unknown} onMove */
  constructor(onMove) {
    this.#onMove = onMove;
  }

  /** @param {HTMLCanvasElement} picture @param {Grid} grid @param {number[][]} corners @param {boolean} isWhole */
  lay(picture, grid, corners, isWhole) {
    const board = around(corners);
    const margin = isWhole ? Infinity : MARGIN * Math.max(board.width, board.height);
    const [x, y] = [board.x, board.y].map((start) => Math.max(0, start - margin));
    const width = Math.min(picture.width, board.x + board.width + margin) - x;
    const height = Math.min(picture.height, board.y + board.height + margin) - y;
    [this.#view, this.#grid, this.#corners] = [{ x, y, width, height }, grid, [...corners]];
    fill(this.#backdrop, cut(picture, this.#view, width, height));
    set(this.element, { "--ratio": width / height });
    set(this.#drawing, { viewBox: `${x} ${y} ${width} ${height}` });
    this.#draw();
  }

  /** @param {Reading | undefined} reading @param {number | undefined} chosen @param {(at: number) => unknown} onTap */
  label(reading, chosen, onTap) {
    if (!reading) return fill(this.#cells);
    const cells = cellFrames(reading.grid, reading.corners).map((frame, at) => {
      const [label, isDoubtful] = [reading.labels[at], reading.doubts.has(at)];
      const words = `${reading.nameOf(label)}${isDoubtful ? ", in doubt" : ""}, ${place(cellAt(reading.grid, at))}`;
      const isEmpty = label === "." || reading.nameOf(label) === "blank";
      const look = { class: isDoubtful && "doubtful", "aria-pressed": at === chosen, "aria-label": words };
      const text = h("span", {}, (isEmpty ? "" : label) + (isDoubtful ? "?" : ""));
      return this.#place(h("button", { type: "button", ...look, onclick: () => onTap(at) }, text), frame);
    });
    fill(this.#cells, ...cells);
  }

  /** @param {HTMLElement} element @param {Frame} frame */
  #place(element, { x, y, width, height }) {
    const view = this.#view;
    return set(element, {
      "--x": (x - view.x) / view.width,
      "--y": (y - view.y) / view.height,
      "--width": width / view.width,
      "--height": height / view.height,
    });
  }

  #draw() {
    const [{ rows, columns }, project] = [this.#grid, projection(this.#grid, this.#corners)];
    const across = Array.from(
      { length: rows + 1 },
      (_, row) => `M${project(0, row)}L${project(columns, row)}`,
    );
    const down = Array.from({ length: columns + 1 }, (_, at) => `M${project(at, 0)}L${project(at, rows)}`);
    set(this.#lines, { d: [...across, ...down].join("") });
    const { x: left, y: top, width, height } = this.#view;
    for (const [index, [x, y]] of this.#corners.entries()) {
      const place = { x: clamp(x, left, left + width), y: clamp(y, top, top + height), width: 0, height: 0 };
      this.#place(this.#handles[index], place);
    }
  }

  /** An upright grid stays upright, unless the corner moves `alone`.
   * @param {number} index @param {number[]} to @param {boolean} alone */
  #move(index, [x, y], alone) {
    const { x: left, y: top, width, height } = this.#view;
    const to = [clamp(x, left, left + width), clamp(y, top, top + height)].map(Math.round);
    const [from, [a, b, c, d]] = [this.#corners[index], this.#corners];
    const isUpright = !alone && a[0] === d[0] && b[0] === c[0] && a[1] === b[1] && c[1] === d[1];
    const follows = (/** @type {number[]} */ corner, /** @type {number} */ axis) =>
      corner === from || (isUpright && corner[axis] === from[axis]);
    this.#corners = this.#corners.map((corner) =>
      corner.map((at, axis) => (follows(corner, axis) ? to[axis] : at)),
    );
    fill(this.#cells);
    this.#draw();
  }

  /** Whether corners move one by one, as a photograph needs. */
  isSlanted = false;

  /** @param {string} corner @param {number} index */
  #handle(corner, index) {
    const label = `The grid's ${corner} corner: move it with the arrow keys`;
    const handle = h("button", { type: "button", class: "handle", "aria-label": label });
    let hasMoved = false;
    const release = () => {
      if (hasMoved) this.#onMove(this.#corners);
      hasMoved = false;
    };
    const move = (/** @type {number[]} */ to) => {
      hasMoved = true;
      this.#move(index, to, this.isSlanted);
    };
    return set(handle, {
      onpointerdown: (event) => handle.setPointerCapture(event.pointerId),
      onpointermove: (event) => {
        if (!handle.hasPointerCapture(event.pointerId)) return;
        const [box, view] = [this.element.getBoundingClientRect(), this.#view];
        const scale = view.width / box.width;
        move([view.x + (event.clientX - box.x) * scale, view.y + (event.clientY - box.y) * scale]);
      },
      onlostpointercapture: release,
      onkeydown: (event) => {
        const nudge = NUDGES[event.key];
        if (!nudge) return;
        event.preventDefault();
        move(this.#corners[index].map((at, axis) => at + nudge[axis] * (event.shiftKey ? 10 : 1)));
      },
      onkeyup: release,
    });
  }
}
