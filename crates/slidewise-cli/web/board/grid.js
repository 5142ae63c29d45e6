// Cells by number, in reading order.

/** @import {Cell, Direction} from "../engine/types.js" */
/** @typedef {{rows: number, columns: number}} Grid */

/** @type {Record<Direction, Cell>} */
export const STEPS = {
  U: { row: -1, column: 0 },
  D: { row: 1, column: 0 },
  L: { row: 0, column: -1 },
  R: { row: 0, column: 1 },
};

/** @type {Record<Direction, Direction>} */
export const OPPOSITE = { U: "D", D: "U", L: "R", R: "L" };

/** @param {Grid} grid @param {number} index @returns {Cell} */
export const cellAt = ({ columns }, index) => ({ row: Math.floor(index / columns), column: index % columns });

/** @param {Grid} grid @param {Cell} cell */
export const indexOf = ({ columns }, { row, column }) => row * columns + column;

/** @param {Grid} grid @param {Cell} cell */
export const contains = ({ rows, columns }, { row, column }) =>
  row >= 0 && row < rows && column >= 0 && column < columns;

/** @param {Cell} cell @param {Cell} by @returns {Cell} */
export const plus = (cell, by, times = 1) => ({
  row: cell.row + by.row * times,
  column: cell.column + by.column * times,
});

/** @param {Cell} cell @param {Cell} origin */
export const minus = (cell, origin) => plus(cell, origin, -1);

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/** The cell nearest to a point, where a cell's own coordinates are its centre's.
 * @param {Grid} grid @param {Cell} point */
export const nearest = (grid, { row, column }) =>
  indexOf(grid, {
    row: clamp(Math.round(row), 0, grid.rows - 1),
    column: clamp(Math.round(column), 0, grid.columns - 1),
  });

/** How far an offset goes in a direction. @param {Cell} offset @param {Direction} direction */
export const along = (offset, direction) =>
  offset.row * STEPS[direction].row + offset.column * STEPS[direction].column;

/** The directions, from the one that the offset follows most. @param {Cell} offset */
export const directionsOf = (offset) =>
  /** @type {Direction[]} */ (Object.keys(STEPS)).sort((a, b) => along(offset, b) - along(offset, a));

/** @template T @param {T[]} cells @param {T} label */
export const cellsOf = (cells, label) => cells.flatMap((other, index) => (other === label ? [index] : []));

/** @template T @param {Grid} grid @param {T[]} cells */
export const inRows = ({ rows, columns }, cells) =>
  Array.from({ length: rows }, (_, row) => cells.slice(row * columns, (row + 1) * columns));
