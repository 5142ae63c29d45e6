/** @import {Frame} from "../board/picture.js" */
import { pixelsOf } from "../board/picture.js";

/** A pixel this far from the background's colour, summed over red, green and blue, belongs to something. */
const CONTRAST = 30;
/** The part of a side that may be background inside the puzzle: the gap between two tiles. */
const GAP = 0.02;

/** The longest stretch of lines that are mostly not background. @param {Uint32Array} counts */
function busiest(counts) {
  const enough = Math.max(...counts) * 0.3;
  let [best, start, last] = [{ from: 0, length: 0 }, 0, -Infinity];
  for (const [at, count] of counts.entries()) {
    if (count <= enough) continue;
    if (at - last > counts.length * GAP) start = at;
    last = at;
    if (at - start >= best.length) best = { from: start, length: at - start + 1 };
  }
  return best;
}

/** Where the puzzle seems to be: the largest thing on a plain background, or else the whole picture.
 * @param {HTMLCanvasElement} canvas @returns {Frame} */
export function guessFrame(canvas) {
  const [{ width, height }, pixels] = [canvas, pixelsOf(canvas)];
  const whole = { x: 0, y: 0, width, height };
  const reference = Math.floor(height / 2) * width * 4;
  const differs = (/** @type {number} */ x, /** @type {number} */ y) => {
    const away = (/** @type {number} */ channel) =>
      Math.abs(pixels[(y * width + x) * 4 + channel] - pixels[reference + channel]);
    return away(0) + away(1) + away(2) > CONTRAST;
  };
  const [across, down] = [new Uint32Array(width), new Uint32Array(height)];
  for (let y = 0; y < height; y += 1) {
    for (let x = 0; x < width; x += 1) {
      if (!differs(x, y)) continue;
      across[x] += 1;
      down[y] += 1;
    }
  }
  const hasMargin = Math.max(across[0], across[width - 1]) < height * 0.25;
  const [columns, rows] = [busiest(across), busiest(down)];
  const frame = { x: columns.from, y: rows.from, width: columns.length, height: rows.length };
  return hasMargin && frame.width > width / 8 && frame.height > height / 8 ? frame : whole;
}
