// The controls that mend a reading: a cell's label, and the settings that a picture may not show.

/** @import {Options} from "../ui/controls.js" */
/** @import {Reading} from "./reading.js" */
import { cellAt } from "../board/grid.js";
import { choice, menu, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capital, named, place, RULE_SETS } from "../ui/words.js";

/** @param {Reading} reading @param {number | undefined} at @param {() => unknown} onChange */
export function palette(reading, at, onChange) {
  if (at === undefined)
    return h("p", { class: "muted" }, "Tap a cell to mend it, or drag a corner to mend the grid.");
  const title = capital(place(cellAt(reading.grid, at)));
  const relabel = (/** @type {string} */ label) => {
    reading.relabel(at, label);
    return onChange();
  };
  return h(
    "div",
    {},
    h("h3", {}, title),
    choice(title, reading.choices, reading.labels[at], relabel, "labels"),
  );
}

/** @param {Reading} reading @param {() => unknown} onChange */
export function settingsOf({ settings, pieces }, onChange) {
  /** @param {string} label @param {"goal" | "rules" | "target" | "exit"} key @param {Options} choices */
  const setting = (label, key, choices) =>
    menu(label, choices, `${settings[key] ?? choices[0][0]}`, (value) => {
      settings[key] = value || undefined;
      return onChange();
    });
  if (settings.kind === "gems") return row(setting("Rules", "rules", RULE_SETS));
  if (Array.isArray(settings.goal)) return undefined;
  if (settings.kind === "tiles")
    return row(setting("Goal", "goal", named("standard", "blank-first", "snail")));
  /** @type {Options} */
  const usual = settings.movement === "free" ? [["", "As usual"]] : [];
  return row(
    setting("Block to get out", "target", [...usual, ...named(...pieces)]),
    setting("Exit", "exit", [...usual, ...named("right", "left", "top", "bottom")]),
  );
}
