// Packs of levels, and the player's results in them, which are read off the saved games.

/** @import {Puzzle} from "../engine/types.js" */
/** @import {Game, Origin} from "../state/game.js" */
/** @import {Document, Store} from "../state/store.js" */
import { stringify } from "../engine/json.js";
import { bestWin, newGame } from "../state/game.js";
import { STARTERS } from "./starters.js";

/** `optimum` is null where there is no solution. A user's file is not taken at its word, so its levels have none.
 * @typedef {{title?: string, optimum?: number | null, puzzle: Puzzle}} Level */
/** @typedef {{title: string, levels: Level[]}} Pack */

/** Whether the app made or ships the puzzle, so that it cannot be a faulty copy. @param {Origin} origin */
export const isOurs = ({ wish, level }) => wish !== undefined || Object.hasOwn(STARTERS, level?.pack ?? "");

/** By their ids: the user's, the latest first, and then the starters. @param {Store} store @returns {Map<string, Pack>} */
export const packsOf = (store) =>
  new Map([
    ...store.all("pack").map(({ id, value }) => /** @type {const} */ ([id, value])),
    ...Object.entries(STARTERS),
  ]);

/** @param {Puzzle} puzzle */
function titleOf({ id, meta }) {
  const { name, title } = Object(meta);
  const given = [title, name, id].find((each) => typeof each === "string");
  return given && !/^\d+$/.test(given) ? given : undefined;
}

/** Gives the pack's id. A file that has been opened before is the same pack.
 * @param {Store} store @param {string} title @param {Puzzle[]} puzzles */
export function addPack(store, title, puzzles) {
  const levels = puzzles.map((puzzle) => ({ title: titleOf(puzzle), puzzle }));
  const text = stringify(levels);
  const known = store.all("pack").find(({ value }) => stringify(value.levels) === text);
  return (known ?? store.add("pack", { title, levels })).id;
}

/** Makes the function that tells how a level stands. @param {Store} store */
export function progressIn(store) {
  /** @type {Document<Game>[]} */
  const played = store.all("game").filter(({ value }) => value.origin.level);
  const byPuzzle = Map.groupBy(played, ({ value }) => stringify(value.puzzle));
  return (/** @type {Level} */ level) => {
    const documents = byPuzzle.get(stringify(level.puzzle)) ?? [];
    const games = documents.map(({ value }) => value);
    const win = bestWin(games);
    const bound = Math.max(0, ...games.map(({ optimum }) => optimum?.[0] ?? 0));
    const isProved = win?.moves.length === bound || games.some(({ optimum }) => optimum?.[1] === bound);
    const found = games.some(({ isImpossible }) => isImpossible) ? null : isProved ? bound : undefined;
    return { documents, win, optimum: level.optimum === undefined ? found : level.optimum };
  };
}

/** The level's game as it was left, or a new one. @param {Store} store @param {string} id @param {number} index */
export function gameOfLevel(store, id, index) {
  const pack = packsOf(store).get(id);
  const level = pack?.levels[index];
  if (!level) return undefined;
  const isThis = (/** @type {Document<Game>} */ { value: { origin } }) =>
    origin.level?.pack === id && origin.level.index === index;
  const title = `${level.title ?? pack.title} · ${index + 1} of ${pack.levels.length}`;
  const game = newGame(level.puzzle, { title, level: { pack: id, index } });
  const optimum =
    typeof level.optimum === "number"
      ? /** @type {Game["optimum"]} */ ([level.optimum, level.optimum])
      : undefined;
  return progressIn(store)(level).documents.find(isThis) ?? { ...game, optimum };
}
