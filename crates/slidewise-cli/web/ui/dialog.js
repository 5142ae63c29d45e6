/** @import {Child} from "./dom.js" */
import { button } from "./controls.js";
import { h, set } from "./dom.js";
import { placeNotices } from "./notices.js";

/** Opens a modal dialog, which leaves the page when it is closed.
 * @param {string} title @param {string} look @param {Child[]} children */
export function openDialog(title, look, ...children) {
  for (const open of document.querySelectorAll("dialog")) open.close();
  const dialog = h("dialog", { class: look, "aria-label": title });
  const close = button("Close", () => dialog.close(), { icon: "close", class: "bare quiet" });
  dialog.append(h("div", { class: "sheet" }, h("h2", {}, title), ...children, close));
  set(dialog, {
    onclose: () => {
      dialog.remove();
      placeNotices();
    },
    onpointerdown: (event) => event.target === dialog && dialog.close(),
  });
  document.body.append(dialog);
  dialog.showModal();
  placeNotices();
  return dialog;
}
