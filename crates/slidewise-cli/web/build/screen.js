// The Build screen: a board to draw on, its tools, and a running verdict.

/** @import {Engine} from "../engine/engine.js" */
/** @import {Kind, Position} from "../engine/types.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Tool} from "./stroke.js" */
import { Board } from "../board/board.js";
import { Input } from "../board/input.js";
import { Refusal } from "../engine/engine.js";
import { Job, pause } from "../engine/job.js";
import { button, choice, enable, row, sizeFields } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { Verdict } from "../ui/verdict.js";
import { blocks } from "./blocks.js";
import { draftOf, puzzleOf, sceneOf } from "./draft.js";
import { Editor } from "./editor.js";
import { gems } from "./gems.js";
import { stroke } from "./stroke.js";
import { tiles } from "./tiles.js";
import { named } from "./workshop.js";

const WORKSHOPS = { tiles, blocks, gems };
/** How long the verdict waits for a further change, in milliseconds, and how long it searches, in seconds. */
const [PATIENCE, SECONDS] = [120, 5];

export class BuildScreen {
  #engine;
  #board = new Board();
  #editor = new Editor(
    {
      tiles: tiles.empty({ rows: 4, columns: 4 }),
      blocks: blocks.empty({ rows: 6, columns: 6 }),
      gems: gems.empty({ rows: 6, columns: 6 }),
    },
    () => this.enter(),
  );
  #input = new Input(this.#board, { grab: (at) => this.#grab(at) }, "Drawing");
  #job = new Job();
  #verdict = new Verdict();
  /** @type {Tool | undefined} */
  #tool;
  #kinds = h("div");
  #tools = h("div", { class: "stack" });
  #settings = h("div", { class: "stack" });
  #undo = button("Undo", () => this.#editor.undo(), { icon: "undo", key: "Z" });
  #redo = button("Redo", () => this.#editor.redo(), { icon: "redo", key: "Y" });
  #play;

  /** @param {Engine} engine @param {import("../app.js").Open} open */
  constructor(engine, open) {
    this.#engine = engine;
    const play = async () => open(await engine.position(this.puzzle), { title: "Your puzzle" });
    const clear = () => this.#editor.replace(this.#workshop.empty(this.#editor.draft));
    this.#play = button("Play it", play, { icon: "play", class: "primary" });
    const toolbar = h(
      "div",
      { class: "toolbar" },
      this.#undo,
      this.#redo,
      button("Clear", clear, { icon: "erase" }),
      this.#play,
    );
    this.element = h(
      "section",
      { class: "screen build", "aria-label": "Build" },
      h("div", { class: "stage" }, this.#board.element, toolbar),
      h(
        "div",
        { class: "side" },
        h(
          "div",
          { class: "card tools" },
          this.#kinds,
          h("div", { class: "tool stack" }, this.#tools, this.#verdict.element, this.#settings),
        ),
      ),
    );
  }

  get puzzle() {
    return puzzleOf(this.#editor.draft);
  }

  get #workshop() {
    return WORKSHOPS[this.#editor.draft.kind];
  }

  /** Takes a puzzle to edit. Undo brings back the draft that it replaces. @param {Position} start */
  adopt(start) {
    this.#board.clear();
    this.#editor.replace(draftOf(start));
  }

  enter() {
    const editor = this.#editor;
    const { draft } = editor;
    const resize = sizeFields(draft, this.#workshop.sides, (size) =>
      editor.replace(this.#workshop.resized(draft, size)),
    );
    const turnTo = (/** @type {string} */ kind) => {
      this.#input.cancel();
      this.#tool = undefined;
      editor.turnTo(/** @type {Kind} */ (kind));
    };
    this.#show(draft);
    this.#showTools();
    fill(this.#kinds, choice("Kind", named("tiles", "blocks", "gems"), draft.kind, turnTo, "tabs"));
    fill(this.#settings, row(...resize), ...this.#workshop.settings(editor, this.#engine));
    enable(this.#undo, editor.past.length > 0);
    enable(this.#redo, editor.future.length > 0);
    this.#judge();
  }

  leave() {
    this.#input.cancel();
    this.#job.cancel();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const control = { z: this.#undo, y: this.#redo }[event.key.toLowerCase()];
    if (!control) return this.#input.onKey(event);
    this.#input.cancel();
    control.click();
    return true;
  }

  #showTools() {
    const { draft } = this.#editor;
    const tools = this.#workshop.tools(draft, this.#board.palette);
    const help = h("p", { class: "muted help" });
    const take = (/** @type {string | undefined} */ name) => {
      this.#tool = tools.find((tool) => tool.name === name) ?? tools[0];
      help.textContent = this.#tool.help;
      this.#show(draft);
      return this.#tool.name;
    };
    const onChange = (/** @type {string} */ name) => {
      this.#input.cancel();
      take(name);
    };
    /** @type {import("../ui/controls.js").Options} */
    const options = tools.map(({ name, picture }) => [name, name, picture]);
    fill(
      this.#tools,
      choice("Tool", options, take(this.#tool?.name), onChange, `palette ${draft.kind}`),
      help,
    );
  }

  /** @param {Draft} draft */
  #show(draft) {
    this.#board.show(((draft.kind === "tiles" && this.#tool?.scene) || sceneOf)(draft));
  }

  /** @param {number} at */
  #grab(at) {
    return this.#tool && stroke(this.#editor, this.#tool, at, (draft) => this.#show(draft));
  }

  async #judge() {
    const [signal, verdict] = [this.#job.start(), this.#verdict];
    const lack = this.#workshop.lack(this.#editor.draft);
    enable(this.#play, !lack);
    if (lack) return verdict.say("idle", "Not a puzzle yet", lack);
    verdict.say("busy", "Solving…");
    try {
      await pause(PATIENCE);
      const puzzle = { ...this.puzzle, method: "auto", time_limit: SECONDS };
      const answer = await this.#engine.solve(puzzle, [], signal, (news) => {
        if (news.progress === "improved") verdict.show({ status: "solved", metric: "", ...news });
      });
      if (answer.moves?.length === 0) verdict.say("idle", "Already solved", "The start is the goal.");
      else verdict.show(answer);
    } catch (error) {
      // The place in the error is one in text that the user never saw.
      verdict.fail("Not a puzzle yet", error instanceof Refusal ? error.fault : error);
      if (error instanceof Refusal) enable(this.#play, false);
    }
  }
}
