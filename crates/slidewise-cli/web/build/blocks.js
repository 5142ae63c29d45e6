// Editing blocks: the field and its settings.

/** @import {Options} from "../ui/controls.js" */
/** @import {Workshop} from "./workshop.js" */
import { labelsIn } from "../board/blocks.js";
import { cellsOf } from "../board/grid.js";
import { menu, row } from "../ui/controls.js";
import { named } from "../ui/words.js";
import { blockTools, removePiece } from "./block-tools.js";
import { refit } from "./draft.js";
import { METRICS, rulesOf, setting } from "./workshop.js";

/** @type {Record<string, string>} */
const CUSTOMARY_METRICS = { lanes: "slide", free: "piece" };

/** @type {Workshop} */
export const blocks = {
  sides: [1, 32],
  empty({ rows, columns }) {
    const settings = { movement: "lanes", metric: "slide", exit: "right" };
    return {
      kind: "blocks",
      rows,
      columns,
      cells: Array(rows * columns).fill("."),
      blank: ".",
      goal: null,
      settings,
    };
  },
  cleared: (draft) => ({
    ...blocks.empty(draft),
    goal: draft.goal?.map(() => null) ?? null,
    settings: rulesOf(draft),
  }),
  resized(old, size) {
    const goal = old.goal && refit(old, old.goal, size, null);
    const draft = { ...structuredClone(old), ...size, cells: refit(old, old.cells, size, "."), goal };
    for (const label of labelsIn(old.cells)) {
      const area = cellsOf(old.cells, label).length;
      if (cellsOf(draft.cells, label).length < area) removePiece(draft, label);
      else if (cellsOf(draft.goal ?? [], label).length < area)
        draft.goal &&= draft.goal.map((other) => (other === label ? null : other));
    }
    return draft;
  },
  tools: blockTools,
  settings(editor) {
    const { goal, settings } = editor.draft;
    /** @type {Options} */
    const movements = [
      ["lanes", "Along their lanes"],
      ["free", "Any way"],
    ];
    /** @type {Options} */
    const aims = [
      ...["right", "left", "top", "bottom"].map(
        (side) => /** @type {[string, string]} */ ([side, `Exit at the ${side}`]),
      ),
      ["drawn", "Drawn places"],
    ];
    const aim = menu("Goal", aims, goal ? "drawn" : (settings.exit ?? "right"), (value) =>
      editor.edit((draft) => {
        draft.goal = value === "drawn" ? draft.cells.map(() => null) : null;
        if (value !== "drawn") draft.settings.exit = value;
      }),
    );
    // Each way of moving has its customary count, as it has in a file.
    const movement = menu("Pieces move", movements, `${settings.movement}`, (value) =>
      editor.edit((draft) =>
        Object.assign(draft.settings, { movement: value, metric: CUSTOMARY_METRICS[value] }),
      ),
    );
    return [
      row(movement, setting(editor, "One move is", "metric", METRICS)),
      row(aim, goal && setting(editor, "Places are filled by", "match", named("label", "shape"))),
    ];
  },
  lack({ cells, goal, settings }) {
    if (labelsIn(cells).length === 0)
      return "Drag across the board to draw a piece. The first is the target.";
    if (goal)
      return labelsIn(goal).length === 0 ? "With the Goal tool, drag a piece to its place." : undefined;
    return settings.target && settings.exit
      ? undefined
      : "With the Target tool, pick the piece that must get out.";
  },
};
