/** @import {Outlook} from "./outlook.js" */
/** @import {Session} from "./session.js" */
import { isOurs } from "../library/packs.js";
import { isWon } from "../state/game.js";
import { h } from "../ui/dom.js";
import { Verdict } from "../ui/verdict.js";
import { impossibility, inScreenWords, movesIn } from "../ui/words.js";
import { winCard } from "./win.js";

/**
 * What is so of the position on the board: a win, a loss or a hint. It is drawn from the game, so it cannot outlast it.
 * @param {Session} session @param {Outlook} outlook @param {Parameters<typeof winCard>[1]} actions
 */
export function status(session, outlook, actions) {
  const [verdict, win] = [new Verdict(), winCard(session, actions)];
  const element = h("div", { class: "status" }, win, verdict.element);

  /** @returns {Parameters<Verdict["say"]> | undefined} */
  function news() {
    const { game, start, line, puzzle } = session;
    const { impossible, loss } = outlook;
    if (isWon(game)) return undefined;
    if (impossible) return impossibility(impossible, start, !isOurs(game.origin));
    if (start.solved && line.place === 0) return ["idle", "Already solved", "The start is the goal."];
    if (session.isOutOfMoves)
      return [
        "bad",
        "Out of moves",
        `The limit is ${movesIn(puzzle.max_moves ?? 0, start.metric)}. Undo or restart.`,
      ];
    if (loss) {
      const detail =
        start.kind === "gems" && loss.code !== "max-moves"
          ? `After swap ${line.place} the gems can no longer be cleared.`
          : "The goal can no longer be reached within the limit on moves.";
      return [
        "bad",
        "The level is lost",
        `${detail} Undo or restart.`,
        inScreenWords(loss.reason ?? "", start),
      ];
    }
    return game.hint && ["idle", game.hint.event ? "Hint" : "No hint", game.hint.text];
  }

  function update() {
    const said = news();
    const wasSaying = verdict.element.hidden ? "" : verdict.element.textContent;
    const wasWon = !win.hidden;
    [win.hidden, verdict.element.hidden] = [!isWon(session.game), !said];
    element.hidden = win.hidden && !said;
    if (said) verdict.say(...said);
    const isNew = said ? verdict.element.textContent !== wasSaying : !win.hidden && !wasWon;
    if (isNew) element.parentElement?.scrollTo(0, 0);
  }

  session.on("change", update);
  outlook.addEventListener("change", update);
  return element;
}
