// Turns the mouse, touch and the keyboard into one kind of gesture: take hold, drag or step, let go.

/** @import {Cell, Direction} from "../engine/types.js" */
/** @import {Board} from "./board.js" */
import { set } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { cellAt, contains, indexOf, minus, nearest, plus, STEPS } from "./grid.js";

/**
 * Something in the hand.
 * @typedef {object} Hold
 * @property {(offset: Cell, point: Cell) => unknown} drag how far the pointer has come, in cells, and where it is
 * @property {(direction: Direction) => boolean | Promise<boolean>} step whether the cursor goes along
 * @property {(wasTap: boolean) => unknown} drop
 * @property {() => unknown} [cancel] by default, it is dropped
 * @property {boolean} [sticks] a tap leaves it in the hand
 * @property {(at: number) => boolean} [tap] whether a tap elsewhere, while it sticks, finishes it
 * @property {boolean} [isSpent] it has left the hand by itself
 */

/**
 * @typedef {object} Hands
 * @property {(at: number) => Hold | undefined} grab
 * @property {(direction: Direction) => void} [steer] while it is there, arrow keys go to it and there is no cursor
 */

/** @type {Record<string, Direction | undefined>} */
export const ARROWS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };
/** A pointer that strays less than this many cells has tapped. */
const TAP = 0.15;

export class Input {
  #board;
  #hands;
  /** @type {Hold | undefined} */
  #hold;
  #cursor = 0;
  /** @type {{id: number, origin: Cell, hasMoved: boolean} | undefined} */
  #pointer;
  /** Keys take effect in order, though a step may wait for the engine. */
  #keys = Promise.resolve();

  /** @param {Board} board @param {() => Hands} hands @param {string} label */
  constructor(board, hands, label) {
    this.#board = board;
    this.#hands = hands;
    set(board.element, {
      tabindex: 0,
      role: "application",
      "aria-roledescription": "board",
      "aria-label": label,
    });
    set(board.surface, {
      onpointerdown: (event) => this.#press(event),
      onpointermove: (event) => this.#drag(event),
      onpointerup: (event) => this.#lift(event),
      onpointercancel: () => this.cancel(),
    });
  }

  cancel() {
    const hold = this.#release();
    if (hold?.cancel) hold.cancel();
    else hold?.drop(false);
  }

  /** Whether the key was the board's. @param {KeyboardEvent} event */
  onKey({ key, target }) {
    const direction = ARROWS[key];
    const { steer } = this.#hands();
    if (steer) {
      if (direction) steer(direction);
      return direction !== undefined;
    }
    if (direction) this.#inTurn(() => this.#step(direction));
    else if (key === "Escape" && this.#hold) this.#inTurn(() => this.cancel());
    else if ((key === "Enter" || key === " ") && target === this.#board.element)
      this.#inTurn(() => this.#toggle());
    else return false;
    this.#board.element.focus({ preventScroll: true });
    return true;
  }

  /** @param {() => unknown} action */
  #inTurn(action) {
    const run = async () => {
      const { rows, columns } = this.#board.scene;
      this.#cursor = Math.min(this.#cursor, rows * columns - 1);
      await action();
      if (this.#hold?.isSpent) this.#release()?.drop(false);
      this.#board.mark("cursor", this.#cursor);
    };
    this.#keys = this.#keys.then(run).catch(reportError);
  }

  /** @param {Direction} direction */
  async #step(direction) {
    const { scene } = this.#board;
    const next = plus(cellAt(scene, this.#cursor), STEPS[direction]);
    const goes = this.#hold ? await this.#hold.step(direction) : true;
    if (goes && contains(scene, next)) this.#cursor = indexOf(scene, next);
    if (!this.#hold) announce(this.#board.describe(this.#cursor));
  }

  #toggle() {
    if (this.#hold) return this.#release()?.drop(false);
    this.#grab(this.#cursor);
    if (this.#hold)
      announce(`Holding ${this.#board.describe(this.#cursor)}. Use the arrow keys, then Enter.`);
  }

  /** @param {number} at */
  #grab(at) {
    this.#cursor = at;
    this.#hold = this.#hands().grab(at);
    if (!this.#hold) return;
    this.#board.element.classList.add("holding");
    for (const { element } of this.#board.sprites.on([at])) element.classList.add("held");
  }

  #release() {
    const hold = this.#hold;
    this.#hold = this.#pointer = undefined;
    this.#board.element.classList.remove("holding");
    for (const element of this.#board.element.querySelectorAll(".held")) element.classList.remove("held");
    return hold;
  }

  /** In cells, from the centre of the first. @param {PointerEvent} event @returns {Cell} */
  #pointOf({ clientX, clientY }) {
    const { left, top, width, height } = this.#board.surface.getBoundingClientRect();
    const { rows, columns } = this.#board.scene;
    return {
      row: ((clientY - top) / height) * rows - 0.5,
      column: ((clientX - left) / width) * columns - 0.5,
    };
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0 || this.#pointer) return;
    const origin = this.#pointOf(event);
    const at = nearest(this.#board.scene, origin);
    this.#board.mark("cursor");
    const isFinished = this.#hold?.tap?.(at);
    this.#release()?.drop(false);
    if (isFinished) return;
    this.#grab(at);
    this.#pointer = { id: event.pointerId, origin, hasMoved: false };
    this.#board.surface.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (this.#pointer?.id !== event.pointerId) return;
    const offset = minus(this.#pointOf(event), this.#pointer.origin);
    this.#pointer.hasMoved ||= Math.hypot(offset.row, offset.column) > TAP;
    if (this.#pointer.hasMoved) this.#hold?.drag(offset, this.#pointOf(event));
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    if (this.#pointer?.id !== event.pointerId) return;
    const wasTap = !this.#pointer.hasMoved;
    if (wasTap && this.#hold?.sticks) this.#pointer = undefined;
    else this.#release()?.drop(wasTap);
  }
}
