// What the editor offers for one kind of puzzle.

/** @import {Palette} from "../board/gems.js" */
/** @import {Grid} from "../board/grid.js" */
/** @import {Engine} from "../engine/engine.js" */
/** @import {Settings} from "../engine/types.js" */
/** @import {Options} from "../ui/controls.js" */
/** @import {Child} from "../ui/dom.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Editor} from "./editor.js" */
/** @import {Tool} from "./stroke.js" */
import { field, menu } from "../ui/controls.js";
import { h, set } from "../ui/dom.js";

/**
 * @typedef {object} Workshop
 * @property {number[]} sides the fewest and the most rows or columns
 * @property {(size: Grid) => Draft} empty
 * @property {(draft: Draft) => Draft} cleared its rules stay
 * @property {(draft: Draft, size: Grid) => Draft} resized
 * @property {(draft: Draft, palette: Palette) => Tool[]} tools
 * @property {(editor: Editor, engine: Engine) => Child[]} settings
 * @property {(draft: Draft) => string | undefined} lack what to do before there is a puzzle to judge
 */

/** @type {Options} */
export const METRICS = [
  ["step", "One step"],
  ["slide", "A straight slide"],
  ["piece", "Any path"],
];

/** @param {Editor} editor @param {string} label @param {keyof Settings} key @param {Options} options */
export const setting = (editor, label, key, options) =>
  menu(label, options, String(editor.draft.settings[key]), (value) =>
    editor.edit(({ settings }) => Object.assign(settings, { [key]: value })),
  );

/** The settings that say nothing of a particular drawing. @param {Draft} draft @returns {Settings} */
export const rulesOf = ({ settings: { metric, movement, exit, match, rules, max_moves } }) => ({
  metric,
  movement,
  exit,
  match,
  rules,
  max_moves,
});

/** An empty field is no limit. @param {Editor} editor */
export function moveLimit(editor) {
  const input = h("input", { type: "text", inputmode: "numeric", placeholder: "None", maxlength: 9 });
  const show = () => {
    input.value = `${editor.draft.settings.max_moves ?? ""}`;
  };
  const read = () => {
    const [text, { max_moves }] = [input.value.trim(), editor.draft.settings];
    if (!/^\d*$/.test(text) || text === `${max_moves ?? ""}`) return show();
    editor.edit(({ settings }) => Object.assign(settings, { max_moves: text ? Number(text) : undefined }));
  };
  return { element: field("Move limit", set(input, { onchange: read })), show, read };
}
