// Judges each move of the game that was played.

/** @import {Review} from "../../engine/types.js" */
/** @import {Session} from "../session.js" */
/** @import {Tool} from "./toolbox.js" */
import { Job } from "../../engine/job.js";
import { goTo, ownLine } from "../../state/game.js";
import { fill, h, reveal } from "../../ui/dom.js";
import { Verdict } from "../../ui/verdict.js";
import { counted, movesIn } from "../../ui/words.js";
import { moveLabel } from "../move-label.js";
import { chart } from "./chart.js";

const SECONDS = 20;

/** @param {Review} review @returns {[tone: string, headline: string, detail: string]} */
function summary({ status, metric, distance, excess, moves }) {
  const count = (/** @type {string} */ wanted) => moves.filter(({ effect }) => effect === wanted).length;
  if (status === "unsolvable") return ["bad", "Impossible from the start", "This puzzle has no solution."];
  const shortest = distance === undefined ? "" : `; the shortest solution has ${distance}`;
  const unknown = count("unknown")
    ? ` Time ran out before ${counted(count("unknown"), "move")} could be judged.`
    : "";
  const detail = `You made ${movesIn(moves.length, metric)}${shortest}.${unknown}`;
  const loss = moves.findIndex(({ effect }) => effect === "loses");
  if (loss >= 0) return ["bad", `Move ${loss + 1} lost the game`, detail];
  const over = excess ? ` The mistakes cost ${counted(excess, "move")}.` : "";
  const wasted = `${unknown && "At least "}${counted(count("wastes"), "wasted move")}`;
  if (count("wastes") > 0) return ["open", wasted, detail + over];
  return unknown ? ["open", "Too hard to judge", detail + over] : ["good", "Not a move wasted", detail];
}

/** @param {Session} session @returns {Tool} */
export function reviewTool(session) {
  const [job, verdict] = [new Job(), new Verdict()];
  const figure = h("div");
  const faults = h("ul", { class: "faults", "aria-label": "Mistakes" });
  /** @type {string[] | undefined} */
  let asked;
  /** @type {Review | undefined} */
  let review;

  const visit = (/** @type {number} */ place) =>
    session.change((game) => goTo({ ...game, mode: "review" }, place));

  session.on("load", () => {
    asked = undefined;
  });

  async function judge() {
    const signal = job.start();
    [asked, review] = [ownLine(session.game).moves, undefined];
    if (asked.length === 0)
      return verdict.say("idle", "Nothing to review yet", "Play some moves, and each is judged here.");
    verdict.say("busy", "Judging your moves…");
    try {
      review = await session.engine.review(
        { ...session.puzzle, method: "auto", time_limit: SECONDS },
        asked,
        signal,
      );
      verdict.say(...summary(review));
      draw();
    } catch (error) {
      verdict.fail("Cannot review this", error, session.start);
    }
  }

  function draw() {
    const items = (review?.moves ?? []).map(({ move, effect, distance }, index) => {
      if (effect !== "wastes" && effect !== "loses") return undefined;
      const cost = effect === "loses" ? "loses the game" : `wasted, ${distance} to go`;
      const attributes = {
        class: effect,
        "aria-current": session.line.place === index + 1,
        onclick: () => visit(index + 1),
      };
      return h("li", {}, h("button", attributes, h("small", {}, `${index + 1}`), moveLabel(move), cost));
    });
    fill(figure, review && review.status !== "unsolvable" && chart(review, session.line.place, visit));
    fill(faults, ...items);
    reveal(faults, faults.querySelector("[aria-current=true]"));
  }

  return {
    element: h("div", { class: "stack" }, verdict.element, figure, faults),
    close() {
      job.cancel();
      if (!review) asked = undefined;
    },
    update() {
      if (asked !== ownLine(session.game).moves) judge();
      draw();
    },
  };
}
