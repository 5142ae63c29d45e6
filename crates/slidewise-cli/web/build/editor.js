// Changes to the open draft.

/** @import {Grid} from "../board/grid.js" */
/** @import {Kind} from "../engine/types.js" */
/** @import {Store} from "../state/store.js" */
/** @import {Draft} from "./draft.js" */

/** The steps to undo have about this many cells in all, since they are saved with every change. */
const UNDO_CELLS = 200_000;

/** Once changed, a draft is no longer the puzzle that its `id` and `meta` spoke of. @param {Draft} draft @returns {Draft} */
const changed = ({ unresized: _, ...draft }) => ({
  ...draft,
  settings: { ...draft.settings, id: undefined, meta: undefined },
});

/** @param {Draft} one @param {Draft} other */
const isSame = (one, other) => JSON.stringify(changed(one)) === JSON.stringify(changed(other));

export class Editor {
  #store;
  #blanks;
  #onChange;

  /** @param {Store} store @param {Record<Kind, Draft>} blanks @param {() => void} onChange */
  constructor(store, blanks, onChange) {
    this.#store = store;
    this.#blanks = blanks;
    this.#onChange = onChange;
  }

  get kind() {
    return /** @type {Kind} */ (this.#store.view.draft);
  }

  /** @returns {Draft} */
  get draft() {
    return this.#store.current(this.kind)?.value ?? this.#blanks[this.kind];
  }

  /** @param {Kind} kind */
  turnTo(kind) {
    this.#store.show({ draft: kind });
    this.#onChange();
  }

  /** Begins another draft. The one before stays under Saved, and is also one undo away. @param {Draft} draft */
  begin(draft) {
    this.#store.show({ draft: draft.kind });
    if (JSON.stringify(draft) !== JSON.stringify(this.draft))
      this.#store.add(draft.kind, draft, [this.draft]);
    this.#onChange();
  }

  /** Changes a copy of the draft, as one step to undo. @param {(draft: Draft) => unknown} change */
  edit(change) {
    const draft = structuredClone(changed(this.draft));
    change(draft);
    this.#replace(draft);
  }

  /** Each of several sizes in a row is cut from the draft before the first, so going back loses nothing.
   * @param {Grid} size @param {(draft: Draft, size: Grid) => Draft} resized */
  resize(size, resized) {
    const unresized = this.draft.unresized ?? this.draft;
    const isBack = unresized.rows === size.rows && unresized.columns === size.columns;
    this.#replace(isBack ? unresized : { ...changed(resized(unresized, size)), unresized });
  }

  /** @param {Draft} draft */
  #replace(draft) {
    const document = this.#store.current(this.kind);
    if (isSame(draft, this.draft)) return this.#onChange();
    if (document) this.#store.edit(document, draft, Math.ceil(UNDO_CELLS / draft.cells.length));
    else this.#store.add(this.kind, draft, [this.draft]);
    this.#onChange();
  }
}
