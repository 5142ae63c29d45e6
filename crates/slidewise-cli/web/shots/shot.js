// A screenshot as it is saved: the picture, the user's hints, and what was read and mended.

import { crop, loadImage, readImage } from "../board/picture.js";
/** @import {Grid} from "../board/grid.js" */
/** @import {Engine} from "../engine/engine.js" */
/** @import {Puzzle, Scan} from "../engine/types.js" */
import { dataUrl } from "../engine/data-url.js";
import { Refusal } from "../engine/engine.js";
import { cornersOf } from "./perspective.js";

/**
 * With neither `scan` nor `refusal`, it is still to be read.
 * @typedef {object} Shot
 * @property {Blob} picture
 * @property {Blob} [goal] the solved picture
 * @property {Partial<Puzzle>} settings from the Import dialog
 * @property {string} kind
 * @property {Grid} grid
 * @property {number[][]} corners
 * @property {boolean} isLaid whether the user has laid the grid
 * @property {Scan} [scan]
 * @property {{fault: string, remedy?: string}} [refusal]
 */

const LONGEST_SIDE = 1600;
/** @type {Record<string, [name: string, settings: Partial<Puzzle>]>} */
export const KINDS = {
  any: ["Any", {}],
  tiles: ["Tiles", { kind: "tiles" }],
  lanes: ["Blocks in lanes", { kind: "blocks", movement: "lanes" }],
  free: ["Free blocks", { kind: "blocks", movement: "free" }],
  gems: ["Gems", { kind: "gems" }],
};

/** @type {WeakMap<Blob, {canvas: HTMLCanvasElement, address: string}>} */
const decodings = new WeakMap();

/** The file as a PNG that is no larger than reading needs. @param {Blob} file @returns {Promise<Blob>} */
export async function pictureOf(file) {
  const image = await readImage(file);
  const canvas = crop(image, image.width / image.height, LONGEST_SIDE);
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(blob ?? file)));
}

/** The picture to draw, and as a `data:` address. @param {Blob} picture */
export async function decoded(picture) {
  const known = decodings.get(picture);
  if (known) return known;
  const address = await dataUrl(picture);
  const image = await loadImage(address);
  const both = { canvas: crop(image, image.width / image.height, LONGEST_SIDE), address };
  decodings.set(picture, both);
  return both;
}

/** @param {Blob} picture @param {Partial<Puzzle>} settings @returns {Promise<Shot>} */
export async function newShot(picture, settings) {
  const { width, height } = (await decoded(picture)).canvas;
  const side = Math.floor(0.8 * Math.min(width, height));
  const corners = cornersOf({ x: (width - side) >> 1, y: (height - side) >> 1, width: side, height: side });
  return { picture, settings, kind: "any", grid: { rows: 4, columns: 4 }, corners, isLaid: false };
}

/** @param {Shot} shot @returns {Shot} */
export const unread = (shot) => ({ ...shot, scan: undefined, refusal: undefined });

/** @param {Engine} engine @param {Shot} shot @param {AbortSignal} signal @returns {Promise<Shot>} */
export async function read(engine, shot, signal) {
  const { picture, goal, kind, grid, corners, isLaid } = shot;
  const settings = {
    ...shot.settings,
    ...KINDS[kind][1],
    ...(isLaid && { size: `${grid.rows}x${grid.columns}` }),
    ...(goal && { goal: (await decoded(goal)).address }),
  };
  try {
    const scan = await engine.scan(
      (await decoded(picture)).address,
      settings,
      isLaid ? corners : undefined,
      signal,
    );
    const { board } = scan.puzzle;
    return { ...shot, scan, grid: { rows: board.length, columns: board[0].length }, corners: scan.corners };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { ...shot, refusal: { fault: error.fault, remedy: error.remedy } };
  }
}
