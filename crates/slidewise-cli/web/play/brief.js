// A puzzle's goal and rules, in words and as a picture.

/** @import {Position, Scene} from "../engine/types.js" */
/** @import {Look} from "./look.js" */
/** @import {Session} from "./session.js" */
import { labelsIn } from "../board/blocks.js";
import { Board } from "../board/board.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { movesIn } from "../ui/words.js";

/** @type {Record<string, string>} */
const COUNTING = {
  step: "Each step counts as a move.",
  slide: "A straight slide is one move.",
  piece: "Any path of one block is one move.",
};
/** @type {Record<string, string>} */
const TILE_GOALS = {
  standard: "Put the tiles in order, with the gap last",
  "blank-first": "Put the tiles in order, with the gap first",
  snail: "Put the tiles in a clockwise spiral",
};
/** @type {Record<string, string>} */
const GEM_RULES = {
  "gem-squares":
    "Swap any two neighbours, or move a gem into a gap. Three in a line vanish, and then the rest fall.",
  panel: "Swap sideways only, with a gem or a gap. Gems fall, and then three in a line vanish.",
  quest: "A swap must make three in a line. They vanish, and then the rest fall.",
};

/** What each line of a magic square must add up to. @param {Position} position */
const magicSum = ({ sums = [], rows }) => sums.slice(0, rows).reduce((all, sum) => all + sum, 0) / rows;

/** The goal in one clause. @param {Position} start */
export function goalInWords(start) {
  const { kind, puzzle, goal, sums } = start;
  if (kind === "gems") return "Clear all the gems";
  if (sums) {
    const sum = Number.isInteger(magicSum(start)) ? magicSum(start) : "the same";
    return `Make each row, column and diagonal add up to ${sum}`;
  }
  if (kind === "tiles") return TILE_GOALS[`${puzzle.goal}`] ?? "Arrange the tiles as in the goal";
  if (!goal)
    return puzzle.exit
      ? `Slide the red block, ${puzzle.target}, to the ${puzzle.exit} edge`
      : "There is no goal";
  if (puzzle.match === "shape") return "Fill each outline with a block of its shape";
  const [first, ...others] = labelsIn(goal);
  return others.length ? "Bring each block to its outline" : `Bring the red block, ${first}, to its outline`;
}

/** @param {Position} start */
function rulesOf({ kind, puzzle, metric, cells, goal, gates, sums, wildcards }) {
  const rules = {
    tiles: [
      "Tiles slide into the gap.",
      sums && "The gap counts as 0.",
      goal?.includes(null) && "Any tile may end on a ?.",
    ],
    blocks: [
      puzzle.movement === "lanes" ? "Blocks slide only along their lanes." : "Blocks slide any way.",
      puzzle.fixed?.length && "Grey blocks are fixed.",
      gates.length && "Only the goal's blocks may cross the dashes.",
    ],
    gems: [
      GEM_RULES[puzzle.rules ?? ""],
      cells.includes("#") && "Stones may stay.",
      puzzle.rules === "quest" &&
        cells.includes("*") &&
        "A bomb matches white gems, and clears all around it.",
      wildcards &&
        cells.some((label) => /^[2-9]$/.test(label)) &&
        "A number matches red, green, blue or yellow.",
    ],
  };
  return [...rules[kind], COUNTING[metric]].filter(Boolean).join(" ");
}

/** The goal as a board, where it is a drawing. @param {Position} start @returns {Scene | undefined} */
function goalScene(start) {
  const { kind, goal, cells } = start;
  const elsewhere = (/** @type {number} */ at) => (kind === "tiles" ? "?" : cells[at] === "#" ? "#" : ".");
  return goal
    ? { ...start, cells: goal.map((label, at) => label ?? elsewhere(at)), solved: false }
    : undefined;
}

/** @param {Position} position */
function sumsOf(position) {
  const { sums = [], rows } = position;
  const groups = {
    Rows: sums.slice(0, rows),
    Columns: sums.slice(rows, 2 * rows),
    Diagonals: sums.slice(2 * rows),
  };
  const chip = (/** @type {number} */ sum) =>
    sum === magicSum(position) ? h("b", {}, `${sum} ✓`) : h("span", {}, `${sum}`);
  return Object.entries(groups).flatMap(([name, group]) => [
    h("dt", {}, name),
    h("dd", {}, ...group.map(chip)),
  ]);
}

/** @param {Session} session @param {Look} look @param {() => unknown} removeLimit */
export function brief(session, look, removeLimit) {
  const [small, words, sums] = [new Board("small goal"), h("div"), h("dl", { class: "sums" })];
  const enlarge = () => {
    const large = new Board("goal");
    large.show(small.scene);
    large.dress(look.dress);
    openDialog("Goal", "narrow", large.element);
  };
  const picture = h(
    "div",
    { class: "thumbnail" },
    small.element,
    button("Enlarge the goal", enlarge, { class: "bare" }),
  );
  look.addEventListener("change", () => small.dress(look.dress));
  session.on("load", () => {
    const { start, puzzle } = session;
    const scene = goalScene(start);
    picture.hidden = !scene;
    small.clear();
    if (scene) small.show(scene);
    const limit = puzzle.max_moves !== undefined && `Use at most ${movesIn(puzzle.max_moves, start.metric)}.`;
    fill(
      words,
      h("p", {}, h("b", {}, `${goalInWords(start)}.`)),
      h("p", { class: "muted" }, rulesOf(start)),
      limit && h("p", { class: "limit" }, limit, button("Remove the limit", removeLimit)),
      sums,
    );
  });
  session.on("change", () => fill(sums, ...(session.position.sums ? sumsOf(session.position) : [])));
  return h("section", { class: "brief", "aria-label": "Goal and rules" }, picture, words);
}
