// The Screenshots screen: from a picture of another game's puzzle to a board that can be solved.

/** @import {Engine} from "../engine/engine.js" */
/** @import {Position, Puzzle} from "../engine/types.js" */
/** @import {Document, Store} from "../state/store.js" */
/** @import {Shot} from "./shot.js" */
import { Refusal } from "../engine/engine.js";
import { Job } from "../engine/job.js";
import { button, checkbox, enable, filePicker, menu, row, sizeFields } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { frame } from "../ui/frame.js";
import { icon } from "../ui/icons.js";
import { undoButtons } from "../ui/undo.js";
import { Verdict } from "../ui/verdict.js";
import { counted, inScreenWords, sentence } from "../ui/words.js";
import { palette, settingsOf } from "./mending.js";
import { Overlay } from "./overlay.js";
import { Reading } from "./reading.js";
import { decoded, KINDS, newShot, pictureOf, read, unread } from "./shot.js";

const SIDES = [2, 24];
/** @type {Record<string, string>} */
const ADVICE = {
  crop: "Drag the corners to the board's, and set its rows and columns.",
  kind: "Choose its kind, or mend the grid.",
  "goal-picture": "Add the solved picture.",
};

/** @typedef {{solve: (puzzle: Puzzle, picture?: HTMLCanvasElement) => unknown, edit: (start: Position) => unknown}} Exits */

/** @param {Shot | undefined} shot */
const needsGoal = (shot) => shot?.refusal?.remedy === "goal-picture";

export class ShotsScreen {
  #engine;
  #store;
  #maySend;
  #isWhole = false;
  /** @type {number | undefined} */
  #chosen;
  /** What the reading on show comes to. @type {{start: Position, picture?: HTMLCanvasElement} | undefined} */
  #result;
  #job = new Job();
  #verdict = new Verdict();
  #overlay = new Overlay((corners) => this.#reread({ corners, isLaid: true }));
  #size = sizeFields({ rows: 4, columns: 4 }, SIDES, (grid) => this.#reread({ grid, isLaid: true }));
  #well = h("div", { class: "well" });
  #mending = h("div", { class: "stack" });
  #kinds = h("div");
  #hints = h("div", { class: "stack" });
  #panel = h("div", { class: "stack" }, this.#mending, this.#kinds, this.#size.element, this.#hints);
  #history;
  #solve;
  #edit;

  /** @param {Engine} engine @param {Store} store @param {Exits} exits */
  constructor(engine, store, { solve, edit }) {
    this.#engine = engine;
    this.#store = store;
    this.#maySend = !engine.remoteHost;
    this.#history = undoButtons(
      store,
      () => "shot",
      () => this.enter(),
    );
    this.#edit = button("Edit", () => this.#result && edit(this.#result.start), { icon: "draw" });
    this.#solve = button(
      "Solve it",
      () => this.#result && solve(this.#result.start.puzzle, this.#result.picture),
      {
        icon: "solve",
        class: "primary",
      },
    );
    const about = engine.remoteHost ? "Of tiles, blocks or gems." : "The picture stays on this device.";
    this.element = frame("shots", "Screenshots", {
      head: [
        h(
          "div",
          { class: "heading" },
          h("h2", {}, "Solve from a screenshot"),
          h("p", { class: "muted" }, about),
        ),
      ],
      stage: this.#well,
      toolbar: [...this.#history.elements, this.#picker("Picture"), this.#edit, this.#solve],
      side: [h("div", { class: "page" }, this.#verdict.element, this.#panel)],
    });
  }

  /** @returns {Document<Shot> | undefined} */
  get #document() {
    return this.#store.current("shot");
  }

  /** @param {string} label @param {string} [look] */
  #picker(label, look) {
    return filePicker(label, "image/*", (file) => this.take(file, { isGoal: false }), {
      icon: "picture",
      class: look,
    });
  }

  /**
   * Says whether it took the picture. Whether that shows a puzzle is only asked on this device.
   * @param {Blob} file @param {{settings?: Partial<Puzzle>, onlyIfPuzzle?: boolean, isGoal?: boolean}} how
   */
  async take(
    file,
    { settings = {}, onlyIfPuzzle = false, isGoal = !onlyIfPuzzle && needsGoal(this.#document?.value) },
  ) {
    if (onlyIfPuzzle && this.#engine.remoteHost) return false;
    const picture = await pictureOf(file);
    if (isGoal) this.#reread({ goal: picture });
    else {
      const fresh = await newShot(picture, settings);
      const shot = onlyIfPuzzle ? await read(this.#engine, fresh, new Job().start()) : fresh;
      if (shot.refusal && !needsGoal(shot)) return false;
      this.#store.add("shot", shot);
      this.#chosen = undefined;
      if (this.element.isConnected) this.enter();
    }
    return true;
  }

  /** Shows the open screenshot, and reads it if that is still to do. */
  async enter() {
    const [document, signal] = [this.#document, this.#job.start()];
    this.#offer(undefined);
    this.#history.update();
    this.#panel.hidden = !document;
    if (!document) return this.#invite();
    const shot = document.value;
    const { canvas } = await decoded(shot.picture);
    signal.throwIfAborted();
    const reading = shot.scan && new Reading(shot.scan);
    this.#draw(shot, canvas, reading);
    if (reading) return this.#judge(reading, canvas, signal);
    if (shot.refusal) {
      const headline = needsGoal(shot) ? "The solved picture is needed" : "No puzzle was read";
      return this.#verdict.say(
        "open",
        headline,
        `${sentence(shot.refusal.fault)} ${ADVICE[shot.refusal.remedy ?? ""] ?? ""}`,
      );
    }
    if (!this.#maySend) return this.#askToSend();
    this.#verdict.say("busy", "Reading the picture…");
    try {
      this.#store.update(document, await read(this.#engine, shot, signal));
      this.enter();
    } catch (error) {
      this.#verdict.fail("Not read", error);
    }
  }

  leave() {
    this.#job.cancel();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    return this.#history.onKey(event);
  }

  /** One step to undo. @param {(shot: Shot) => Shot} change */
  #change(change) {
    if (this.#document) this.#store.edit(this.#document, change(this.#document.value));
    return this.enter();
  }

  /** @param {Partial<Shot>} hints */
  #reread(hints) {
    this.#chosen = undefined;
    return this.#change((shot) => ({ ...unread(shot), ...hints }));
  }

  #invite() {
    fill(
      this.#well,
      h(
        "div",
        { class: "invitation" },
        icon("picture"),
        h("p", {}, "Drop or paste a screenshot"),
        this.#picker("Choose a picture", "primary"),
      ),
    );
    const detail =
      "Show a screenshot or a photo of its tiles, blocks or gems, check what was read, and follow the solution.";
    this.#verdict.say("idle", "Stuck in another game?", detail);
  }

  #askToSend() {
    const host = this.#engine.remoteHost;
    const detail = `This page's engine runs on ${host}, which would be sent the picture. The offline page sends nothing.`;
    this.#verdict.say("open", "The picture has not left this device", detail);
    const send = () => {
      this.#maySend = true;
      return this.enter();
    };
    fill(this.#mending, button(`Send it to ${host}`, send));
  }

  /** @param {Shot} shot @param {HTMLCanvasElement} canvas @param {Reading | undefined} reading */
  #draw(shot, canvas, reading) {
    if (!this.#overlay.element.parentElement) fill(this.#well, this.#overlay.element);
    this.#overlay.lay(canvas, shot.grid, shot.corners, this.#isWhole || !(reading || shot.isLaid));
    this.#size.show(shot.grid);
    const names = Object.entries(KINDS).map(([key, [name]]) => /** @type {[string, string]} */ ([key, name]));
    fill(
      this.#kinds,
      menu("Kind", names, shot.kind, (kind) => this.#reread({ kind })),
    );
    const whole = checkbox("Whole picture", this.#isWhole, (isWhole) => {
      this.#isWhole = isWhole;
      return this.enter();
    });
    const slanted = checkbox("Taken at a slant", this.#overlay.isSlanted, (isSlanted) => {
      this.#overlay.isSlanted = isSlanted;
    });
    const look = { icon: /** @type {const} */ ("picture"), class: needsGoal(shot) ? "primary" : undefined };
    const goal = row(
      filePicker("Solved picture", "image/*", (file) => this.take(file, { isGoal: true }), look),
    );
    fill(this.#hints, row(whole, slanted), !needsGoal(shot) && goal);
    this.#drawCells(canvas, reading);
    if (needsGoal(shot)) fill(this.#mending, goal);
  }

  /** @param {HTMLCanvasElement} canvas @param {Reading | undefined} reading */
  #drawCells(canvas, reading) {
    if (this.#chosen !== undefined && this.#chosen >= (reading?.labels.length ?? 0)) this.#chosen = undefined;
    this.#overlay.label(reading, this.#chosen, (at) => {
      this.#chosen = at;
      this.#drawCells(canvas, reading);
      this.#mending.firstElementChild?.scrollIntoView({ block: "nearest" });
    });
    if (!reading) return fill(this.#mending);
    const mended = () => this.#change((shot) => ({ ...shot, scan: reading.scan }));
    const assembled = reading.assembled(canvas);
    const caption = h("figcaption", {}, "Put together by its numbers, it should look right.");
    const preview = assembled && h("figure", {}, assembled, caption);
    fill(this.#mending, palette(reading, this.#chosen, mended), settingsOf(reading, mended), preview);
  }

  /** @param {{start: Position, picture?: HTMLCanvasElement} | undefined} result */
  #offer(result) {
    this.#result = result;
    for (const control of [this.#solve, this.#edit]) enable(control, Boolean(result));
  }

  /** Says whether the reading is a puzzle, and offers to go on with it.
   * @param {Reading} reading @param {HTMLCanvasElement} canvas @param {AbortSignal} signal */
  async #judge(reading, canvas, signal) {
    const { puzzle, doubts } = reading;
    const start = await this.#engine.position(puzzle).catch((/** @type {Error} */ error) => error);
    signal.throwIfAborted();
    if (start instanceof Error)
      return this.#verdict.fail("Not yet a puzzle", start instanceof Refusal ? start.fault : start);
    this.#offer({ start, picture: reading.assembled(canvas) });
    const detail = sentence(inScreenWords([start.description, ...reading.notes].join("; ")));
    if (doubts.size)
      return this.#verdict.say("open", `Check the ${counted(doubts.size, "cell")} marked with a ?`, detail);
    const answer = start.kind === "tiles" ? await this.#engine.check(puzzle, signal) : undefined;
    if (answer?.status === "unsolvable") this.#verdict.show(answer, start);
    else this.#verdict.say("good", "Every cell is clear", detail);
  }
}
