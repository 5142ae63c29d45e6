import { OPPOSITE } from "../board/grid.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { partsOf, WAYS } from "../ui/words.js";

/** A move as who goes, and an arrow for each straight run. @param {string} move */
export function moveLabel(move, isInverted = false) {
  const { who, runs } = partsOf(move);
  const arrows = runs.map(({ direction, count }) => {
    const way = WAYS[isInverted ? OPPOSITE[direction] : direction];
    const times = count > 1 && h("span", { class: "times" }, `${count}`);
    return h("span", { class: `run ${way}` }, icon("arrow"), h("span", { class: "unseen" }, way), times);
  });
  return h(
    "span",
    { class: "move", "--runs": runs.length },
    who && h("b", {}, who),
    h("span", { class: "runs" }, ...arrows),
  );
}
