// Cards to choose from, each with a picture that is made when it comes into sight.

/** @import {Engine} from "../engine/engine.js" */
/** @import {Puzzle, Scene} from "../engine/types.js" */
/** @import {Child} from "../ui/dom.js" */
import { Board } from "../board/board.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";

const PAGE = 60;

/** @param {Scene} scene */
export function smallBoard(scene) {
  const board = new Board("small");
  board.show(scene);
  return board.element;
}

/** @param {Engine} engine @param {Puzzle} puzzle */
export const pictureOf = (engine, puzzle) => async () => smallBoard(await engine.position(puzzle));

/** @param {{picture: () => Promise<Node> | Node, title: string, note: Child, onclick: () => unknown, isCurrent?: boolean}} parts */
export function card({ picture, title, note, onclick, isCurrent }) {
  const thumbnail = h("div", { class: "thumbnail", "aria-hidden": true });
  const observer = new IntersectionObserver(async (entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    // A puzzle that cannot be drawn says why when it is opened.
    thumbnail.append(await Promise.resolve(picture()).catch(() => ""));
  });
  observer.observe(thumbnail);
  return h(
    "button",
    { type: "button", class: "entry", "aria-current": isCurrent, onclick },
    thumbnail,
    h("b", {}, title),
    h("small", {}, note),
  );
}

/** Shows a page of the items at a time, up to the one that is `wanted` at least.
 * @template T @param {T[]} items @param {(item: T, index: number) => Node} draw */
export function shelf(items, draw, wanted = 0) {
  const cards = h("div", { class: "shelf" });
  const extend = () => {
    const first = cards.childElementCount;
    cards.append(
      ...items.slice(first, Math.max(first, wanted) + PAGE).map((item, index) => draw(item, first + index)),
    );
    more.hidden = cards.childElementCount === items.length;
  };
  const more = button("Show more", extend);
  extend();
  return h("div", { class: "stack" }, cards, more);
}
