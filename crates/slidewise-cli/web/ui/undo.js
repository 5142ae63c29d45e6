/** @import {Kind, Store} from "../state/store.js" */
import { button, enable } from "./controls.js";

/** Undo and Redo, for whichever document of a kind is open.
 * @param {Store} store @param {() => Kind} kind @param {() => unknown} onTravel */
export function undoButtons(store, kind, onTravel) {
  /** @param {"past" | "future"} from */
  const travel = (from) => () => {
    const document = store.current(kind());
    if (document) store.travel(document, from);
    return onTravel();
  };
  const undo = button("Undo", travel("past"), { icon: "undo", key: "Z" });
  const redo = button("Redo", travel("future"), { icon: "redo", key: "Y" });
  return {
    elements: [undo, redo],
    update() {
      enable(undo, Boolean(store.current(kind())?.past.length));
      enable(redo, Boolean(store.current(kind())?.future.length));
    },
    /** Whether the key was theirs. @param {KeyboardEvent} event */
    onKey({ key }) {
      const control = { z: undo, y: redo }[key.toLowerCase()];
      control?.click();
      return control !== undefined;
    },
  };
}
