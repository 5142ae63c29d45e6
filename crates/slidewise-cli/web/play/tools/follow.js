// For a puzzle in another game: the next few moves, large enough to read from the corner of an eye.

/** @import {Game} from "../game.js" */
/** @import {Player} from "../player.js" */
/** @import {Search} from "../search.js" */
/** @import {Tool} from "./toolbox.js" */

import { button, checkbox, enable, menu, row } from "../../ui/controls.js";
import { fill, h, set } from "../../ui/dom.js";

import { recall, remember } from "../../ui/storage.js";
import { moveLabel } from "../move-label.js";

const SHOWN = 5;
/** @type {import("../../ui/controls.js").Options} In seconds. */
const PACES = [
  ["0", "By key"],
  ["4", "Every 4 s"],
  ["2", "Every 2 s"],
  ["1", "Every second"],
  ["0.5", "Twice a second"],
];

/** @param {Game} game @param {Search} search @param {Player} player @returns {Tool} */
export function followTool(game, search, player) {
  let [isInverted, seconds] = [recall("inverted") === true, 0];
  const cards = h("ol", { class: "cards", "aria-label": "Next moves" });
  const finished = h("p", { class: "finished" }, "That was the last move.");
  const back = button("Back", () => game.step(-1), { icon: "back", key: "ArrowLeft" });
  const next = button("Next", () => game.step(1), { icon: "forward", class: "primary wide", key: "Space" });
  const pace = menu("Pace", PACES, "0", (value) => {
    seconds = Number(value);
    player.stop();
    return seconds > 0 && game.ahead > 0 && player.play(() => 1 / seconds);
  });
  const invert = checkbox("Invert the arrows", isInverted, (checked) => {
    isInverted = checked;
    remember("inverted", () => checked);
    update();
  });
  set(invert, { title: "For games whose keys move the blank" });
  player.addEventListener("change", () => {
    const select = /** @type {HTMLSelectElement} */ (pace.querySelector("select"));
    select.value = player.isPlaying ? `${seconds}` : "0";
  });
  const help = h("p", { class: "muted for-keys" }, "Space or → goes on, ← goes back.");
  const element = h("div", { class: "stack" }, cards, finished, row(back, next), row(pace, invert), help);

  function update() {
    const coming = game.line.moves.slice(game.cursor, game.cursor + SHOWN);
    fill(
      cards,
      ...coming.map((move, index) =>
        h("li", {}, h("small", {}, `${game.cursor + index + 1}`), moveLabel(move, isInverted)),
      ),
    );
    cards.hidden = coming.length === 0;
    finished.hidden = !(game.ahead === 0 && game.position.solved);
    enable(back, game.cursor > 0);
    enable(next, game.ahead > 0);
  }

  return {
    element,
    update,
    open() {
      element.append(search.element);
      if (game.line !== game.plan && !game.position.solved && !search.isRunning) search.run();
    },
    close: () => player.stop(),
    onKey({ key, target }) {
      const isOwnSpace = target instanceof Element && target.matches(".tool button, .tool input");
      const count = key === "ArrowLeft" ? -1 : Number(key === "ArrowRight" || (key === " " && !isOwnSpace));
      if (count !== 0) game.step(count);
      return count !== 0 || key === "ArrowUp" || key === "ArrowDown";
    },
  };
}
