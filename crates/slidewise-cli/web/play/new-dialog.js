/** @import {Engine} from "../engine/engine.js" */
/** @import {Options} from "../ui/controls.js" */
/** @import {Wish} from "./orders.js" */
import { Job } from "../engine/job.js";
import { button, choice, menu, sizeFields } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h, set } from "../ui/dom.js";
import { Verdict } from "../ui/verdict.js";
import { capital, RULE_SETS } from "../ui/words.js";
import { FAMILIES, fulfil } from "./orders.js";

/** Asks what kind of puzzle to make, and makes it.
 * @param {Engine} engine @param {Wish} last @param {(game: import("../state/game.js").Game) => unknown} open */
export function askForNew(engine, last, open) {
  const [wish, job, verdict] = [{ ...last }, new Job(), new Verdict()];
  const details = h("div", { class: "stack" });
  const fieldsOfSize = () =>
    sizeFields(wish, FAMILIES[wish.family].sides, (size) => Object.assign(wish, size));
  let size = fieldsOfSize();
  const showDetails = () => {
    size = fieldsOfSize();
    const rules = menu("Rules", RULE_SETS, wish.rules ?? "", (rules) => Object.assign(wish, { rules }));
    fill(details, size.element, wish.family === "gems" && rules);
  };
  const make = async () => {
    size.read();
    verdict.element.hidden = false;
    verdict.say("busy", "Making a puzzle…");
    try {
      const game = await fulfil(engine, { ...wish }, job.start());
      dialog.close();
      await open(game);
    } catch (error) {
      verdict.fail("No puzzle", error);
    }
  };
  /** @type {Options} */
  const families = Object.entries(FAMILIES).map(([value, { name }]) => [value, name]);
  /** @type {Options} */
  const difficulties = Object.keys(FAMILIES.tiles.lengths).map((value) => [value, capital(value)]);
  verdict.element.hidden = true;
  showDetails();
  const dialog = openDialog(
    "New puzzle",
    "narrow",
    choice("Kind", families, wish.family, (family) => {
      Object.assign(wish, { family }, FAMILIES[family].size);
      showDetails();
    }),
    choice("Difficulty", difficulties, wish.difficulty, (difficulty) => Object.assign(wish, { difficulty })),
    details,
    verdict.element,
    button("Start", make, { class: "primary" }),
  );
  set(dialog, { onclose: () => job.cancel() });
}
