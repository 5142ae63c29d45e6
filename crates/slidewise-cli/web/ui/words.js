// Numbers, moves and answers in words.

/** @import {Answer, BoardEvent, Cell, Direction, Scene} from "../engine/types.js" */
import { Palette } from "../board/gems.js";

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

/** An answer that is no proof of impossibility.
 * @param {Answer} answer @returns {{tone: string, headline: string, detail: string}} */
export function verdictOf({ status, metric, length = 0, optimal, lower_bound = 0, reason = "" }) {
  const bound = lower_bound > 0 ? ` No solution is shorter than ${lower_bound.toLocaleString("en")}.` : "";
  if (status === "gave-up") return { tone: "open", headline: "No answer", detail: sentence(reason) + bound };
  const headline = `Solvable in ${movesIn(length, metric)}`;
  if (optimal) return { tone: "good", headline, detail: "Proved optimal." };
  return { tone: "open", headline, detail: `Not proved optimal.${bound}` };
}

/** What is likely wrong with a copy that has no solution. */
const SUSPICIONS = {
  tiles:
    "A toy that was scrambled by sliding always has a solution, so two tiles may be swapped, or its goal may be another.",
  blocks: "If it is another game's level, a block, a wall or the goal may differ there.",
  gems: "If it is another game's level, a gem or the rules may differ there.",
};

/**
 * @param {Answer} answer that the start has no solution @param {Scene} start @param {boolean} isCopy it may be mistyped
 * @returns {[tone: string, headline: string, detail: string, proof: string]}
 */
export function impossibility({ code, metric, reason = "" }, start, isCopy) {
  const [proof, limit] = [inScreenWords(reason, start), start.puzzle.max_moves];
  if (code === "max-moves" && limit !== undefined)
    return ["bad", `Unsolvable in ${movesIn(limit, metric)}`, "The limit on moves is too low.", proof];
  if (!isCopy)
    return [
      "bad",
      "Impossible from the start",
      "No moves reach the goal, so none of yours is to blame.",
      proof,
    ];
  const detail = `As it stands here, it is impossible from the start. ${SUSPICIONS[start.kind]}`;
  return ["bad", "Unsolvable: check your copy", detail, proof];
}

/** The engine names gems by their labels and rules by their keys, neither of which the screen shows.
 * @param {string} text @param {Scene} [scene] */
export function inScreenWords(text, scene) {
  const named = text.replace(
    /the (gem-squares|panel|quest) rules/g,
    (_, key) => `the rules “${Object.fromEntries(RULE_SETS)[key]}”`,
  );
  if (scene?.kind !== "gems") return named;
  const palette = new Palette(scene);
  return named.replace(/(colour|gem) '(.)'/gu, (_, noun, label) =>
    noun === "gem" ? `${palette.name(label)} gem` : `colour ${palette.name(label)}`,
  );
}

/** @type {[value: string, label: string][]} */
export const RULE_SETS = [
  ["gem-squares", "Any swap"],
  ["panel", "Panel (sideways)"],
  ["quest", "Quest (must match)"],
];

/** Options that are called as they are spelt. @param {string[]} values @returns {[value: string, label: string][]} */
export const named = (...values) => values.map((value) => [value, capital(value.replace("-", " "))]);
