/** @import {Game, Line} from "../../state/game.js" */
/** @import {Store} from "../../state/store.js" */
/** @import {Search} from "../search.js" */
/** @import {Session} from "../session.js" */
/** @import {Tool} from "./toolbox.js" */
import { lineOf, lineOnShow, resume } from "../../state/game.js";
import { button, enable, menu } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { duration, movesIn } from "../../ui/words.js";
import { MoveList } from "../move-list.js";
import { searchReport } from "../search-report.js";

/** @type {import("../../ui/controls.js").Options} */
const TIME_LIMITS = [
  ["2", "2 seconds"],
  ["10", "10 seconds"],
  ["60", "1 minute"],
];

/** @param {Game} game @param {Line} line @param {string} metric */
function nameOf(game, line, metric) {
  const [inUse, length] = [lineOf(game, line.role), movesIn(line.moves.length, metric)];
  if (line === inUse) return line.role === "own" ? "Back to my own moves" : "Back to the solution";
  if (line.role === "own") return `${line.win ? "Solved" : "A try"}: ${length} in ${duration(line.elapsed)}`;
  return `${line.moves.length < (inUse?.moves.length ?? 0) ? "A shorter" : "Another"} solution: ${length}`;
}

/**
 * The search, over the puzzle's rules and its moves.
 * @param {Session} session @param {Store} store @param {Search} search @param {HTMLElement} brief @param {HTMLElement} look
 * @returns {Tool & {run: () => Promise<void>}}
 */
export function solveTool(session, store, search, brief, look) {
  const seconds = () => store.setting("seconds") ?? 10;
  const run = () => search.run(seconds());
  const solve = button("Solve", run, { icon: "solve", class: "primary wide", key: "S" });
  const limit = menu("Time limit", TIME_LIMITS, `${seconds()}`, (value) =>
    store.set("seconds", Number(value)),
  );
  // It is not where Solve is, so that a double tap cannot reach it.
  const cancel = button("Cancel", () => search.cancel(), { icon: "close" });
  const [list, others] = [new MoveList(session), h("div", { class: "others" })];
  const tries = h("div", { class: "others" });
  const earlier = h("details", {}, h("summary", {}, "Earlier tries"), tries);
  const showSearch = () => {
    [limit.hidden, cancel.hidden] = [Boolean(search.running), !search.running];
    enable(solve, !search.running);
  };
  search.addEventListener("change", showSearch);
  showSearch();
  const controls = h("div", { class: "row terse solving" }, solve, limit, cancel);
  return {
    element: h(
      "div",
      { class: "stack" },
      controls,
      searchReport(session, search),
      others,
      earlier,
      brief,
      look,
      list.element,
    ),
    run,
    update() {
      const { game, start } = session;
      const isOther = (/** @type {Line} */ line) =>
        line !== lineOnShow(game) &&
        line.role !== "lesson" &&
        (line.moves.length > 0 || line === lineOf(game, "own"));
      const lines = game.lines.filter(isOther).sort((one, other) => one.role.localeCompare(other.role));
      const offer = (/** @type {Line} */ line) =>
        button(nameOf(game, line, start.metric), () => session.change((now) => resume(now, line)), {
          icon: "undo",
        });
      const isEarlierTry = (/** @type {Line} */ line) => line.role === "own" && line !== lineOf(game, "own");
      fill(others, ...lines.filter((line) => !isEarlierTry(line)).map(offer));
      fill(tries, ...lines.filter(isEarlierTry).map(offer));
      earlier.hidden = tries.childElementCount === 0;
      list.update();
    },
  };
}
