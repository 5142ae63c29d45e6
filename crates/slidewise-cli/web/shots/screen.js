// The Screenshots screen: from two pictures of another game's puzzle to a board that can be solved.

/** @import {Engine} from "../engine/engine.js" */
/** @import {Position} from "../engine/types.js" */
import { inRows } from "../board/grid.js";
import { pixelsOf } from "../board/picture.js";
import { Job } from "../engine/job.js";
import { button, enable, menu, row, sizeFields } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { Verdict } from "../ui/verdict.js";
import { capital, counted } from "../ui/words.js";
import { Corrections } from "./corrections.js";
import { Framer } from "./framer.js";
import { Match, SIDE } from "./match.js";

const SIDES = [2, 12];
const CORNERS = ["bottom right", "bottom left", "top right", "top left"];
/** The width at which the pictures are shown and played, in pixels. */
const WIDTH = 960;
/** Tiles that differ more than this on average, in levels of 255, are hardly the same tiles. */
const MISFIT = 22;

export class ShotsScreen {
  #engine;
  #grid = { rows: 4, columns: 4 };
  #corner = CORNERS[0];
  #scrambled = new Framer("Scrambled", "The puzzle as it is now", () => this.#rematch());
  #solved = new Framer("Solved", "The picture when solved", () => this.#rematch());
  /** @type {Match | undefined} */
  #match;
  #job = new Job();
  #verdict = new Verdict();
  #corrections = new Corrections();
  #solve;
  #result;

  /** @param {Engine} engine @param {(start: Position, picture: HTMLCanvasElement) => Promise<void>} open */
  constructor(engine, open) {
    this.#engine = engine;
    const solve = async () => open(await engine.position(this.#puzzle), this.#large(this.#solved));
    this.#solve = button("Solve it", solve, { icon: "solve", class: "primary" });
    this.#result = h(
      "div",
      { class: "card stack result", hidden: true },
      h("div", { class: "summary" }, this.#verdict.element, this.#solve),
      this.#corrections.element,
    );
    const size = sizeFields(this.#grid, SIDES, (grid) => {
      this.#grid = grid;
      return this.#rematch();
    });
    const corners = CORNERS.map((corner) => /** @type {[string, string]} */ ([corner, capital(corner)]));
    const blank = menu("The blank ends at the", corners, this.#corner, (corner) => {
      this.#corner = corner;
      return this.#rematch();
    });
    const about =
      "Stuck on a picture puzzle in another game? Show it scrambled and solved, and fit each grid to its tiles. The pictures stay in your browser.";
    this.element = h(
      "section",
      { class: "screen shots", "aria-label": "Screenshots" },
      h(
        "div",
        { class: "card summary" },
        h("div", {}, h("h2", {}, "Solve from screenshots"), h("p", { class: "muted" }, about)),
        row(...size, blank),
      ),
      h("div", { class: "pair" }, this.#scrambled.element, this.#solved.element),
      this.#result,
    );
    this.#rematch();
  }

  /** Gives a picture to the side that it was dropped on, or else to an empty one.
   * @param {Blob} file @param {EventTarget | null} target */
  take(file, target) {
    const framers = [this.#scrambled, this.#solved];
    const aimedAt = framers.find(({ element }) => target instanceof Node && element.contains(target));
    return (aimedAt ?? framers.find(({ picture }) => !picture) ?? framers[0]).take(file);
  }

  /** The blank's cell in the goal. */
  get #blank() {
    const { rows, columns } = this.#grid;
    return (
      (this.#corner.includes("top") ? 0 : (rows - 1) * columns) +
      (this.#corner.includes("left") ? 0 : columns - 1)
    );
  }

  /** The tiles are numbered in the order of their homes. @param {number} home */
  #labelOf(home) {
    return `${home === this.#blank ? 0 : home + Number(home < this.#blank)}`;
  }

  get #puzzle() {
    const homes = this.#match?.homes ?? [];
    const drawing = (/** @type {number[]} */ cells) =>
      inRows(
        this.#grid,
        cells.map((home) => this.#labelOf(home)),
      );
    return { kind: "tiles", board: drawing(homes), goal: drawing([...homes.keys()]) };
  }

  /** @param {Framer} framer */
  #large(framer) {
    return framer.tiles(this.#grid, Math.floor(WIDTH / Math.max(this.#grid.rows, this.#grid.columns)));
  }

  async #rematch() {
    const framers = [this.#scrambled, this.#solved];
    for (const framer of framers) framer.rule(this.#grid);
    if (!framers.every(({ picture }) => picture)) return;
    const [scrambled, solved] = framers.map((framer) => pixelsOf(framer.tiles(this.#grid, SIDE)));
    const match = new Match(this.#grid, scrambled, solved, this.#blank);
    this.#match = match;
    // A game deals only puzzles that can be solved, which settles the closest call between look-alikes.
    const [closest] = match.lookAlikes();
    if (closest && !(await this.#engine.isSolvable(this.#puzzle, this.#job.start()))) match.exchange(closest);
    await this.#report(match);
  }

  /** @param {Match} match */
  async #report(match) {
    const isSolvable = await this.#engine.isSolvable(this.#puzzle, this.#job.start());
    const doubtful = [...new Set(match.lookAlikes().flat())];
    const onExchange = (/** @type {number[]} */ cells) => {
      match.exchange(cells);
      return this.#report(match);
    };
    const labels = match.homes.map((home) => this.#labelOf(home));
    this.#corrections.show(this.#grid, this.#large(this.#scrambled), match.homes, {
      labels,
      doubtful,
      onExchange,
    });
    this.#result.hidden = false;
    enable(this.#solve, isSolvable);
    const doubts = doubtful.length
      ? `Check the ${counted(doubtful.length, "look-alike tile")}, marked with a ?.`
      : "Every tile is clear.";
    if (match.misfit > MISFIT)
      this.#verdict.say("open", "The tiles fit poorly", "Check the rows, the columns and both grids.");
    else if (isSolvable) this.#verdict.say("good", "Matched, and solvable", doubts);
    else
      this.#verdict.say(
        "bad",
        "Unsolvable as matched",
        "Two tiles are probably mixed up, or the blank ends elsewhere.",
      );
  }
}
