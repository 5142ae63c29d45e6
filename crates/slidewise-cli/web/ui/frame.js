/** @import {Child} from "./dom.js" */
import { h } from "./dom.js";

/**
 * The parts that every screen has. Only the side scrolls, so a finger that scrolls is never on a board.
 * @param {string} look @param {string} label
 * @param {{head: Child[], stage: Child, toolbar: Child[], side: Child[]}} parts
 */
export const frame = (look, label, { head, stage, toolbar, side }) =>
  h(
    "section",
    { class: `screen ${look}`, "aria-label": label },
    h("div", { class: "head" }, ...head),
    h("div", { class: "stage" }, stage),
    h("div", { class: "toolbar" }, ...toolbar),
    h("div", { class: "side" }, ...side),
  );
