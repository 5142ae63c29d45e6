// Where a board's cells lie in a picture that may be taken at a slant.

/** @import {Grid} from "../board/grid.js" */
/** @import {Frame} from "../board/picture.js" */

/** The map from a place in cells to pixels.
 * @param {Grid} grid @param {number[][]} corners clockwise from the top left
 * @returns {(across: number, down: number) => number[]} */
export function projection({ rows, columns }, [a, b, c, d]) {
  const cross = (/** @type {number[]} */ p, /** @type {number[]} */ q) => p[0] * q[1] - p[1] * q[0];
  const [right, bottom] = [b, d].map(([x, y]) => [x - c[0], y - c[1]]);
  const skew = [0, 1].map((axis) => a[axis] - b[axis] + c[axis] - d[axis]);
  const [g, h] = [cross(skew, bottom), cross(right, skew)].map((part) => part / (cross(right, bottom) || 1));
  return (across, down) => {
    const [u, v] = [across / columns, down / rows];
    const along = (/** @type {number} */ axis) =>
      a[axis] * (1 - u - v) + b[axis] * (1 + g) * u + d[axis] * (1 + h) * v;
    return [0, 1].map((axis) => along(axis) / (1 + g * u + h * v));
  };
}

/** @param {number[][]} points @returns {Frame} */
export function around(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/** @param {Frame} frame */
export const cornersOf = ({ x, y, width, height }) => [
  [x, y],
  [x + width, y],
  [x + width, y + height],
  [x, y + height],
];

/** The box around each cell, in reading order. @param {Grid} grid @param {number[][]} corners */
export function cellFrames(grid, corners) {
  const project = projection(grid, corners);
  return Array.from({ length: grid.rows * grid.columns }, (_, at) => {
    const cell = { x: at % grid.columns, y: Math.floor(at / grid.columns), width: 1, height: 1 };
    return around(cornersOf(cell).map(([across, down]) => project(across, down)));
  });
}
