// Editing gems: a brush for each colour.

/** @import {Engine} from "../engine/engine.js" */
/** @import {Editor} from "./editor.js" */
/** @import {Workshop} from "./workshop.js" */
import { inRows } from "../board/grid.js";
import { button, row } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { capital, RULE_SETS } from "../ui/words.js";
import { blocks } from "./blocks.js";
import { refit } from "./draft.js";
import { rulesOf, setting } from "./workshop.js";

/** Closes the gaps under what was painted in the air. @param {Editor} editor @param {Engine} engine */
async function settle(editor, engine) {
  const { draft } = editor;
  const cells = await engine.settle(inRows(draft, draft.cells));
  if (editor.draft === draft) editor.edit((settled) => Object.assign(settled, { cells }));
}

/** @type {Workshop} */
export const gems = {
  sides: [1, 16],
  empty: (size) => ({ ...blocks.empty(size), kind: "gems", settings: { rules: "gem-squares" } }),
  cleared: (draft) => ({ ...gems.empty(draft), settings: rulesOf(draft) }),
  resized: (draft, size) => ({
    ...draft,
    ...size,
    cells: refit(draft, draft.cells, size, ".", size.rows - draft.rows),
  }),
  tools({ cells, settings: { rules } }, palette) {
    const labels = [...new Set(cells)].filter((label) => ![".", "#", "*"].includes(label));
    const own = labels.filter((label) => !palette.isWildcard(label));
    // Wildcards are digits, so they need the colours to be letters.
    const isLettered = rules === "quest" && !own.some((label) => /\d/.test(label));
    const spare = [...(isLettered ? "rbgypocm" : "12345678")].filter(
      (_, number) => !own.some((label) => palette.numberOf(label) === number),
    );
    const colours = [...own, ...spare, ...(rules === "quest" && !own.includes("s") ? ["s"] : [])];
    colours.sort((a, b) => palette.numberOf(a) - palette.numberOf(b));
    const special = rules === "quest" ? ["*", ...(palette.wildcards ? ["2"] : [])] : [];
    return [...colours, ...special, "#", "."].map((label) => ({
      name: label === "." ? "Erase" : capital(palette.name(label)),
      picture: label === "." ? icon("erase") : palette.draw(label),
      help: "Tap or drag over the board to paint.",
      apply(draft, path) {
        for (const at of path) draft.cells[at] = label;
      },
    }));
  },
  settings: (editor, engine) => [
    row(
      setting(editor, "Rules", "rules", RULE_SETS),
      button("Let gems fall", () => settle(editor, engine), { icon: "download" }),
    ),
  ],
  lack: ({ cells }) =>
    cells.every((label) => label === ".") ? "Pick a colour and paint some gems." : undefined,
};
