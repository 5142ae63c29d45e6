/** @import {Drawing, Marks} from "./drawing.js" */
import { contextOf } from "../board/picture.js";
import { h } from "../ui/dom.js";
import { INK, NIGHT } from "./drawing.js";

const [WIDTH, HEIGHT, HEADING, DENSITY] = [1200, 675, 64, 2];

/** The whole map as a PNG to share.
 * @param {Drawing} drawing @param {Marks} marks @param {string} title @param {string} caption @returns {Promise<Blob>} */
export function poster(drawing, marks, title, caption) {
  const canvas = h("canvas", { width: WIDTH * DENSITY, height: HEIGHT * DENSITY });
  const [context, view] = [
    contextOf(canvas),
    { width: WIDTH, height: HEIGHT - HEADING, zoom: 1, x: 0, y: 0 },
  ];
  context.scale(DENSITY, DENSITY);
  context.fillStyle = NIGHT;
  context.fillRect(0, 0, WIDTH, HEIGHT);
  Object.assign(context, { fillStyle: INK.own, font: "600 24px system-ui, sans-serif" });
  context.fillText(title, 26, 38, WIDTH - 170);
  Object.assign(context, { fillStyle: INK.scale, font: "14px system-ui, sans-serif" });
  context.fillText(caption, 26, 58, WIDTH - 52);
  context.textAlign = "right";
  context.fillText("Slidewise", WIDTH - 26, 36);
  context.translate(0, HEADING);
  drawing.paintGraph(context, view);
  drawing.paintMarks(context, view, { ...marks, picked: undefined });
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("the picture could not be made")))),
  );
}
