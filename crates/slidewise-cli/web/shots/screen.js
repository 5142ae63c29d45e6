// The Screenshots screen: from a picture of another game's puzzle to a board that can be solved.

/** @import {Engine} from "../engine/engine.js" */
/** @import {Position, Puzzle, Scan} from "../engine/types.js" */
import { crop, readImage } from "../board/picture.js";
import { Refusal } from "../engine/engine.js";
import { isCancellation, Job } from "../engine/job.js";
import { button, checkbox, enable, filePicker, menu, row, sizeFields } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { Verdict } from "../ui/verdict.js";
import { counted, sentence } from "../ui/words.js";
import { palette, settingsOf } from "./mending.js";
import { Overlay } from "./overlay.js";
import { cornersOf } from "./perspective.js";
import { Reading } from "./reading.js";

const SIDES = [2, 24];
const LONGEST_SIDE = 1600;
/** @type {Record<string, [name: string, settings: Partial<Puzzle>]>} */
const KINDS = {
  any: ["Any", {}],
  tiles: ["Tiles", { kind: "tiles" }],
  lanes: ["Blocks in lanes", { kind: "blocks", movement: "lanes" }],
  free: ["Free blocks", { kind: "blocks", movement: "free" }],
  gems: ["Gems", { kind: "gems" }],
};
/** @type {Record<string, string>} */
const ADVICE = {
  crop: "Drag the corners to the board's, and set its rows and columns.",
  kind: "Choose its kind, or mend the grid.",
  "goal-picture": "Add the solved picture.",
};

/** @typedef {{canvas: HTMLCanvasElement, address: string}} Shot */
/** @typedef {{solve: (start: Position, picture?: HTMLCanvasElement) => unknown, edit: (start: Position) => unknown}} Exits */

/** @param {Blob} file @returns {Promise<Shot>} */
async function shotOf(file) {
  const image = await readImage(file);
  const canvas = crop(image, image.width / image.height, LONGEST_SIDE);
  return { canvas, address: canvas.toDataURL("image/png") };
}

export class ShotsScreen {
  #engine;
  #exits;
  /** @type {Shot | undefined} */
  #shot;
  /** @type {Shot | undefined} */
  #goal;
  /** @type {Reading | undefined} */
  #reading;
  #kind = "any";
  #grid = { rows: 4, columns: 4 };
  /** @type {number[][]} */
  #corners = [];
  /** Whether the user has laid the grid. */
  #isLaid = false;
  #isWhole = false;
  #needsGoal = false;
  #maySend;
  /** @type {number | undefined} */
  #chosen;
  #job = new Job();
  #verdict = new Verdict();
  #overlay = new Overlay((corners) => this.#lay(this.#grid, corners));
  #well = h("div", { class: "card well" }, icon("picture"), h("p", {}, "Drop, paste or choose a screenshot"));
  #actions = row();
  #mending = h("div", { class: "stack" });
  #hints = h("div", { class: "stack" });
  #panel = h(
    "div",
    { class: "card stack", hidden: true },
    this.#verdict.element,
    this.#actions,
    this.#mending,
    this.#hints,
  );

  /** @param {Engine} engine @param {Exits} exits */
  constructor(engine, exits) {
    this.#engine = engine;
    this.#exits = exits;
    this.#maySend = !engine.remoteHost;
    const where = engine.remoteHost ? "" : " The picture stays on this device.";
    const about = `Stuck in another game? Show a screenshot or a photo of its tiles, blocks or gems.${where}`;
    const picker = filePicker("Choose a picture", "image/*", (file) => this.take(file, false), {
      icon: "picture",
    });
    this.element = h(
      "section",
      { class: "screen shots", "aria-label": "Screenshots" },
      h(
        "div",
        { class: "card summary" },
        h("div", {}, h("h2", {}, "Solve from a screenshot"), h("p", { class: "muted" }, about)),
        picker,
      ),
      this.#well,
      this.#panel,
    );
  }

  /** Takes the picture if it shows a puzzle, as far as can be told on this device. @param {Blob} file */
  async takeIfPuzzle(file) {
    if (this.#engine.remoteHost) return false;
    const shot = await shotOf(file);
    const scan = this.#engine.scan(shot.address, {}, undefined, this.#job.start());
    /** @param {unknown} error */
    const needsGoal = (error) => {
      if (isCancellation(error)) throw error;
      return error instanceof Refusal && error.remedy === "goal-picture";
    };
    if (!(await scan.then(Boolean, needsGoal))) return false;
    await this.#adopt(shot, false, scan);
    return true;
  }

  /** @param {Blob} file @param {boolean} [isGoal] */
  async take(file, isGoal = this.#needsGoal) {
    await this.#adopt(await shotOf(file), isGoal);
  }

  /** @param {Shot} shot @param {boolean} isGoal @param {Promise<Scan>} [scan] */
  async #adopt(shot, isGoal, scan) {
    if (isGoal) this.#goal = shot;
    else {
      const { width, height } = shot.canvas;
      const side = Math.floor(0.8 * Math.min(width, height));
      [this.#shot, this.#goal, this.#kind, this.#isLaid] = [shot, undefined, "any", false];
      this.#corners = cornersOf({
        x: (width - side) >> 1,
        y: (height - side) >> 1,
        width: side,
        height: side,
      });
      fill(this.#well, this.#overlay.element);
      this.#panel.hidden = false;
    }
    await this.#read(scan);
  }

  /** @param {{rows: number, columns: number}} grid @param {number[][]} corners */
  #lay(grid, corners) {
    [this.#grid, this.#corners, this.#isLaid] = [grid, corners, true];
    return this.#read();
  }

  /** @param {Promise<Scan>} [scan] if the picture has just been read */
  async #read(scan) {
    const signal = this.#job.start();
    [this.#reading, this.#chosen, this.#needsGoal] = [undefined, undefined, false];
    fill(this.#actions);
    this.#show();
    if (!this.#maySend) return this.#askToSend();
    this.#verdict.say("busy", "Reading the picture");
    const size = this.#isLaid ? `${this.#grid.rows}x${this.#grid.columns}` : undefined;
    const settings = { ...KINDS[this.#kind][1], size, goal: this.#goal?.address };
    try {
      const corners = this.#isLaid ? this.#corners : undefined;
      this.#reading = new Reading(
        await (scan ?? this.#engine.scan(this.#shot?.address ?? "", settings, corners, signal)),
      );
      [this.#grid, this.#corners] = [this.#reading.grid, this.#reading.corners];
    } catch (error) {
      if (!(error instanceof Refusal)) return this.#verdict.fail("Not read", error);
      this.#needsGoal = error.remedy === "goal-picture";
      const headline = this.#needsGoal ? "The solved picture is needed" : "No puzzle was read";
      this.#verdict.say("open", headline, `${sentence(error.fault)} ${ADVICE[error.remedy ?? ""] ?? ""}`);
    }
    this.#show();
    await this.#judge();
  }

  #askToSend() {
    const host = this.#engine.remoteHost;
    const detail = `This page's engine runs on ${host}, which would be sent the picture. The offline page sends nothing.`;
    this.#verdict.say("open", "The picture has not left this device", detail);
    const send = () => {
      this.#maySend = true;
      return this.#read();
    };
    fill(this.#actions, button(`Send it to ${host}`, send));
  }

  #show() {
    if (!this.#shot) return;
    this.#overlay.lay(
      this.#shot.canvas,
      this.#grid,
      this.#corners,
      this.#isWhole || !(this.#reading || this.#isLaid),
    );
    const kinds = menu(
      "Kind",
      Object.entries(KINDS).map(([key, [name]]) => [key, name]),
      this.#kind,
      (kind) => {
        this.#kind = kind;
        return this.#read();
      },
    );
    const whole = checkbox("Whole picture", this.#isWhole, (isWhole) => {
      this.#isWhole = isWhole;
      this.#show();
    });
    const slanted = checkbox("Taken at a slant", this.#overlay.isSlanted, (isSlanted) => {
      this.#overlay.isSlanted = isSlanted;
    });
    const look = { icon: /** @type {const} */ ("picture"), class: this.#needsGoal ? "primary" : undefined };
    const goal = filePicker("Solved picture", "image/*", (file) => this.take(file, true), look);
    const size = sizeFields(this.#grid, SIDES, (grid) => this.#lay(grid, this.#corners));
    fill(this.#hints, row(kinds, ...size), row(whole, slanted), row(goal));
    this.#showCells();
  }

  #showCells() {
    const reading = this.#reading;
    this.#overlay.label(reading, this.#chosen, (at) => {
      this.#chosen = at;
      this.#showCells();
    });
    if (!reading || !this.#shot) return fill(this.#mending);
    const changed = () => {
      this.#showCells();
      return this.#judge();
    };
    const assembled = reading.assembled(this.#shot.canvas);
    const caption = h("figcaption", {}, "Put together by its numbers, it should look right.");
    const preview = assembled && h("figure", {}, assembled, caption);
    fill(this.#mending, palette(reading, this.#chosen, changed), settingsOf(reading, changed), preview);
  }

  /** Says whether the reading is a puzzle, and offers to go on with it. */
  async #judge() {
    const [reading, shot, signal] = [this.#reading, this.#shot, this.#job.start()];
    if (!reading || !shot) return;
    const { puzzle, doubts } = reading;
    const start = await this.#engine
      .position(puzzle)
      .catch((error) => this.#verdict.fail("Not yet a puzzle", error));
    signal.throwIfAborted();
    const solve = button(
      doubts.size ? "It is right: solve it" : "Solve it",
      () => start && this.#exits.solve(start, reading.assembled(shot.canvas)),
      { icon: "solve", class: "primary" },
    );
    const edit = button("Edit", () => start && this.#exits.edit(start));
    fill(this.#actions, enable(solve, Boolean(start)), enable(edit, Boolean(start)));
    if (!start) return;
    const detail = sentence([start.description, ...reading.notes].join("; "));
    if (doubts.size)
      this.#verdict.say("open", `Check the ${counted(doubts.size, "cell")} marked with a ?`, detail);
    else if (start.kind === "tiles" && !(await this.#engine.isSolvable(puzzle, signal)))
      this.#verdict.say(
        "bad",
        "No solution as it was read",
        "Two tiles may be mixed up, or the goal may be another.",
      );
    else this.#verdict.say("good", "Every cell is clear", detail);
  }
}
