// One gesture with a tool of the editor.

/** @import {Hold} from "../board/input.js" */
/** @import {Cell, Scene} from "../engine/types.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Editor} from "./editor.js" */
import { along, cellAt, directionsOf, indexOf, minus, nearest, plus, STEPS } from "../board/grid.js";

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {Node} picture
 * @property {string} help
 * @property {(draft: Draft, path: number[]) => unknown} apply changes the draft for a stroke over these cells;
 *   `false` refuses the stroke, which then stays as it last was
 * @property {"press" | "pair"} [gesture] acts on one cell at once, or on two that may be tapped in turn
 * @property {(draft: Draft) => Scene} [scene] what the board shows while the tool is in hand
 */

/**
 * @param {Editor} editor @param {Tool} tool @param {number} at
 * @param {(draft: Draft) => void} preview @returns {Hold | undefined}
 */
export function stroke(editor, tool, at, preview) {
  const grid = editor.draft;
  const path = [at];
  /** @type {number[] | undefined} */
  let accepted;
  const tryPath = () => {
    const draft = structuredClone(grid);
    if (tool.apply(draft, path) === false) return;
    accepted = [...path];
    preview(draft);
  };
  /** Goes cell by cell, so that a quick pointer leaves no gaps. @param {Cell} point */
  const extend = (point) => {
    const [end, known] = [cellAt(grid, nearest(grid, point)), path.length];
    for (let last = cellAt(grid, path[known - 1]); ; ) {
      const [direction] = directionsOf(minus(end, last));
      if (along(minus(end, last), direction) === 0) break;
      last = plus(last, STEPS[direction]);
      path.push(indexOf(grid, last));
    }
    if (path.length > known) tryPath();
    return true;
  };
  const drop = () => editor.edit((draft) => accepted && editor.draft === grid && tool.apply(draft, accepted));
  tryPath();
  if (tool.gesture === "press") return void drop();
  return {
    sticks: tool.gesture === "pair",
    drag: (_, point) => extend(point),
    step: (direction) => extend(plus(cellAt(grid, path[path.length - 1]), STEPS[direction])),
    tap: (other) => extend(cellAt(grid, other)),
    drop,
    cancel: () => preview(editor.draft),
  };
}
