// The bar: the screens' tabs and the app's actions. On a phone, the rarer ones are in a menu.

import { button } from "../ui/controls.js";
import { byId, h, set } from "../ui/dom.js";
import { showHelp } from "./help.js";

/** It is kept in the local storage, where `boot.js` can read it before the first paint. */
function switchTheme() {
  const root = document.documentElement;
  const isDark =
    (root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";
  root.dataset.theme = isDark ? "light" : "dark";
  try {
    localStorage.setItem("slidewise.theme", JSON.stringify({ version: 1, value: root.dataset.theme }));
  } catch {
    // It then lasts until the page is closed.
  }
}

/** @param {HTMLElement} tabs @param {Record<"create" | "library" | "saved" | "bring" | "share", () => unknown>} actions */
export function fillBar(tabs, { create, library, saved, bring, share }) {
  /** @type {HTMLElement} */
  const menu = h(
    "div",
    { id: "menu", popover: "auto", onclick: () => menu.matches(":popover-open") && menu.hidePopover() },
    button("Saved", saved, { icon: "saved", class: "quiet" }),
    button("Import", bring, { icon: "download", class: "quiet" }),
    button("Export", share, { icon: "share", class: "quiet" }),
    button("Light or dark", switchTheme, { icon: "theme", class: "quiet terse" }),
    button("Help", showHelp, { icon: "help", class: "quiet terse", key: "?" }),
  );
  const actions = h(
    "div",
    { class: "actions" },
    button("New", create, { icon: "plus", class: "quiet", key: "N" }),
    button("Library", library, { icon: "library", class: "quiet" }),
    set(
      button("More", () => {}, { icon: "menu", class: "quiet more" }),
      { popovertarget: "menu" },
    ),
    menu,
  );
  byId("bar").append(h("nav", {}, tabs), actions);
}
