// The Build screen: a board to draw on, its tools, and a running verdict.

/** @import {Engine} from "../engine/engine.js" */
/** @import {Kind, Position, Puzzle} from "../engine/types.js" */
/** @import {Store} from "../state/store.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Tool} from "./stroke.js" */
import { Board } from "../board/board.js";
import { Input } from "../board/input.js";
import { Refusal } from "../engine/engine.js";
import { Job, pause } from "../engine/job.js";
import { button, choice, choose, enable, row, sizeFields } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { frame } from "../ui/frame.js";
import { undoButtons } from "../ui/undo.js";
import { Verdict } from "../ui/verdict.js";
import { named } from "../ui/words.js";
import { blocks } from "./blocks.js";
import { draftOf, puzzleOf, sceneOf } from "./draft.js";
import { Editor } from "./editor.js";
import { gems } from "./gems.js";
import { stroke } from "./stroke.js";
import { tiles } from "./tiles.js";
import { moveLimit } from "./workshop.js";

const WORKSHOPS = { tiles, blocks, gems };
/** How long the verdict waits for a further change, in milliseconds, and how long it searches, in seconds. */
const [PATIENCE, SECONDS] = [120, 5];

export class BuildScreen {
  #engine;
  #board = new Board();
  #editor;
  #hands = { grab: (/** @type {number} */ at) => this.#grab(at) };
  #input = new Input(this.#board, () => this.#hands, "Drawing");
  #job = new Job();
  #verdict = new Verdict();
  /** @type {Tool | undefined} */
  #tool;
  #kinds = choice("Kind", named("tiles", "blocks", "gems"), "", (kind) =>
    this.#turnTo(/** @type {Kind} */ (kind)),
  );
  #tools = h("div", { class: "stack" });
  #sizing = h("div");
  #settings = h("div", { class: "stack" });
  #sizes;
  #limit;
  #history;
  #play;

  /** @param {Engine} engine @param {Store} store @param {(puzzle: Puzzle) => unknown} open */
  constructor(engine, store, open) {
    const blanks = {
      tiles: tiles.empty({ rows: 4, columns: 4 }),
      blocks: blocks.empty({ rows: 6, columns: 6 }),
      gems: gems.empty({ rows: 6, columns: 6 }),
    };
    const editor = new Editor(store, blanks, () => this.element.isConnected && this.enter());
    const sizeOf = (/** @type {Kind} */ kind) =>
      sizeFields(
        blanks[kind],
        WORKSHOPS[kind].sides,
        (size) => editor.kind === kind && editor.resize(size, WORKSHOPS[kind].resized),
      );
    const play = async () => {
      this.#sizes[editor.kind].read();
      this.#limit.read();
      return open((await engine.position(this.puzzle)).puzzle);
    };
    const clear = button("Clear", () => editor.begin(this.#workshop.cleared(editor.draft)), {
      icon: "erase",
    });
    this.#engine = engine;
    this.#editor = editor;
    this.#sizes = { tiles: sizeOf("tiles"), blocks: sizeOf("blocks"), gems: sizeOf("gems") };
    this.#limit = moveLimit(editor);
    this.#history = undoButtons(
      store,
      () => editor.kind,
      () => this.enter(),
    );
    this.#play = button("Play it", play, { icon: "play", class: "primary" });
    this.element = frame("build", "Build", {
      head: [h("h2", { class: "unseen" }, "Build"), this.#kinds],
      stage: this.#board.element,
      toolbar: [...this.#history.elements, clear, this.#play],
      side: [
        h("div", { class: "page" }, this.#tools, this.#sizing, this.#settings, row(this.#limit.element)),
        this.#verdict.element,
      ],
    });
  }

  get puzzle() {
    return puzzleOf(this.#editor.draft);
  }

  get #workshop() {
    return WORKSHOPS[this.#editor.draft.kind];
  }

  /** @param {Position} start */
  adopt(start) {
    this.#board.clear();
    this.#editor.begin(draftOf(start));
  }

  enter() {
    const { draft } = this.#editor;
    const size = this.#sizes[draft.kind];
    this.#show(draft);
    this.#showTools();
    choose(this.#kinds, draft.kind);
    size.show(draft);
    if (!size.element.parentElement) fill(this.#sizing, size.element);
    this.#limit.show();
    fill(this.#settings, ...this.#workshop.settings(this.#editor, this.#engine));
    this.#history.update();
    this.#judge();
  }

  /** @param {Kind} kind */
  #turnTo(kind) {
    this.#input.cancel();
    this.#tool = undefined;
    this.#editor.turnTo(kind);
  }

  leave() {
    this.#input.cancel();
    this.#job.cancel();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (/^[zy]$/i.test(event.key)) this.#input.cancel();
    return this.#history.onKey(event) || this.#input.onKey(event);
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
    const [signal, verdict, scene] = [this.#job.start(), this.#verdict, sceneOf(this.#editor.draft)];
    const lack = this.#workshop.lack(this.#editor.draft);
    enable(this.#play, !lack);
    if (lack) return verdict.say("idle", "Not a puzzle yet", lack);
    verdict.say("busy", "Solving…");
    try {
      await pause(PATIENCE);
      const puzzle = { ...this.puzzle, method: "auto", time_limit: SECONDS };
      const answer = await this.#engine.solve(puzzle, [], signal, (news) => {
        if (news.progress === "improved")
          verdict.show({ ...news, status: "solved", metric: "", length: news.moves.length }, scene);
      });
      if (answer.moves?.length === 0) verdict.say("idle", "Already solved", "The start is the goal.");
      else verdict.show(answer, scene);
    } catch (error) {
      if (!(error instanceof Refusal)) return verdict.fail("Not solved", error);
      // The place in the error is one in text that the user never saw.
      verdict.fail("Not a puzzle yet", error.fault, scene);
      enable(this.#play, false);
    }
  }
}
