// Numbers, moves and answers in words.

/** @import {Answer, BoardEvent, Cell, Direction, Scene} from "../engine/types.js" */

/** @type {Record<Direction, string>} */
export const WAYS = { U: "up", D: "down", L: "left", R: "right" };

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} count @param {string} metric */
export const movesIn = (count, metric) => counted(count, metric === "swap" ? "swap" : "move");

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text */
export const sentence = (text) => capital(text) + (/[.?!]$/.test(text) ? "" : ".");

/** @param {number} milliseconds */
export function duration(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {Cell} cell */
export const place = ({ row, column }) => `row ${row + 1}, column ${column + 1}`;

/** Splits `A:R2D` into who moves and its straight runs. @param {string} move */
export function partsOf(move) {
  const colon = move.lastIndexOf(":");
  const runs = [...move.slice(colon + 1).matchAll(/([UDLR])(\d*)/g)].map(([, direction, count]) => ({
    direction: /** @type {Direction} */ (direction),
    count: Number(count || 1),
  }));
  return { who: move.slice(0, Math.max(colon, 0)), runs };
}

/** @param {string} move @param {Scene & {events: BoardEvent[]}} after the position that it leads to */
export function moveInWords(move, after) {
  const { who, runs } = partsOf(move);
  const way = runs
    .map(({ direction, count }) => WAYS[direction] + (count > 1 ? ` ${count}` : ""))
    .join(", then ");
  const [first] = after.events;
  if (first?.event === "swap") {
    const gone = after.events.flatMap((event) => (event.event === "vanish" ? event.cells : [])).length;
    return `Swap ${place(first.cells[0])} ${way}${gone ? `: ${gone} vanish` : ""}`;
  }
  if (after.kind === "blocks" || first?.event !== "slide") return `Block ${who} ${way}`;
  const { row, column } = /** @type {Cell} */ (first.cells.at(-1));
  const { direction, count } = runs[0];
  const shift = { U: -after.columns, D: after.columns, L: -1, R: 1 }[direction];
  const tile = after.cells[row * after.columns + column + shift];
  return `Tile ${tile}${count > 1 ? ` and ${count - 1} more` : ""} ${WAYS[direction]}`;
}

/** @param {Answer} answer @returns {{tone: string, headline: string, detail: string}} */
export function verdictOf({ status, metric, moves = [], optimal, lower_bound = 0, reason = "" }) {
  const bound = lower_bound > 0 ? ` No solution is shorter than ${lower_bound.toLocaleString("en")}.` : "";
  if (status === "unsolvable") return { tone: "bad", headline: "Unsolvable", detail: sentence(reason) };
  if (status === "gave-up") return { tone: "open", headline: "No answer", detail: sentence(reason) + bound };
  const headline = `Solvable in ${movesIn(moves.length, metric)}`;
  if (optimal) return { tone: "good", headline, detail: "Proved optimal." };
  return { tone: "open", headline, detail: `Not proved optimal.${bound}` };
}

/** @type {[value: string, label: string][]} */
export const RULE_SETS = [
  ["gem-squares", "Any swap"],
  ["panel", "Panel (sideways)"],
  ["quest", "Quest (must match)"],
];
