/** @import {Game} from "../state/game.js" */
/** @import {Document, Store} from "../state/store.js" */
/** @import {Session} from "./session.js" */
import { Job } from "../engine/job.js";
import { isWon, ownLine } from "../state/game.js";
import { button, figure, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted, duration } from "../ui/words.js";

const SECONDS = 10;

/** @param {number} made @param {Game["optimum"]} optimum */
function praise(made, optimum) {
  if (!optimum) return ["…", "Looking for the optimum…"];
  const best = Math.min(made, optimum[1] ?? made);
  if (best > optimum[0]) return [`${optimum[0]}–${best}`, "The optimum is too hard to prove here."];
  const remark =
    made === best
      ? "Perfect: there is no shorter way."
      : `${counted(made - best, "move")} more than the optimum.`;
  return [`${best}`, remark];
}

/** The win screen.
 * @param {Session} session @param {{store: Store, next: () => unknown, review: () => unknown}} actions */
export function winCard(session, { store, next, review }) {
  const [moves, time, optimum] = ["Moves", "Time", "Optimum"].map((name) => figure(name));
  const [title, remark] = [h("h3"), h("p", { role: "status" })];
  const onward = button("", next, { class: "primary wide" });
  /** @type {WeakSet<Document<Game>>} */
  const asked = new WeakSet();

  /** It goes on when the player does, since a pack's list shows the optimum too. @param {Document<Game>} document */
  async function seekOptimum(document) {
    asked.add(document);
    const puzzle = { ...session.puzzle, method: "auto", time_limit: SECONDS };
    const {
      length = null,
      lower_bound = 0,
      optimal,
    } = await session.engine.solve(puzzle, [], new Job().start());
    /** @param {Game} game @returns {Game} */
    const note = (game) => ({ ...game, optimum: [optimal ? (length ?? 0) : lower_bound, length] });
    if (document === session.document) session.note(note);
    else store.annotate(document, note(document.value));
  }

  session.on("change", () => {
    const { game, document } = session;
    if (!isWon(game)) return;
    const { place, elapsed, win } = ownLine(game);
    title.textContent = win === "helped" ? "Solved, with help" : "Solved!";
    [moves.number.textContent, time.number.textContent] = [`${place}`, duration(elapsed)];
    [optimum.number.textContent, remark.textContent] = praise(place, game.optimum);
    /** @type {Element} */ (onward.firstElementChild).textContent = game.origin.level
      ? "Next level"
      : "New puzzle";
    if (!game.optimum && !asked.has(document)) seekOptimum(document);
  });
  return h(
    "section",
    { class: "win", "aria-label": "Result", hidden: true },
    h(
      "div",
      { class: "summary" },
      title,
      h("dl", { class: "figures" }, moves.element, time.element, optimum.element),
    ),
    remark,
    row(onward, button("Review my game", review, { class: "wide" })),
  );
}
