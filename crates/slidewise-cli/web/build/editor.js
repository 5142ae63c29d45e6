// The drafts, one of each kind, with undo and storage.

/** @import {Kind} from "../engine/types.js" */
/** @import {Draft} from "./draft.js" */
import { recall, remember } from "../ui/storage.js";

/** @param {any} draft */
const isWhole = (draft) =>
  Array.isArray(draft?.cells) &&
  draft.cells.length === draft.rows * draft.columns &&
  draft.settings instanceof Object;

export class Editor {
  /** @type {Draft[]} */
  past = [];
  /** @type {Draft[]} */
  future = [];
  #drafts;
  /** @type {Kind} */
  #kind = "blocks";
  #onChange;

  /** @param {Record<Kind, Draft>} empty @param {() => void} onChange */
  constructor(empty, onChange) {
    const stored = recall("editor");
    this.#drafts = empty;
    this.#onChange = onChange;
    for (const kind of /** @type {Kind[]} */ (Object.keys(empty))) {
      if (isWhole(stored?.drafts?.[kind])) this.#drafts[kind] = stored.drafts[kind];
      if (stored?.kind === kind) this.#kind = kind;
    }
  }

  get draft() {
    return this.#drafts[this.#kind];
  }

  /** @param {Kind} kind */
  turnTo(kind) {
    this.#put(this.#drafts[kind]);
  }

  /** Puts another draft in place, as one step to undo. @param {Draft} draft */
  replace(draft) {
    if (JSON.stringify(draft) !== JSON.stringify(this.#drafts[draft.kind])) {
      this.past.push(this.#drafts[draft.kind]);
      this.future = [];
    }
    this.#put(draft);
  }

  /** Changes a copy of the draft, which is then no longer the puzzle that its `id` and `meta` spoke of.
   * @param {(draft: Draft) => unknown} change */
  edit(change) {
    const draft = structuredClone(this.draft);
    change(draft);
    this.replace({ ...draft, settings: { ...draft.settings, id: undefined, meta: undefined } });
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** @param {Draft[]} from @param {Draft[]} to */
  #travel(from, to) {
    const draft = from.pop();
    if (!draft) return;
    to.push(this.#drafts[draft.kind]);
    this.#put(draft);
  }

  /** @param {Draft} draft */
  #put(draft) {
    this.#drafts[draft.kind] = draft;
    this.#kind = draft.kind;
    remember("editor", () => ({ kind: this.#kind, drafts: this.#drafts }));
    this.#onChange();
  }
}
