// Drawing, moving and marking blocks.

/** @import {Draft} from "./draft.js" */
/** @import {Tool} from "./stroke.js" */
import { GROUND } from "../board/blocks.js";
import { cellAt, cellsOf, contains, indexOf, minus, plus } from "../board/grid.js";
import { icon } from "../ui/icons.js";

/** @param {Draft} draft @param {number} at */
const pieceAt = ({ cells }, at) => (GROUND.includes(cells[at]) ? undefined : cells[at]);

/** A to Z, then numbers. @param {Draft} draft */
function freshLabel({ cells, goal }) {
  for (let count = 0; ; count += 1) {
    const label = count < 26 ? String.fromCharCode(65 + count) : `${count + 1}`;
    if (!cells.includes(label) && !goal?.includes(label)) return label;
  }
}

/** Takes a piece off the board, and out of the goal and the settings. @param {Draft} draft @param {string} label */
export function removePiece(draft, label) {
  const { settings } = draft;
  draft.cells = draft.cells.map((other) => (other === label ? "." : other));
  draft.goal &&= draft.goal.map((other) => (other === label ? null : other));
  settings.fixed = settings.fixed?.filter((other) => other !== label);
  if (settings.target === label) settings.target = undefined;
  delete settings.axes?.[label];
}

/** The stroke as a straight line from its first cell. @param {Draft} draft @param {number[]} path */
function straightened(draft, path) {
  const first = cellAt(draft, path[0]);
  const { row, column } = minus(cellAt(draft, path[path.length - 1]), first);
  const isUpright = Math.abs(row) > Math.abs(column);
  const step = isUpright ? { row: Math.sign(row), column: 0 } : { row: 0, column: Math.sign(column) };
  return Array.from({ length: Math.abs(isUpright ? row : column) + 1 }, (_, count) =>
    indexOf(draft, plus(first, step, count)),
  );
}

/** @param {Draft} draft @param {number[]} path */
function draw(draft, path) {
  const { cells, settings } = draft;
  const [old, inLanes] = [pieceAt(draft, path[0]), settings.movement === "lanes"];
  const label = old ?? freshLabel(draft);
  if (old && path.length === 1) {
    if (inLanes && cellsOf(cells, old).length === 1) {
      settings.axes = { ...settings.axes, [old]: settings.axes?.[old] === "v" ? "h" : "v" };
    }
    return;
  }
  for (const at of inLanes ? straightened(draft, path) : path) {
    if (cells[at] !== "." && cells[at] !== label) break;
    cells[at] = label;
  }
  if (cells.includes(label)) settings.target ??= label;
}

/** The cells, moved as the stroke went, if they stay on the board.
 * @param {Draft} draft @param {number[]} cells @param {number[]} path */
function carried(draft, cells, path) {
  const by = minus(cellAt(draft, path[path.length - 1]), cellAt(draft, path[0]));
  const moved = cells.map((at) => plus(cellAt(draft, at), by));
  return moved.every((cell) => contains(draft, cell)) ? moved.map((cell) => indexOf(draft, cell)) : undefined;
}

/** Moves a label within a drawing, unless something is in the way.
 * @template {string | null} T @param {T[]} drawing @param {T} label @param {number[] | undefined} to @param {T} empty */
function redraw(drawing, label, to, empty) {
  if (!to?.every((at) => drawing[at] === empty || drawing[at] === label)) return false;
  for (const at of cellsOf(drawing, label)) drawing[at] = empty;
  for (const at of to) drawing[at] = label;
  return true;
}

/** @param {Draft} draft @param {number[]} path */
function move(draft, path) {
  const label = pieceAt(draft, path[0]);
  return (
    label !== undefined && redraw(draft.cells, label, carried(draft, cellsOf(draft.cells, label), path), ".")
  );
}

/** @param {Draft} draft @param {number[]} path */
function placeInGoal(draft, path) {
  const piece = pieceAt(draft, path[0]);
  const goal = draft.goal ?? draft.cells.map(() => null);
  const label = piece ?? goal[path[0]];
  if (!label) return false;
  draft.goal = goal;
  if (path.length === 1 && goal.includes(label)) return redraw(goal, label, [], null);
  return redraw(goal, label, carried(draft, cellsOf(piece ? draft.cells : goal, label), path), null);
}

/** @param {Draft} draft @param {number[]} path */
function erase(draft, path) {
  for (const at of path) {
    const label = pieceAt(draft, at);
    if (label) removePiece(draft, label);
    draft.cells[at] = ".";
  }
}

/** @param {Draft} draft @param {number[]} path */
function fix(draft, [at]) {
  const [label, fixed] = [pieceAt(draft, at), draft.settings.fixed ?? []];
  if (label)
    draft.settings.fixed = fixed.includes(label)
      ? fixed.filter((other) => other !== label)
      : [...fixed, label];
}

/** @param {Draft} draft @param {number[]} path */
function aim(draft, [at]) {
  const target = pieceAt(draft, at);
  if (target) Object.assign(draft, { goal: null, settings: { exit: "right", ...draft.settings, target } });
}

/** @param {string} mark @returns {Tool["apply"]} */
const pave = (mark) => (draft, path) => {
  const paint = draft.cells[path[0]] === mark ? "." : mark;
  for (const at of path) if (!pieceAt(draft, at)) draft.cells[at] = paint;
};

/** @returns {Tool[]} */
export const blockTools = () => [
  {
    name: "Draw",
    picture: icon("draw"),
    apply: draw,
    help: "Drag over empty cells for a new piece, or out of a piece to grow it. Tap a one-cell piece to turn its lane.",
  },
  { name: "Move", picture: icon("move"), apply: move, help: "Drag a piece to another place." },
  { name: "Delete", picture: icon("erase"), apply: erase, help: "Tap or drag over what should go." },
  {
    name: "Fix",
    picture: icon("lock"),
    apply: fix,
    gesture: "press",
    help: "Tap a piece to fix it in place, or to free it.",
  },
  {
    name: "Target",
    picture: icon("target"),
    apply: aim,
    gesture: "press",
    help: "Tap the piece that must reach the exit.",
  },
  {
    name: "Goal",
    picture: icon("goal"),
    apply: placeInGoal,
    help: "Drag a piece to where it must end up. Tap it to take it out of the goal.",
  },
  { name: "Wall", picture: icon("wall"), apply: pave("#"), help: "Drag over empty cells to wall them up." },
  {
    name: "Gate",
    picture: icon("gate"),
    apply: pave("-"),
    help: "Only the pieces of the goal may cross a gate.",
  },
];
