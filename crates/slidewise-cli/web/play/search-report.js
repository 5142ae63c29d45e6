/** @import {Search} from "./search.js" */
/** @import {Session} from "./session.js" */
import { isOptimal } from "../state/game.js";
import { h, set } from "../ui/dom.js";
import { Verdict } from "../ui/verdict.js";
import { verdictOf } from "../ui/words.js";

const TICK_MILLISECONDS = 100;

/** Says how the search goes, and what is proved of the solution on show. @param {Session} session @param {Search} search */
export function searchReport(session, search) {
  const verdict = new Verdict();
  const [bar, detail] = [h("progress", { "aria-label": "Search" }), h("p", { class: "muted" })];
  const progress = h("div", { class: "progress" }, bar, detail);
  let ticker = 0;

  function tick() {
    const { running } = search;
    if (!running) return;
    set(bar, { value: Math.min(1, (performance.now() - running.began) / 1000 / running.seconds) });
    detail.textContent = running.detail;
  }

  function update() {
    const [{ running, failure }, { game, line, start }] = [search, session];
    verdict.element.hidden = game.mode !== "solution" && !running && !failure;
    progress.hidden = !running;
    clearInterval(ticker);
    if (running) ticker = setInterval(tick, TICK_MILLISECONDS);
    tick();
    if (game.mode === "solution") {
      const { moves, from, bound } = line;
      const answer = { length: moves.length - from, optimal: isOptimal(line), lower_bound: bound - from };
      const { tone, headline, detail } = verdictOf({ ...answer, status: "solved", metric: start.metric });
      verdict.say(tone, headline, from > 0 ? `${detail} Counted from move ${from}.` : detail);
    } else if (running) verdict.say("busy", "Searching…");
    else if (failure instanceof Error) verdict.fail("Cannot solve this", failure, start);
    else if (failure) verdict.show(failure, start);
  }

  search.addEventListener("change", update);
  session.on("change", update);
  return h("div", { class: "stack report" }, verdict.element, progress);
}
