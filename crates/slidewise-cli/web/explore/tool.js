// Explore: the puzzle's state graph, with the player's game and a solution on it.

/** @import {Direction} from "../engine/types.js" */
/** @import {Look} from "../play/look.js" */
/** @import {Session} from "../play/session.js" */
/** @import {Tool} from "../play/tools/toolbox.js" */
/** @import {Marks} from "./drawing.js" */
import { Board } from "../board/board.js";
import { along } from "../board/grid.js";
import { ARROWS } from "../board/input.js";
import { Job, pause } from "../engine/job.js";
import { download } from "../share/download.js";
import { jumpTo, ownLine } from "../state/game.js";
import { button } from "../ui/controls.js";
import { h, set } from "../ui/dom.js";
import { Verdict } from "../ui/verdict.js";
import { poster } from "./poster.js";
import { MOST_MOVES, Survey } from "./survey.js";
import { Viewport } from "./viewport.js";

/** How long a game that has left the map must rest before another is laid out, in milliseconds. */
const PATIENCE = 700;
const ZOOM_STEP = 1.8;

/** @param {Session} session @param {Look} look @returns {Tool} */
export function exploreTool(session, look) {
  const [surveying, tracing, picking] = [new Job(), new Job(), new Job()];
  const [verdict, viewport, board] = [new Verdict(), new Viewport(pick), new Board("small")];
  const [caption, distance] = [h("p", { class: "muted" }), h("p", { role: "status" })];
  /** @type {Survey | undefined} */
  let survey;
  /** @type {Marks} */
  let marks = { own: [] };
  /** @type {string[]} The moves to the node that was touched. */
  let way = [];
  /** @type {string[] | undefined} The player's moves when the map was last asked for. */
  let surveyed;

  const playOn = () => {
    pick(undefined);
    return session.change((game) => jumpTo(game, way));
  };
  const save = async () =>
    survey &&
    download("states.png", await poster(survey.drawing, marks, session.game.origin.title, survey.caption));
  const preview = h(
    "div",
    { class: "preview", hidden: true },
    board.element,
    distance,
    button("Play from here", playOn, { class: "primary" }),
  );
  const controls = h(
    "div",
    { class: "zoom" },
    button("Zoom in", () => viewport.zoom(ZOOM_STEP), { icon: "plus", class: "bare" }),
    button("Zoom out", () => viewport.zoom(1 / ZOOM_STEP), { icon: "minus", class: "bare" }),
    button("Show all", () => viewport.fit(), { icon: "fit", class: "bare" }),
    button("Save the picture", save, { icon: "download", class: "bare" }),
  );
  const label = "State graph. The arrow keys go from position to position, and Enter plays from there.";
  set(viewport.element, { tabindex: 0, role: "application", "aria-label": label });
  look.addEventListener("change", () => board.dress(look.dress));
  session.on("load", () => show(undefined));

  /** @param {Survey | undefined} another */
  function show(another) {
    survey = another;
    marks = { own: [] };
    preview.hidden = true;
    controls.hidden = !survey;
    verdict.element.hidden = Boolean(survey);
    const legend = [
      h("span", { class: "key solution" }, "solution"),
      h("span", { class: "key own" }, "your game"),
    ];
    const limit = session.puzzle.max_moves === undefined ? "" : " The limit on moves is left out.";
    caption.replaceChildren(...(survey ? [survey.caption, limit, ...legend] : []));
    viewport.show(survey?.drawing);
  }

  async function layOut(wait = 0) {
    const signal = surveying.start();
    surveyed = ownLine(session.game).moves;
    if (!survey) verdict.say("busy", "Laying out the positions…");
    try {
      await pause(wait);
      show(await Survey.of(session, signal));
      if (survey) await trace(survey);
    } catch (error) {
      verdict.fail("This puzzle cannot be drawn", error, session.start);
    }
  }

  /** @param {Survey} known */
  async function trace(known) {
    const [{ engine, puzzle, line, game }, signal] = [session, tracing.start()];
    const { moves } = ownLine(game);
    const nodesOf = async (/** @type {string[]} */ some) =>
      (await engine.trace(puzzle, some.slice(0, MOST_MOVES))).map((fingerprint) => known.nodeOf(fingerprint));
    const own = await nodesOf(moves);
    const here = (line.moves === moves ? own : await nodesOf(line.moves))[line.place];
    if (signal.aborted || known !== survey) return;
    marks = { ...marks, own, here };
    viewport.mark(marks);
    if (own.includes(undefined) && surveyed !== moves) layOut(PATIENCE);
  }

  /** @param {number | undefined} node */
  async function pick(node) {
    const [known, signal] = [survey, picking.start()];
    marks = { ...marks, picked: node };
    viewport.mark(marks);
    preview.hidden ||= node === undefined;
    if (!known || node === undefined) return;
    // A position that the player has been in is reached by their own moves.
    const made = marks.own.indexOf(node);
    const moves = made < 0 ? known.movesTo(node) : ownLine(session.game).moves.slice(0, made);
    const position = await session.replayer.positionAt(moves, moves.length);
    if (signal.aborted || known !== survey) return;
    board.clear();
    board.show({ ...position, colours: session.start.cells });
    way = moves;
    distance.textContent = known.describe(node);
    preview.hidden = false;
    const [x] = known.drawing.points(viewport.view)[node];
    preview.classList.toggle("right", x < viewport.view.width / 2);
  }

  /** Picks the neighbour that lies most nearly that way. @param {Survey} known @param {Direction} direction */
  function walk({ map, drawing }, direction) {
    const [from, points] = [marks.picked ?? marks.here ?? 0, drawing.points(viewport.view)];
    const bearing = (/** @type {number} */ node) => {
      const [column, row] = points[node].map((at, axis) => at - points[from][axis]);
      return along({ row, column }, direction) / Math.hypot(row, column);
    };
    const neighbours = map.edges
      .filter((edge) => edge.includes(from))
      .map(([one, other]) => one + other - from);
    return pick(
      neighbours.filter((node) => bearing(node) > 0).sort((one, other) => bearing(other) - bearing(one))[0] ??
        from,
    );
  }

  return {
    element: h(
      "div",
      { class: "explore" },
      h("div", { class: "map" }, viewport.element, verdict.element, preview, controls),
      caption,
    ),
    open() {
      surveyed = undefined;
      if (!survey) layOut();
    },
    update: () => survey && trace(survey),
    close: () => [surveying, tracing, picking].forEach((job) => void job.cancel()),
    onKey({ key, target }) {
      const direction = ARROWS[key];
      if (target !== viewport.element || !survey) return false;
      if (direction) walk(survey, direction);
      else if (key === "Enter" && !preview.hidden) playOn();
      else return false;
      return true;
    },
  };
}
