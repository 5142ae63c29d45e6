// One screenshot, under a grid that can be moved and stretched.

/** @import {Grid} from "../board/grid.js" */
/** @import {Frame} from "../board/picture.js" */
import { clamp } from "../board/grid.js";
import { crop, cut, readImage } from "../board/picture.js";
import { filePicker } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { guessFrame } from "./guess-frame.js";

const LONGEST_SIDE = 2000;
const SMALLEST_FRAME = 16;
const CORNERS = ["top left", "top right", "bottom left", "bottom right"];
/** @type {Record<string, number[] | undefined>} */
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The frame with the sides that `part` names moved, or with no part all of it.
 * @param {Frame} frame @param {string} part @param {number[]} by @param {{width: number, height: number}} room */
function adjusted({ x, y, width, height }, part, [right, down], room) {
  /** @param {number} from @param {number} length @param {number} by @param {number} limit @param {string} nearSide */
  const span = (from, length, by, limit, nearSide) => {
    if (!part) return [clamp(from + by, 0, limit - length), length];
    if (!part.includes(nearSide)) return [from, clamp(length + by, SMALLEST_FRAME, limit - from)];
    const moved = clamp(from + by, 0, from + length - SMALLEST_FRAME);
    return [moved, from + length - moved];
  };
  [x, width] = span(x, width, right, room.width, "left");
  [y, height] = span(y, height, down, room.height, "top");
  return { x, y, width, height };
}

export class Framer {
  /** @type {HTMLCanvasElement | undefined} */
  picture;
  /** @type {Frame} */
  #frame = { x: 0, y: 0, width: 1, height: 1 };
  #grid = h("div", { class: "frame" });
  #well = h("div", { class: "well" }, icon("picture"), h("p", {}, "Drop, paste or choose a screenshot"));
  #onChange;

  /** @param {string} name @param {string} title @param {() => unknown} onChange */
  constructor(name, title, onChange) {
    this.#onChange = onChange;
    const handles = CORNERS.map((corner) => {
      const label = `${name} grid, ${corner} corner: move it with the arrow keys`;
      return this.#grip(
        h("button", { type: "button", class: `handle ${corner}`, "aria-label": label }),
        corner,
      );
    });
    this.#grip(this.#grid, "").append(...handles);
    const picker = filePicker("Choose", "image/*", (file) => this.take(file), { icon: "picture" });
    const heading = h("div", { class: "summary" }, h("h3", {}, title), picker);
    this.element = h("div", { class: "card framer", role: "group", "aria-label": name }, heading, this.#well);
  }

  /** @param {Blob} file */
  async take(file) {
    const image = await readImage(file);
    this.picture = crop(image, image.width / image.height, LONGEST_SIDE);
    const shot = h("div", { class: "shot", "--ratio": image.width / image.height }, this.picture, this.#grid);
    fill(this.#well, shot);
    this.#place(guessFrame(this.picture));
    await this.#onChange();
  }

  /** @param {Grid} grid */
  rule({ rows, columns }) {
    set(this.#grid, { "--rows": rows, "--columns": columns });
  }

  /** What is inside the frame, with square tiles of this many pixels. @param {Grid} grid @param {number} side */
  tiles({ rows, columns }, side) {
    return cut(/** @type {HTMLCanvasElement} */ (this.picture), this.#frame, columns * side, rows * side);
  }

  /** @param {Frame} frame */
  #place(frame) {
    const { width, height } = /** @type {HTMLCanvasElement} */ (this.picture);
    this.#frame = frame;
    set(this.#grid, {
      "--x": frame.x / width,
      "--y": frame.y / height,
      "--width": frame.width / width,
      "--height": frame.height / height,
    });
  }

  /** Lets the pointer and the arrow keys adjust a part of the frame. @param {HTMLElement} grip @param {string} part */
  #grip(grip, part) {
    const room = () => /** @type {HTMLCanvasElement} */ (this.picture);
    let [from, frame] = [[0, 0], this.#frame];
    return set(grip, {
      onpointerdown: (event) => {
        if (event.target !== grip) return;
        [from, frame] = [[event.clientX, event.clientY], this.#frame];
        grip.setPointerCapture(event.pointerId);
      },
      onpointermove: (event) => {
        if (!grip.hasPointerCapture(event.pointerId)) return;
        const scale = room().width / room().clientWidth;
        this.#place(
          adjusted(
            frame,
            part,
            [(event.clientX - from[0]) * scale, (event.clientY - from[1]) * scale],
            room(),
          ),
        );
      },
      onlostpointercapture: (event) => event.target === grip && this.#onChange(),
      onkeydown: (event) => {
        const nudge = NUDGES[event.key];
        if (!nudge || event.target !== grip) return;
        event.preventDefault();
        this.#place(
          adjusted(
            this.#frame,
            part,
            nudge.map((pixels) => pixels * (event.shiftKey ? 10 : 1)),
            room(),
          ),
        );
      },
      onkeyup: (event) => event.target === grip && NUDGES[event.key] && this.#onChange(),
    });
  }
}
