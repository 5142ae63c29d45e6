// How tiles look.

/** @import {Scene} from "../engine/types.js" */
/** @import {Piece} from "./sprites.js" */
import { h } from "../ui/dom.js";
import { cellAt } from "./grid.js";

/** Each tile's cell in the goal, if each has just one. Only then can tiles carry a picture.
 * @param {Scene} scene */
export function homesOf({ kind, goal }) {
  const homes = new Map(goal?.map((label, index) => [label, index]));
  return kind === "tiles" && goal && homes.size === goal.length && !homes.has(null) ? homes : undefined;
}

/** @param {Scene} scene @returns {Piece[]} */
export function tilesOf(scene) {
  const homes = homesOf(scene);
  const longest = scene.cells.reduce((most, label) => Math.max(most, [...label].length), 2);
  return scene.cells.flatMap((label, at) => {
    if (label === scene.blank) return [];
    const home = cellAt(scene, homes?.get(label) ?? 0);
    const draw = () =>
      h(
        "div",
        { class: "tile", "--home-row": home.row, "--home-column": home.column, "--letters": longest },
        h("span", {}, label),
      );
    const key = JSON.stringify([label, home, longest]);
    return [{ key, label, cells: [at], isHome: scene.goal?.[at] === label, draw }];
  });
}
