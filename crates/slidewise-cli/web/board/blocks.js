// How blocks look, and the ground under them.

/** @import {Cell, Scene} from "../engine/types.js" */
/** @import {Piece} from "./sprites.js" */
import { h, svg } from "../ui/dom.js";
import { cellAt, cellsOf, contains, indexOf, minus, plus, STEPS } from "./grid.js";

/** The marks of a block board that are no piece. */
export const GROUND = [".", "#", "-"];
/** A stroke with round joins fills most of this margin again, which rounds the corners. */
const INSET = 0.17;
const HUES = 6;

/** @param {(string | null)[]} cells */
export const labelsIn = (cells) =>
  /** @type {string[]} */ ([...new Set(cells)].filter((label) => label !== null && !GROUND.includes(label)));

/** A square in each cell, joined to those of its neighbours. @param {Cell[]} cells */
function outline(cells) {
  const own = new Set(cells.map(({ row, column }) => `${row},${column}`));
  const side = 1 - 2 * INSET;
  const parts = cells.flatMap(({ row, column }) => {
    const has = (/** @type {number} */ down, /** @type {number} */ right) =>
      own.has(`${row + down},${column + right}`);
    const box = (/** @type {number} */ down, /** @type {number} */ right) =>
      `M${column + INSET} ${row + INSET}h${side + right}v${side + down}h${-side - right}z`;
    if (has(0, 1) && has(1, 0) && has(1, 1)) return [box(1, 1)];
    return [box(0, Number(has(0, 1))), box(Number(has(1, 0)), 0)];
  });
  return parts.join("");
}

/** The centre of the piece, or of its most central cell if it is not a rectangle. @param {Cell[]} cells */
function middle(cells) {
  const mean = (/** @type {keyof Cell} */ axis) =>
    cells.reduce((sum, cell) => sum + cell[axis], 0) / cells.length;
  const span = (/** @type {keyof Cell} */ axis) => new Set(cells.map((cell) => cell[axis])).size;
  const centre = { row: mean("row"), column: mean("column") };
  const away = (/** @type {Cell} */ cell) => Math.hypot(cell.row - centre.row, cell.column - centre.column);
  const closest = cells.reduce((best, cell) => (away(cell) < away(best) ? cell : best));
  return span("row") * span("column") === cells.length && away(closest) < 1 ? centre : closest;
}

/** Pieces of one shape share a colour, unless the goal tells them apart.
 * @param {Scene} scene @param {string} label @param {Cell[]} shape */
function colourOf({ puzzle, goal }, label, shape) {
  const named = goal ? labelsIn(goal).sort() : [puzzle.target];
  if (puzzle.fixed?.includes(label)) return "fixed";
  if (named[0] === label) return "target";
  if (named.includes(label)) return `hue-${(named.indexOf(label) - 1) % HUES}`;
  if (named.length > 1) return "plain";
  return `hue-${(shape.length * 2 + (shape.some(({ row }) => row > 0) ? 3 : 2)) % HUES}`;
}

/** @param {string} label @param {Cell[]} shape */
function caption(label, shape) {
  const { row, column } = middle(shape);
  const size = Math.min(0.32, 1.1 / [...label].length);
  return svg("text", { x: column + 0.5, y: row + 0.5, "font-size": size }, label);
}

/** @param {Scene} scene @returns {Piece[]} */
export function blocksOf(scene) {
  return labelsIn(scene.cells).map((label) => {
    const cells = cellsOf(scene.cells, label);
    const shape = cells.map((at) => minus(cellAt(scene, at), cellAt(scene, cells[0])));
    const colour = colourOf(scene, label, shape);
    const lane = cells.length === 1 && colour !== "fixed" ? scene.lanes[label] : undefined;
    const draw = () =>
      svg(
        "svg",
        { class: `block ${colour}`, viewBox: "0 0 1 1" },
        svg("path", { class: "edge", d: outline(shape) }),
        svg("path", { class: "face", d: outline(shape) }),
        colour === "fixed" && svg("path", { class: "detail", d: "M.17 .17l.1 .1m0 -.1l-.1 .1" }),
        lane === "h" &&
          svg("path", { class: "detail", d: "M.24 .42l-.08 .08 .08 .08M.76 .42l.08 .08 -.08 .08" }),
        lane === "v" &&
          svg("path", { class: "detail", d: "M.42 .24l.08 -.08 .08 .08M.42 .76l.08 .08 .08 -.08" }),
        caption(label, shape),
      );
    return { key: JSON.stringify([label, shape, colour, lane]), label, cells, draw };
  });
}

/** The opening in the rim: across the target's lane, or along the whole side. @param {Scene} scene */
function exitOf(scene) {
  const { exit, target = "", movement } = scene.puzzle;
  const at = scene.cells.indexOf(target);
  if (!exit || at < 0) return undefined;
  const isSideways = exit === "left" || exit === "right";
  const lane = cellAt(scene, at)[isSideways ? "row" : "column"];
  const [from, span] = movement === "lanes" ? [lane, 1] : [0, isSideways ? scene.rows : scene.columns];
  return h("div", { class: `exit ${exit}`, "--from": from, "--span": span });
}

/** The edge of each place of the goal, to be drawn over the blocks that may hide it. @param {Scene} scene */
export function outlinesOf(scene) {
  const goal = scene.goal ?? [];
  const sides = goal.flatMap((label, at) => {
    const cell = cellAt(scene, at);
    const isOuter = (/** @type {Cell} */ way) =>
      !contains(scene, plus(cell, way)) || goal[indexOf(scene, plus(cell, way))] !== label;
    const side = (/** @type {Cell} */ { row, column }) =>
      `M${cell.column + Math.max(column, 0)} ${cell.row + Math.max(row, 0)}${row ? "h" : "v"}1`;
    return label === null ? [] : Object.values(STEPS).filter(isOuter).map(side);
  });
  return svg("svg", { viewBox: `0 0 ${scene.columns} ${scene.rows}` }, svg("path", { d: sides.join("") }));
}

/** Walls, gates, the goal's places and the exit. @param {Scene} scene */
export function groundOf(scene) {
  const located = (/** @type {number[]} */ cells) => cells.map((at) => cellAt(scene, at));
  const goal = scene.goal ?? [];
  const places = labelsIn(goal).map((label) => {
    const shape = located(cellsOf(goal, label));
    const look = `block place ${colourOf(scene, label, shape)}`;
    return svg(
      "g",
      { class: look },
      svg("path", { class: "face", d: outline(shape) }),
      labelsIn(goal).length > 1 && caption(label, shape),
    );
  });
  const gates = located(scene.gates).map(({ row, column }) => `M${column + 0.25} ${row + 0.5}h.5`);
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${scene.columns} ${scene.rows}` },
    ...places,
    svg("path", { class: "wall", d: outline(located(cellsOf(scene.cells, "#"))) }),
    svg("path", { class: "gate", d: gates.join("") }),
  );
  return [drawing, exitOf(scene)];
}
