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
import { menu } from "../ui/controls.js";
import { capital } from "../ui/words.js";

/**
 * @typedef {object} Workshop
 * @property {number[]} sides the fewest and the most rows or columns
 * @property {(size: Grid) => Draft} empty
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

/** @param {string[]} values @returns {Options} */
export const named = (...values) => values.map((value) => [value, capital(value.replace("-", " "))]);
