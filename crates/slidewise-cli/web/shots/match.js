// Finds which tile of the solved picture stands in each cell of the scrambled one.

/** @import {Grid} from "../board/grid.js" */
import { cellAt } from "../board/grid.js";
import { assign } from "./assign.js";

/** Tiles are compared at this many pixels a side, which evens out scale and JPEG noise. */
export const SIDE = 24;
/** The rim of a tile is left out: games draw gaps and bevels there. */
const RIM = 4;
/** Each pair is tried this many pixels off in each direction, since no frame is exact. */
const SLACK = 2;
/** Two tiles whose exchange would add less than this to the difference, in levels of 255, look alike. */
const DOUBT = 2;

/**
 * The root mean square difference of two tiles, where they fit best.
 * @param {Uint8ClampedArray} pixels @param {number} corner @param {Uint8ClampedArray} others
 * @param {number} otherCorner @param {number} stride the bytes of a row of pixels
 */
function difference(pixels, corner, others, otherCorner, stride) {
  let least = Infinity;
  for (let down = -SLACK; down <= SLACK; down += 1) {
    for (let right = -SLACK; right <= SLACK; right += 1) {
      const shift = otherCorner - corner + down * stride + right * 4;
      let sum = 0;
      for (let y = RIM; y < SIDE - RIM && sum < least; y += 1) {
        const start = corner + y * stride;
        for (let at = start + RIM * 4; at < start + (SIDE - RIM) * 4; at += 1) {
          sum += (pixels[at] - others[at + shift]) ** 2;
        }
      }
      least = Math.min(least, sum);
    }
  }
  return Math.sqrt(least / (3 * (SIDE - 2 * RIM) ** 2));
}

export class Match {
  #costs;
  #blank;

  /**
   * @param {Grid} grid @param {Uint8ClampedArray} scrambled @param {Uint8ClampedArray} solved both `SIDE` pixels a tile
   * @param {number} blank the blank's cell when solved. Whatever fits nowhere else is taken for it.
   */
  constructor(grid, scrambled, solved, blank) {
    const stride = grid.columns * SIDE * 4;
    const corners = Array.from({ length: grid.rows * grid.columns }, (_, at) => {
      const { row, column } = cellAt(grid, at);
      return row * SIDE * stride + column * SIDE * 4;
    });
    this.#blank = blank;
    this.#costs = corners.map((corner) =>
      corners.map((other, home) =>
        home === blank ? 0 : difference(scrambled, corner, solved, other, stride),
      ),
    );
    /** For each cell of the scrambled picture, its cell in the solved one. */
    this.homes = assign(this.#costs);
  }

  /** Every exchange of two tiles, from the one that changes the fit least. */
  #alternatives() {
    const [costs, homes] = [this.#costs, this.homes];
    const tiles = [...homes.keys()].filter((at) => homes[at] !== this.#blank);
    const pairs = tiles.flatMap((a, index) =>
      tiles.slice(index + 1).map((b) => {
        const loss = costs[a][homes[b]] + costs[b][homes[a]] - costs[a][homes[a]] - costs[b][homes[b]];
        return { cells: [a, b], loss };
      }),
    );
    return pairs.sort((a, b) => a.loss - b.loss);
  }

  /** The pairs of cells whose tiles could as well be the other way round, the likeliest first. */
  lookAlikes() {
    return this.#alternatives()
      .filter(({ loss }) => Math.abs(loss) < DOUBT)
      .map(({ cells }) => cells);
  }

  /** The mean difference of the matched tiles, in levels of 255. */
  get misfit() {
    return this.homes.reduce((sum, home, at) => sum + this.#costs[at][home], 0) / (this.homes.length - 1);
  }

  /** @param {number[]} cells two of them */
  exchange([a, b]) {
    [this.homes[a], this.homes[b]] = [this.homes[b], this.homes[a]];
  }
}
