// Saved: every game, draft, screenshot, picture and pack that the browser holds.

/** @import {Draft} from "../build/draft.js" */
/** @import {Engine} from "../engine/engine.js" */
/** @import {Game} from "../state/game.js" */
/** @import {Document, Store} from "../state/store.js" */
import { crop, loadImage, readImage } from "../board/picture.js";
import { sceneOf } from "../build/draft.js";
import { bestWin, isBegun, lineOf, ownLine } from "../state/game.js";
import { button, row } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h, set } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { card, pictureOf, shelf, smallBoard } from "./shelf.js";

const WHEN = new Intl.DateTimeFormat("en", {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});
const THUMBNAIL_PIXELS = 224;

/** @param {Game} game */
function standing(game) {
  const [win, { moves }] = [bestWin([game]), ownLine(game)];
  const own = win ? `Solved in ${win.moves.length}` : counted(moves.length, "move");
  return lineOf(game, "solution") ? `${own}, and a solution` : own;
}

/** @param {Engine} engine @param {Document<any>} document */
function describe(engine, { kind, value }) {
  if (kind === "game")
    return { title: value.origin.title, note: standing(value), picture: pictureOf(engine, value.puzzle) };
  if (kind === "pack") {
    const note = `A pack of ${counted(value.levels.length, "level")}`;
    return { title: value.title, note, picture: pictureOf(engine, value.levels[0].puzzle) };
  }
  if (kind === "shot") {
    const picture = async () => crop(await readImage(value.picture), 1, THUMBNAIL_PIXELS);
    return { title: "Screenshot", note: value.scan ? "Read" : "Not read", picture };
  }
  if (kind === "picture")
    return {
      title: "Your picture",
      note: "For tiles",
      picture: async () => crop(await loadImage(value), 1, THUMBNAIL_PIXELS),
    };
  const draft = /** @type {Draft} */ (value);
  return {
    title: "Draft",
    note: `${draft.rows}x${draft.columns} ${kind}`,
    picture: () => smallBoard(sceneOf(draft)),
  };
}

/** A level that was only looked at is in its pack as it was. @param {Document<any>} document */
const isWork = ({ kind, value }) => kind !== "game" || !value.origin.level || isBegun(value);

/** @param {Engine} engine @param {Store} store @param {(document: Document<any>) => unknown} reopen */
export async function showSaved(engine, store, reopen) {
  await store.refresh();
  /** @param {Document<any>} document */
  const draw = (document) => {
    const { title, note, picture } = describe(engine, document);
    const isCurrent = document.kind === "game" && store.isOpen(document);
    const entry = card({
      title,
      picture,
      note: `${note}\n${WHEN.format(document.touched)}`,
      isCurrent,
      onclick: () => reopen(document),
    });
    const item = h("div", { class: "saved" });
    const remove = async () => {
      await store.remove(document);
      fill(item, h("p", { class: "muted", role: "status" }, "Deleted."));
    };
    const confirm = () =>
      fill(
        item,
        entry,
        h(
          "div",
          { class: "confirm" },
          h("p", {}, document.value.origin?.level ? "Delete it and its result?" : "Delete it for good?"),
          row(button("Keep", offer), button("Delete", remove)),
        ),
      );
    const bin = set(button(`Delete ${title}`, confirm, { icon: "erase", class: "bare quiet" }), {
      hidden: isCurrent,
    });
    /** @type {() => void} */
    const offer = () => fill(item, entry, bin);
    offer();
    return item;
  };
  const help = h(
    "p",
    { class: "muted" },
    "Whatever you play, draw or scan stays in this browser until you delete it.",
  );
  return openDialog("Saved", "broad", help, shelf(store.all().filter(isWork), draw));
}
