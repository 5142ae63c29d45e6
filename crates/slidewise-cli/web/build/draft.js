// A puzzle as the editor holds it. It need not be valid: the engine judges that.

/** @import {Grid} from "../board/grid.js" */
/** @import {Kind, Position, Puzzle, Scene, Settings} from "../engine/types.js" */
import { labelsIn } from "../board/blocks.js";
import { cellAt, cellsOf, contains, indexOf, inRows } from "../board/grid.js";

/**
 * @typedef {object} Draft
 * @property {Kind} kind
 * @property {number} rows
 * @property {number} columns
 * @property {string[]} cells
 * @property {string} blank
 * @property {(string | null)[] | null} goal none for a magic square, an exit, and gems
 * @property {Settings} settings
 * @property {Draft} [unresized] what it was before its size was changed, if nothing else has been since
 */

/** @param {Position} start @returns {Draft} */
export function draftOf({ kind, rows, columns, cells, blank, goal, puzzle }) {
  const { board: _board, goal: _goal, kind: _kind, size: _size, ...settings } = puzzle;
  return { kind, rows, columns, cells, blank, goal, settings };
}

/** The settings of blocks, less what no longer applies to the drawing. @param {Draft} draft @returns {Settings} */
function blockSettings({ cells, goal, settings }) {
  const labels = labelsIn(cells);
  const fixed = settings.fixed?.filter((label) => labels.includes(label));
  const small = labels.filter((label) => cellsOf(cells, label).length === 1);
  const axes = small.flatMap((label) => {
    const axis = settings.axes?.[label] ?? (fixed?.includes(label) ? undefined : "h");
    return axis && settings.movement === "lanes" ? [[label, axis]] : [];
  });
  const aim = goal ? { target: undefined, exit: undefined } : { match: undefined };
  return { ...settings, ...aim, fixed, axes: Object.fromEntries(axes) };
}

/** @param {Draft} draft @returns {Puzzle} */
export function puzzleOf(draft) {
  const { kind, cells, goal, settings } = draft;
  const drawn = goal
    ? inRows(
        draft,
        goal.map((label) => label ?? (kind === "tiles" ? "?" : ".")),
      )
    : undefined;
  return {
    ...(kind === "blocks" ? blockSettings(draft) : settings),
    kind,
    size: `${draft.rows}x${draft.columns}`,
    board: inRows(draft, cells),
    goal: kind === "tiles" ? (drawn ?? "magic") : drawn,
  };
}

/** How to draw digits, in a draft that the engine may not accept yet. @param {Draft} draft */
function allowsWildcards({ cells, settings }) {
  const has = (/** @type {RegExp} */ pattern) => cells.some((label) => pattern.test(label));
  return settings.rules === "quest" && has(/^[rgby]$/) && !has(/^[01]$/);
}

/** @param {Draft} draft @returns {Scene} */
export function sceneOf(draft) {
  const isBlocks = draft.kind === "blocks";
  const puzzle = isBlocks ? blockSettings(draft) : draft.settings;
  return {
    ...draft,
    puzzle,
    gates: isBlocks ? cellsOf(draft.cells, "-") : [],
    lanes: puzzle.axes ?? {},
    wildcards: allowsWildcards(draft),
    solved: false,
  };
}

/** The cells on a board of another size, moved `down` rows.
 * @template T @param {Grid} from @param {T[]} cells @param {Grid} to @param {T} filler */
export function refit(from, cells, to, filler, down = 0) {
  return Array.from({ length: to.rows * to.columns }, (_, at) => {
    const { row, column } = cellAt(to, at);
    const old = { row: row - down, column };
    return contains(from, old) ? cells[indexOf(from, old)] : filler;
  });
}
