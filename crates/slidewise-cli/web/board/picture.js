// Loads and crops pictures.

import { h } from "../ui/dom.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Frame */

/** More than any camera makes. */
const MOST_PIXELS = 250_000_000;

/** @param {string} address */
export async function loadImage(address) {
  const image = new Image();
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () =>
      reject(new Error("this picture is damaged, or of a kind that the browser cannot show"));
    image.src = address;
  });
  if (image.width * image.height > MOST_PIXELS) throw new Error("a picture may have at most 250 megapixels");
  return image;
}

/** @param {Blob} file */
export async function readImage(file) {
  const address = URL.createObjectURL(file);
  return loadImage(address).finally(() => URL.revokeObjectURL(address));
}

/** A part of the picture, stretched to a size.
 * @param {CanvasImageSource} source @param {Frame} frame @param {number} width @param {number} height */
export function cut(source, frame, width, height) {
  const canvas = h("canvas", {
    width: Math.max(1, Math.round(width)),
    height: Math.max(1, Math.round(height)),
  });
  const context = contextOf(canvas);
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(source, frame.x, frame.y, frame.width, frame.height, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/** The largest middle part of the picture with this ratio of width to height, at most `longest` pixels a side.
 * @param {HTMLImageElement | HTMLCanvasElement} source @param {number} ratio @param {number} longest */
export function crop(source, ratio, longest) {
  const width = Math.min(source.width, source.height * ratio);
  const height = width / ratio;
  const frame = { x: (source.width - width) / 2, y: (source.height - height) / 2, width, height };
  const scale = Math.min(1, longest / Math.max(width, height));
  return cut(source, frame, width * scale, height * scale);
}

/** @param {HTMLCanvasElement} canvas */
export const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
