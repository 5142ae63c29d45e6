/** @import {Board} from "../board/board.js" */
/** @import {Game} from "./game.js" */
import { Job } from "../engine/job.js";
import { notify } from "../ui/notices.js";
import { moveInWords, movesIn, verdictOf } from "../ui/words.js";

const SECONDS = 3;

/** Makes the action that points at a best move on the board. @param {Game} game @param {Board} board */
export function hinter(game, board) {
  const job = new Job();
  /** @type {HTMLElement | undefined} */
  let notice;
  const tell = (/** @type {string} */ text) => {
    notice = notify(text);
  };
  game.on("change", () => {
    job.cancel();
    notice?.remove();
  });
  return async () => {
    const signal = job.start();
    const slow = setTimeout(() => signal.aborted || tell("Looking for a hint…"), 400);
    const { puzzle, after } = await game.line.locate(game.cursor);
    const answer = await game.engine
      .solve({ ...puzzle, method: "auto", time_limit: SECONDS }, after, signal)
      .finally(() => clearTimeout(slow));
    if (!answer.moves) {
      const isLost = answer.status === "unsolvable" && game.cursor > 0;
      return tell(
        `${isLost ? "There is no way to the goal from here." : "No hint."} ${verdictOf(answer).detail}`,
      );
    }
    const [move] = answer.moves;
    if (!move) return tell("The puzzle is solved.");
    const next = await game.engine.position(puzzle, [...after, move]);
    signal.throwIfAborted();
    game.wasHelped = true;
    board.point(next.events[0]);
    const distance = `${answer.optimal ? "" : "at most "}${movesIn(answer.moves.length, answer.metric)}`;
    tell(`${moveInWords(move, next)}. The goal is ${distance} away.`);
  };
}
