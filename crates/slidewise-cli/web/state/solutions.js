// How solutions enter a game. A longer one never replaces a shorter, and none changes under the user.

/** @import {Game, Line} from "./game.js" */
import { agreement, amend, begins, isOptimal, lineOf, put, solutionOf } from "./game.js";

/** Shows the shortest of the known solutions that begin with these moves, if there is one.
 * @param {Game} game @param {string[]} made @returns {Game} */
export function recall(game, made) {
  const fitting = game.lines.filter(({ role, moves }) => role === "solution" && begins(moves, made));
  const [known] = fitting.sort((one, other) => one.moves.length - other.moves.length);
  if (!known) return game;
  const [shown, place] = [{ ...game, mode: /** @type {const} */ ("solution") }, made.length];
  // It was found for a later position, where it is still wanted when this one gets a better.
  if (place < known.from) return put(shown, solutionOf([...known.moves], place, 0));
  const from = isOptimal(known) || known.shown > 0 ? known.from : place;
  return put(shown, { ...known, place, from }, known);
}

/** Takes what a search has found into the solution in use, if that leaves all that has been made or shown.
 * @param {Game} game @param {Line} found */
export function improve(game, found) {
  const line = lineOf(game, "solution");
  const common = line ? agreement(line.moves, found.moves) : -1;
  if (!line || common < found.from) return game;
  const fits =
    found.moves.length < line.moves.length && common >= Math.max(line.place, line.shown, line.from);
  // What is proved of a later position says nothing of an earlier one.
  const bound = found.from <= line.from ? Math.max(line.bound, found.bound) : line.bound;
  return amend(game, "solution", { moves: fits ? found.moves : line.moves, bound });
}

/** As `improve`, for a solution that was asked for: the first is shown, and one that does not fit is kept.
 * @param {Game} game @param {Line} found @returns {Game} */
export function offer(game, found) {
  const line = lineOf(game, "solution");
  if (!line || agreement(line.moves, found.moves) < found.from) {
    const isAwaited = game.tool !== "review" && game.tool !== "lesson";
    return { ...put(game, found), mode: isAwaited ? "solution" : game.mode };
  }
  const improved = improve(game, found);
  const [inUse, ...others] = improved.lines;
  /** @param {Line} other */
  const isRival = (other) =>
    other.role === "solution" &&
    other.from === found.from &&
    agreement(other.moves, found.moves) >= found.from;
  const isNeedless = (/** @type {Line} */ other) => isRival(other) && other.moves.length < found.moves.length;
  if (inUse.moves.length <= found.moves.length || others.some(isNeedless)) return improved;
  return {
    ...improved,
    lines: [inUse, found, ...others.filter((other) => !isRival(other) || other.shown > 0)],
  };
}
