import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

const HOW = {
  Tiles: "Click, drag or swipe a tile in line with the gap, or press the arrow for the way it should go.",
  Blocks:
    "Drag a block until the red one reaches the exit or its outline. Dashes are gates for the goal's blocks alone.",
  Gems: "Drag a gem onto its neighbour. Three in a line vanish and the rest fall. Clear them all. The rules of each level are under Solve.",
};

const KEYS = [
  ["← ↑ → ↓", "Slide a tile; or move the cursor, or what you hold"],
  ["Enter", "Take hold of the block, gem or cell at the cursor, and let go"],
  ["Z Y", "Undo and redo"],
  ["Home End", "To the start and to the end"],
  ["P", "Play or pause"],
  ["H S", "Hint and solve"],
  ["R N E", "Restart, new puzzle and edit"],
];

export function showHelp() {
  const how = Object.entries(HOW).flatMap(([kind, text]) => [h("dt", {}, kind), h("dd", {}, text)]);
  const keys = KEYS.flatMap(([names, text]) => [
    h("dt", {}, ...names.split(" ").map((name) => h("kbd", {}, name))),
    h("dd", {}, text),
  ]);
  openDialog(
    "How to play",
    "help",
    h("dl", { class: "terms" }, ...how),
    h(
      "p",
      {},
      "Drop or paste a puzzle, a pack or a screenshot anywhere. Whatever it replaces stays under Saved.",
    ),
    h("h3", {}, "Keys"),
    h("dl", { class: "terms" }, ...keys),
  );
}
