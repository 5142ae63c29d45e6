// From a wish for a new puzzle to an order for the engine's generator.

/** @import {Engine} from "../engine/engine.js" */
import { newGame } from "../state/game.js";

/** @typedef {{family: string, difficulty: string, rows: number, columns: number, rules?: string}} Wish */

/**
 * @typedef {object} Family
 * @property {string} name
 * @property {object} order
 * @property {number[]} sides the fewest and the most rows or columns
 * @property {{rows: number, columns: number}} size
 * @property {Record<string, string | undefined>} lengths of the shortest solution, by difficulty; none for any
 */

/** @type {Record<string, Family>} */
export const FAMILIES = {
  tiles: {
    name: "Tiles",
    order: { kind: "tiles", blank_home: true },
    sides: [2, 100],
    size: { rows: 3, columns: 3 },
    lengths: { easy: "6..10", medium: "14..18", hard: undefined },
  },
  lanes: {
    name: "Rush Hour",
    order: { kind: "blocks", movement: "lanes" },
    sides: [4, 8],
    size: { rows: 6, columns: 6 },
    lengths: { easy: "5..9", medium: "12..18", hard: "22..40" },
  },
  free: {
    name: "Klotski",
    order: { kind: "blocks", movement: "free" },
    sides: [4, 6],
    size: { rows: 5, columns: 4 },
    lengths: { easy: "8..20", medium: "25..50", hard: "60..140" },
  },
  gems: {
    name: "Gems",
    order: { kind: "gems" },
    sides: [4, 12],
    size: { rows: 6, columns: 6 },
    lengths: { easy: "1", medium: "2..3", hard: "4" },
  },
};

/** @type {Wish} */
export const FIRST_WISH = { family: "tiles", difficulty: "medium", rows: 3, columns: 3 };

/** Tile boards this small have too few positions for a choice of lengths. */
const TINY = 6;
const SECONDS = 15;

/** @param {Engine} engine @param {Wish} wish @param {AbortSignal} signal */
export async function fulfil(engine, wish, signal) {
  const { name, order, lengths } = FAMILIES[wish.family];
  const size = `${wish.rows}x${wish.columns}`;
  const length = wish.rows * wish.columns < TINY ? undefined : lengths[wish.difficulty];
  const rules = wish.family === "gems" ? wish.rules : undefined;
  const puzzle = await engine.generate({ ...order, size, length, rules, time_limit: SECONDS }, signal);
  return newGame(puzzle, { title: `${name} · ${wish.difficulty}`, wish });
}
