// For a puzzle in another game: the next few moves, large enough to read from the corner of an eye.

/** @import {Board} from "../../board/board.js" */
/** @import {Store} from "../../state/store.js" */
/** @import {Options} from "../../ui/controls.js" */
/** @import {Player} from "../player.js" */
/** @import {Search} from "../search.js" */
/** @import {Session} from "../session.js" */
/** @import {Tool} from "./toolbox.js" */
import { amend, begins, goTo, isOptimal, lineOnShow, madeOf, ownLine, step } from "../../state/game.js";
import { button, checkbox, choice, enable, menu, row } from "../../ui/controls.js";
import { h, set } from "../../ui/dom.js";
import { WakeLock } from "../../ui/wake-lock.js";
import { searchReport } from "../search-report.js";
import { Cards, endOfCards, rowAway } from "./cards.js";

/** How long a search may take before the first cards, and for each shorter end after them. */
const SECONDS = 3;
/** @type {Options} In seconds. */
const PACES = [
  ["0", "By hand"],
  ["4", "Every 4 s"],
  ["2", "Every 2 s"],
  ["1", "Every second"],
  ["0.5", "Twice a second"],
];
/** @type {Options} */
const STRIDES = [
  ["move", "One move"],
  ["row", "Row of five"],
];

/** @param {Session} session @param {Store} store @param {{search: Search, player: Player, board: Board}} parts @returns {Tool} */
export function followTool(session, store, { search, player, board }) {
  const [cards, wakeLock] = [new Cards(), new WakeLock()];
  const isByRow = () => store.setting("stride") === "row";
  const hasCards = () => session.game.mode === "solution" && !search.running;
  /** @param {1 | -1} way */
  const go = (way) =>
    hasCards() &&
    session.change((game) => (isByRow() ? goTo(game, rowAway(lineOnShow(game), way)) : step(game, way)));
  /** @param {string} name @param {unknown} value */
  const prefer = (name, value) => {
    store.set(name, value);
    update();
  };
  const finished = h("p", { class: "finished" }, "That was the last move.");
  const back = button("Back", () => go(-1), { icon: "back", key: "ArrowLeft" });
  const next = button("Next", () => go(1), { icon: "forward", class: "primary wide", key: "Space" });
  const pace = menu("Pace", PACES, "0", (value) => {
    player.stop();
    return Number(value) > 0 && hasCards() && session.ahead > 0 && player.play(() => 1 / Number(value));
  });
  const invert = checkbox("Invert the arrows", store.setting("inverted") === true, (checked) =>
    prefer("inverted", checked),
  );
  const stride = choice("A tap goes on by", STRIDES, isByRow() ? "row" : "move", (value) =>
    prefer("stride", value),
  );
  const afresh = button("Follow from my own position", async () => {
    await session.change((game) => ({ ...game, mode: "own" }));
    await search.run(SECONDS);
  });
  const steps = h("div", { class: "stack" }, cards.element, finished, row(back, next), stride);
  const help = h("p", { class: "muted" }, "A tap on the cards or the board goes on, as do Space and →.");
  let isOpen = false;
  /** The last search for a shorter end: after how many moves it began, and the moves if it proved their end.
   * @type {{count: number, isRunning: boolean, proved?: string[]} | undefined} */
  let shortening;

  set(invert, { title: "For games whose keys move the blank" });
  set(cards.element, { onclick: () => go(1) });
  player.addEventListener("change", () => {
    if (!player.isPlaying) /** @type {HTMLSelectElement} */ (pace.querySelector("select")).value = "0";
  });
  search.addEventListener("change", () => isOpen && update());

  async function shorten() {
    const { line } = session;
    const isSettled =
      isOptimal(line) || line.moves === shortening?.proved || line.shown === line.moves.length;
    if (isSettled || shortening?.isRunning || shortening?.count === line.shown) return;
    /** @type {NonNullable<typeof shortening>} */
    const attempt = { count: line.shown, isRunning: true };
    shortening = attempt;
    const isProved = await search.shorten(line, attempt.count, SECONDS).finally(() => {
      attempt.isRunning = false;
    });
    // The shorter end is not taken if the user has gone past its beginning meanwhile.
    if (isProved && session.line.shown === attempt.count) attempt.proved = session.line.moves;
    if (isOpen) update();
  }

  async function pointAtNext() {
    const { line, position, start } = session;
    if (start.kind === "tiles" || session.ahead === 0) return;
    const { events } = await session.replayer.positionAt(line.moves, line.place + 1);
    if (isOpen && position === session.position) board.point(events[0]);
  }

  function update() {
    const { game, line, ahead } = session;
    steps.hidden = !hasCards();
    afresh.hidden = Boolean(search.running) || (hasCards() && begins(line.moves, madeOf(ownLine(game))));
    if (!hasCards()) return;
    const [followed, shown] = [line.place, Math.max(line.shown, endOfCards(line))];
    if (followed !== line.followed || shown > line.shown)
      return session.note((now) => amend(now, "solution", { followed, shown }));
    cards.show(line, store.setting("inverted") === true, isByRow());
    [cards.element.hidden, finished.hidden] = [ahead === 0, ahead > 0];
    enable(back, line.place > 0);
    enable(next, ahead > 0);
    shorten();
    pointAtNext();
  }

  return {
    element: h(
      "div",
      { class: "stack" },
      steps,
      searchReport(session, search),
      afresh,
      row(pace, invert),
      help,
    ),
    update,
    hands: {
      grab: () => ({
        drag: () => {},
        step: () => false,
        cancel: () => {},
        drop: (wasTap) => wasTap && go(1),
      }),
    },
    open() {
      isOpen = true;
      shortening = undefined;
      wakeLock.hold();
      search.cancel();
      if (session.game.mode !== "solution") search.run(SECONDS);
    },
    close() {
      isOpen = false;
      wakeLock.release();
      player.stop();
      if (shortening?.isRunning) search.cancel();
      board.point();
    },
    onKey({ key }) {
      if (key === "ArrowLeft") go(-1);
      if (key === "ArrowRight" || key === " " || key === "Enter") go(1);
      return key.startsWith("Arrow") || key === " " || key === "Enter";
    },
  };
}
