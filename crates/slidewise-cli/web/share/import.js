// Every way in: a dropped, chosen or shared file, the clipboard, typed text and a link. Nothing changes until the
// engine has accepted the puzzle.

/** @import {Engine} from "../engine/engine.js" */
/** @import {Position, Puzzle} from "../engine/types.js" */
import { Refusal } from "../engine/engine.js";
import { takesText } from "../shell/keys.js";
import { complain, notify } from "../ui/notices.js";
import { inScreenWords, sentence } from "../ui/words.js";
import { importDialog } from "./import-dialog.js";
import { puzzleIn } from "./link.js";

/**
 * Where imports go.
 * @typedef {object} Receivers
 * @property {(start: Position, title: string) => unknown} puzzle
 * @property {(start: Position) => unknown} link
 * @property {(puzzles: Puzzle[], title: string, notes?: string) => unknown} pack
 * @property {(file: File, settings: Partial<Puzzle>) => Promise<unknown>} picture
 */

/** The engine's limit on a pack. */
const MOST_BYTES = 16 * 2 ** 20;
const MOST_NOTES = 5;

/** @param {string[] | undefined} notes */
function inWords(notes) {
  const more = notes && notes.length > MOST_NOTES ? [`and ${notes.length - MOST_NOTES} more`] : [];
  return notes && sentence(inScreenWords([...notes.slice(0, MOST_NOTES), ...more].join("; ")));
}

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
    const unpack = (/** @type {DataTransfer | null} */ data) =>
      this.receive([...(data?.files ?? [])], data?.getData("text/plain"));
    addEventListener("dragover", (event) => {
      event.preventDefault();
      lightUp(true);
    });
    addEventListener("dragleave", (event) => event.relatedTarget || lightUp(false));
    addEventListener("drop", (event) => {
      event.preventDefault();
      lightUp(false);
      unpack(event.dataTransfer);
    });
    addEventListener("paste", ({ target, clipboardData }) => {
      if (!takesText(target) || !clipboardData?.types.includes("text/plain")) unpack(clipboardData);
    });
    addEventListener("hashchange", () => this.#followLink());
    return this.#followLink();
  }

  /** The text goes on as it is: a spreadsheet's last empty cells are tabs and line ends.
   * @param {File[]} files @param {string} [text] */
  async receive(files, text = "") {
    // A spreadsheet copies its cells both as text and as a picture.
    if (text.trim() && (files.length === 0 || text.includes("\t")))
      return this.#readText(text, "Pasted puzzle", {});
    for (const file of files) await this.#readFile(file, {});
  }

  /** Opens the dialog. @param {Parameters<typeof importDialog>[1]} [refused] */
  ask(refused) {
    importDialog(
      { text: (...given) => this.#deliver(...given), file: (...given) => this.#readFile(...given) },
      refused,
    );
  }

  /** @param {File} file @param {Partial<Puzzle>} settings */
  async #readFile(file, settings) {
    try {
      if (file.type.startsWith("image/")) return await this.#receivers.picture(file, settings);
      if (file.size > MOST_BYTES)
        throw new Error(`a puzzle file may have at most ${MOST_BYTES / 2 ** 20} MiB here`);
      await this.#readText(await this.#engine.decode(file), file.name, settings);
    } catch (error) {
      complain(error, file.name);
    }
  }

  /** Text that is refused opens in the dialog, where it can be mended.
   * @param {string} text @param {string} title @param {Partial<Puzzle>} settings */
  async #readText(text, title, settings) {
    try {
      await this.#deliver(text, title, settings);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.ask({ text, title, settings, error });
    }
  }

  /** @param {string} given @param {string} title @param {Partial<Puzzle>} settings */
  async #deliver(given, title, settings) {
    const text = puzzleIn(given) ?? given;
    const start = await this.#engine.position(text, [], settings).catch((error) => {
      if (!(error instanceof Refusal && (error.remedy === "pick" || error.remedy === "batch"))) throw error;
      return error;
    });
    if (start instanceof Refusal) {
      const { puzzles, notes } = await this.#engine.convert(text, settings);
      if (puzzles.length === 0) throw new Refusal(notes?.[0] ?? start.message, start.fault);
      return this.#receivers.pack(puzzles, title, inWords(notes));
    }
    document.querySelector("dialog")?.close();
    await this.#receivers.puzzle(start, title);
    const notes = inWords(start.notes);
    if (notes) notify("game", notes);
  }

  async #followLink() {
    const text = puzzleIn(location.href);
    if (text === undefined) return;
    await this.#engine.position(text).then(this.#receivers.link, (error) => complain(error, "This link"));
    // Left in the address, it would start the puzzle again at each reload.
    history.replaceState(null, "", location.href.split("#")[0]);
  }
}
