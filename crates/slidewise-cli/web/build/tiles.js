// Editing tiles: arranging the start and the goal.

/** @import {Engine} from "../engine/engine.js" */
/** @import {Options} from "../ui/controls.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Workshop} from "./workshop.js" */
import { cellsOf } from "../board/grid.js";
import { Job } from "../engine/job.js";
import { button, menu, row } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { named } from "../ui/words.js";
import { puzzleOf, sceneOf } from "./draft.js";
import { METRICS, rulesOf, setting } from "./workshop.js";

/** @param {unknown[] | null} cells @param {number[]} path */
function exchange(cells, path) {
  const [from, to] = [path[0], path[path.length - 1]];
  if (cells) [cells[from], cells[to]] = [cells[to], cells[from]];
}

/** @param {Draft} draft */
const goalScene = (draft) => ({
  ...sceneOf(draft),
  cells: draft.cells.map((_, at) => draft.goal?.[at] ?? "?"),
});

/** Frees a cell of the goal, or gives it one of the tiles that have no place. @param {Draft} draft @param {number[]} path */
function toggleAny({ cells, goal }, [at]) {
  const isSpare = (/** @type {string} */ label) =>
    cellsOf(cells, label).length > cellsOf(goal ?? [], label).length;
  if (goal) goal[at] = goal[at] === null ? ([`${at + 1}`, ...cells].find(isSpare) ?? null) : null;
}

/** The tiles in an order that can be solved, if some tries find one. @param {Draft} draft @param {Engine} engine */
async function shuffled(draft, engine) {
  const [cells, signal] = [[...draft.cells], new Job().start()];
  for (let tries = 0; tries < 20; tries += 1) {
    for (const at of cells.keys()) exchange(cells, [at, Math.floor(Math.random() * (at + 1))]);
    const puzzle = { ...puzzleOf({ ...draft, cells }), max_moves: undefined };
    if ((await engine.check(puzzle, signal)).status === "solvable") break;
  }
  return cells;
}

/** @type {Workshop} */
export const tiles = {
  sides: [1, 100],
  empty({ rows, columns }) {
    const cells = Array.from({ length: rows * columns }, (_, at) => `${(at + 1) % (rows * columns)}`);
    return {
      kind: "tiles",
      rows,
      columns,
      cells,
      blank: "0",
      goal: [...cells],
      settings: { metric: "step" },
    };
  },
  cleared: (draft) => ({
    ...tiles.empty(draft),
    ...(draft.goal ? {} : { goal: null }),
    settings: rulesOf(draft),
  }),
  resized: (draft, size) => ({ ...tiles.empty(size), settings: rulesOf(draft) }),
  tools: () => [
    {
      name: "Start",
      picture: icon("swap"),
      gesture: "pair",
      apply: ({ cells }, path) => exchange(cells, path),
      help: "This is the start. Drag one tile onto another, or tap both, to exchange them.",
    },
    {
      name: "Goal",
      picture: icon("goal"),
      gesture: "pair",
      scene: goalScene,
      apply: ({ goal }, path) => exchange(goal, path),
      help: "This is the goal. Drag one tile onto another, or tap both, to exchange them.",
    },
    {
      name: "Any tile",
      picture: icon("help"),
      gesture: "press",
      scene: goalScene,
      apply: toggleAny,
      help: "Tap the cells of the goal where any tile will do.",
    },
  ],
  settings(editor, engine) {
    const { draft } = editor;
    const adopt = async (/** @type {string} */ goal) => {
      const start = goal && (await engine.position({ ...puzzleOf(draft), goal }));
      if (start && editor.draft === draft) editor.edit((next) => Object.assign(next, { goal: start.goal }));
    };
    const shuffle = async () => {
      const cells = await shuffled(draft, engine);
      if (editor.draft === draft) editor.edit((next) => Object.assign(next, { cells }));
    };
    /** @type {Options} */
    const goals = [
      ["", draft.goal ? "As arranged" : "Magic square"],
      ...named("standard", "blank-first", "snail", "magic"),
    ];
    return [
      row(menu("Goal", goals, "", adopt), setting(editor, "One move is", "metric", METRICS.slice(0, 2))),
      row(button("Shuffle", shuffle, { icon: "swap" })),
    ];
  },
  lack: () => undefined,
};
