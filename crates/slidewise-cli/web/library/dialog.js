// The Library: packs, and each pack's levels.

/** @import {Engine} from "../engine/engine.js" */
/** @import {Game} from "../state/game.js" */
/** @import {Document, Store} from "../state/store.js" */
/** @import {Level, Pack} from "./packs.js" */
import { button, row } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { gameOfLevel, packsOf, progressIn } from "./packs.js";
import { card, pictureOf, shelf } from "./shelf.js";

/** @typedef {{engine: Engine, store: Store, open: (game: Game | Document<Game>) => unknown}} Library */
/** @typedef {ReturnType<typeof progressIn>} Progress */

/** @param {Pack} pack @param {Progress} progress */
function tally({ levels }, progress) {
  const solvable = levels.filter((level) => progress(level).optimum !== null);
  const solved = solvable.filter((level) => progress(level).win).length;
  const text = `${solved} of ${solvable.length} solved`;
  return h(
    "span",
    { class: "tally" },
    text,
    h("progress", { value: solved, max: solvable.length, "aria-hidden": true }),
  );
}

/** The best result against the optimum. @param {ReturnType<Progress>} standing */
function result({ win, optimum, documents }) {
  if (optimum === null) return documents.length ? "Impossible" : "Can it be done?";
  if (!win) return optimum === undefined ? "Not solved yet" : `Optimum ${optimum}`;
  const [made, isHelped] = [win.moves.length, win.win === "helped"];
  const mark = made === optimum && !isHelped ? "★" : "✓";
  const text = `${mark} Best ${made}${optimum ? `, optimum ${optimum}` : ""}${isHelped ? ", with help" : ""}`;
  return h("span", { class: "result" }, text);
}

/** @param {Library} library */
export async function showPacks(library) {
  const { engine, store } = library;
  await store.refresh();
  const progress = progressIn(store);
  /** @param {[string, Pack]} entry */
  const draw = ([id, pack]) =>
    card({
      picture: pictureOf(engine, pack.levels[pack.levels.length >> 1].puzzle),
      title: pack.title,
      note: tally(pack, progress),
      onclick: () => showLevels(library, id),
    });
  const help = h(
    "p",
    { class: "muted" },
    "Any file with several puzzles opens as a pack: drop it here, or import it.",
  );
  openDialog("Library", "broad", shelf([...packsOf(store)], draw), help);
}

/** @param {Library} library @param {string} id @param {string} [notes] what was assumed in reading it */
export async function showLevels(library, id, notes) {
  const { engine, store, open } = library;
  await store.refresh();
  const [pack, progress] = [packsOf(store).get(id), progressIn(store)];
  if (!pack) return showPacks(library);
  const level = /** @type {Game | undefined} */ (store.current("game")?.value)?.origin.level;
  const current = level?.pack === id ? level.index : -1;
  const play = (/** @type {number} */ index) => {
    const game = gameOfLevel(store, id, index);
    return game && open(game);
  };
  /** @param {Level} each @param {number} index */
  const draw = (each, index) =>
    card({
      picture: pictureOf(engine, each.puzzle),
      title: each.title ? `${index + 1}. ${each.title}` : `Level ${index + 1}`,
      note: result(progress(each)),
      onclick: () => play(index),
      isCurrent: index === current,
    });
  const next = pack.levels.map(progress).findIndex(({ win, optimum }) => !win && optimum !== null);
  const onward = next >= 0 && button(`Play level ${next + 1}`, () => play(next), { class: "primary" });
  const back = button("All packs", () => showPacks(library), { icon: "back" });
  const dialog = openDialog(
    pack.title,
    "broad",
    row(back, tally(pack, progress), onward),
    notes && h("p", { class: "muted" }, notes),
    shelf(pack.levels, draw, current),
  );
  dialog.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
}
