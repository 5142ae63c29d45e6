// Every way in: a dropped or chosen file, the clipboard, typed text and a link. Nothing changes until the
// engine has accepted the puzzle.

/** @import {Engine} from "../engine/engine.js" */
/** @import {Position} from "../engine/types.js" */
import { Refusal } from "../engine/engine.js";
import { button, field, filePicker, menu, row } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h, isForControl } from "../ui/dom.js";
import { complain, messageOf, notify } from "../ui/notices.js";
import { Verdict } from "../ui/verdict.js";
import { sentence } from "../ui/words.js";
import { puzzleIn } from "./link.js";

/**
 * Where imports go.
 * @typedef {object} Receivers
 * @property {(start: Position, title: string) => unknown} puzzle
 * @property {(start: Position) => unknown} link
 * @property {(file: File) => Promise<unknown>} picture
 */

/** Room for the largest board that can be played, and within what the server takes. */
const MOST_BYTES = 250_000;
/** @type {import("../ui/controls.js").Options} */
const KINDS = [
  ["", "Any"],
  ["tiles", "Tiles"],
  ["blocks", "Blocks"],
  ["gems", "Gems"],
];
/** Each remedy, in terms of the dialog's fields. @type {Record<string, string>} */
const ADVICE = {
  kind: "Kind says whether it is tiles, blocks or gems",
  size: "Fill in Size, or end each row with /",
  goal: "If that is meant, write the solved board in Goal",
  target: "Add a line such as target: B",
  batch: "Keep one board, and write any goal in Goal",
  pick: "Write its name or its number in Which",
  "named-goal": "Write blank-first or standard in Goal",
  rules: "For a stack, add a first line rules: panel; or else fill in Size",
};

export class Importer {
  #engine;
  #receivers;

  /** @param {Engine} engine @param {Receivers} receivers */
  constructor(engine, receivers) {
    this.#engine = engine;
    this.#receivers = receivers;
  }

  listen() {
    const lightUp = (/** @type {boolean} */ isOver) => document.body.classList.toggle("dropping", isOver);
    addEventListener("dragover", (event) => {
      event.preventDefault();
      lightUp(true);
    });
    addEventListener("dragleave", (event) => event.relatedTarget || lightUp(false));
    addEventListener("drop", (event) => {
      event.preventDefault();
      lightUp(false);
      this.#receive(event.dataTransfer);
    });
    addEventListener("paste", (event) => {
      const isForField = isForControl(event) && event.clipboardData?.types.includes("text/plain");
      if (!isForField) this.#receive(event.clipboardData);
    });
    addEventListener("hashchange", () => this.#followLink());
    return this.#followLink();
  }

  /** @param {DataTransfer | null} data */
  async #receive(data) {
    const [files, text] = [[...(data?.files ?? [])], data?.getData("text/plain").trimEnd()];
    // A spreadsheet copies its cells both as text and as a picture.
    if (text && (files.length === 0 || text.includes("\t"))) return this.#readText(text, "Pasted puzzle");
    for (const file of files) await this.#readFile(file);
  }

  /** @param {File} file */
  async #readFile(file) {
    try {
      if (file.type.startsWith("image/")) return await this.#receivers.picture(file);
      if (file.size > MOST_BYTES)
        throw new Error(`a puzzle file may have at most ${MOST_BYTES / 1000} kB here`);
      await this.#readText(await this.#engine.decode(new Uint8Array(await file.arrayBuffer())), file.name);
    } catch (error) {
      complain(error, file.name);
    }
  }

  /** Text that is refused opens in the dialog, where it can be mended. @param {string} text @param {string} title */
  async #readText(text, title) {
    try {
      await this.#deliver(puzzleIn(text) ?? text, title);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.ask(text, title, error);
    }
  }

  /** @param {Parameters<Engine["position"]>[0]} puzzle @param {string} title
   * @param {Record<string, string>} [settings] */
  async #deliver(puzzle, title, settings) {
    const start = await this.#engine.position(puzzle, [], settings);
    document.querySelector("dialog")?.close();
    await this.#receivers.puzzle(start, title);
    if (start.notes) notify(sentence(start.notes.join("; ")));
  }

  async #followLink() {
    const text = puzzleIn(location.href);
    if (text === undefined) return;
    // Left in the address, it would start the puzzle again at each reload.
    history.replaceState(null, "", location.href.split("#")[0]);
    await this.#engine.position(text).then(this.#receivers.link, (error) => complain(error, "This link"));
  }

  /** Opens the dialog. @param {string} [text] @param {string} [title] @param {Error} [refusal] */
  ask(text = "", title = "Imported puzzle", refusal = undefined) {
    const placeholder = "8 6 7\n2 5 4\n3 0 1";
    const area = h(
      "textarea",
      { rows: 9, placeholder, spellcheck: "false", "aria-label": "Puzzle text" },
      text,
    );
    const [size, goal, pick] = ["3x4", "snail", "1"].map((example) =>
      h("input", { placeholder: example, size: 10 }),
    );
    const which = field("Which", pick);
    which.hidden = true;
    const verdict = new Verdict();
    let kind = "";
    const refuse = (/** @type {unknown} */ error) => {
      verdict.element.hidden = false;
      if (error instanceof Refusal && error.remedy === "pick") which.hidden = false;
      const advice = error instanceof Refusal && ADVICE[error.remedy ?? ""];
      verdict.say("bad", `${title} cannot be read`, [messageOf(error), advice].filter(Boolean).join(". "));
    };
    const submit = () => {
      const board = puzzleIn(area.value) ?? area.value;
      const settings = Object.entries({ kind, size: size.value, goal: goal.value, pick: pick.value }).filter(
        ([, value]) => value,
      );
      return this.#deliver(board, title, Object.fromEntries(settings)).catch(refuse);
    };
    const kinds = menu("Kind", KINDS, kind, (value) => {
      kind = value;
    });
    const file = filePicker("Choose a file", undefined, (chosen) => this.#readFile(chosen), {
      class: "wide",
    });
    verdict.element.hidden = true;
    openDialog(
      "Import",
      "import",
      h(
        "p",
        { class: "muted" },
        "A grid of numbers or letters, another program's file, a scramble, a link or a screenshot.",
      ),
      area,
      row(kinds, field("Size", size), field("Goal", goal), which),
      verdict.element,
      row(file, button("Import", submit, { class: "primary wide" })),
    );
    if (refusal) refuse(refusal);
  }
}
