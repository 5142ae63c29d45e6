/** @import {Game} from "../state/game.js" */
/** @import {Outlook} from "./outlook.js" */
/** @import {Session} from "./session.js" */
import { Job } from "../engine/job.js";
import { notify, withdraw } from "../ui/notices.js";
import { moveInWords, movesIn, verdictOf } from "../ui/words.js";

const SECONDS = 3;
const SLOW_MILLISECONDS = 400;

/** Makes the action that notes a best move in the game. @param {Session} session @param {Outlook} outlook */
export function hinter(session, outlook) {
  const job = new Job();
  let asked = session.position;
  session.on("change", () => session.position === asked || job.cancel());

  /** @param {AbortSignal} signal @returns {Promise<Game["hint"]>} */
  async function find(signal) {
    const { engine, replayer, line } = session;
    const { puzzle, after } = await replayer.locate(line.moves, line.place);
    const answer = await engine.solve({ ...puzzle, method: "auto", time_limit: SECONDS }, after, signal);
    if (answer.status === "unsolvable") return void outlook.learn(answer, asked, line.place === 0);
    const [move] = answer.moves ?? [];
    if (!move) return { text: answer.moves ? "The puzzle is solved." : verdictOf(answer).detail };
    const next = await engine.position(puzzle, [...after, move]);
    const distance = `${answer.optimal ? "" : "at most "}${movesIn(answer.length ?? 0, answer.metric)}`;
    return { text: `${moveInWords(move, next)}. The goal is ${distance} away.`, event: next.events[0] };
  }

  return async () => {
    asked = session.position;
    const signal = job.start();
    const slow = setTimeout(() => notify("hint", "Looking for a hint…"), SLOW_MILLISECONDS);
    const hint = await find(signal).finally(() => {
      clearTimeout(slow);
      withdraw("hint");
    });
    signal.throwIfAborted();
    session.note((game) => ({ ...game, hint, wasHelped: game.wasHelped || hint?.event !== undefined }));
  };
}
