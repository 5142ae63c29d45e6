/** @import {Game} from "./game.js" */
import { Job } from "../engine/job.js";
import { button, row } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h, set } from "../ui/dom.js";
import { counted, duration } from "../ui/words.js";

/** @param {string} name @param {string} value */
export function figure(name, value) {
  const number = h("dd", {}, value);
  return { number, element: h("div", {}, h("dt", {}, name), number) };
}

/** @param {number} made @param {import("../engine/types.js").Answer} answer */
function praise(made, { moves, optimal, lower_bound = 0 }) {
  const best = Math.min(made, moves?.length ?? made);
  if (!optimal && best > lower_bound)
    return [`${lower_bound}–${best}`, "The optimum is too hard to prove here."];
  return [
    `${best}`,
    made === best
      ? "Perfect: there is no shorter way."
      : `${counted(made - best, "move")} more than the optimum.`,
  ];
}

/** The win screen. @param {Game} game @param {{again: () => unknown, review: () => unknown}} actions */
export async function celebrate(game, { again, review }) {
  const [job, made] = [new Job(), game.cursor];
  const figures = [
    figure("Moves", `${made}`),
    figure("Time", duration(game.clock.elapsed)),
    figure("Optimum", "…"),
  ];
  const remark = h("p", { role: "status" }, "Looking for the optimum…");
  /** @param {() => unknown} action */
  const closing = (action) => () => {
    dialog.close();
    return action();
  };
  const dialog = openDialog(
    game.wasHelped ? "Solved, with help" : "Solved!",
    "win",
    h("dl", { class: "figures" }, ...figures.map(({ element }) => element)),
    remark,
    row(
      button("New puzzle", closing(again), { class: "primary wide" }),
      button("Review my game", closing(review), { class: "wide" }),
    ),
  );
  set(dialog, { onclose: () => job.cancel() });
  const answer = await game.engine.solve({ ...game.puzzle, method: "auto", time_limit: 10 }, [], job.start());
  [figures[2].number.textContent, remark.textContent] = praise(made, answer);
}
