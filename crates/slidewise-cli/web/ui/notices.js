// Messages for the eye and for screen readers.

import { isCancellation } from "../engine/job.js";
import { button } from "./controls.js";
import { byId, fill, h } from "./dom.js";
import { sentence } from "./words.js";

const NOTICE_MILLISECONDS = 5000;

/** Says this to screen readers alone. @param {string} text */
export function announce(text) {
  // A new node is spoken even when its text is the same as the last.
  fill(byId("announcer"), h("p", {}, text));
}

/** @param {string} text @param {string} role */
function show(text, role) {
  const notice = h("div", { class: "notice", role }, h("p", {}, text));
  notice.append(button("Dismiss", () => notice.remove(), { icon: "close", class: "bare quiet" }));
  // A modal dialog would cover it.
  const place = document.querySelector("dialog[open] .sheet") ?? byId("notices");
  for (const old of document.querySelectorAll(".notice")) old.remove();
  place.append(notice);
  return notice;
}

/** @param {string} text */
export function notify(text) {
  const notice = show(text, "status");
  setTimeout(() => notice.remove(), NOTICE_MILLISECONDS);
  return notice;
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** Shows an error until it is dismissed. @param {unknown} error @param {string} [subject] */
export function complain(error, subject) {
  if (isCancellation(error)) return;
  show(subject ? `${subject}: ${messageOf(error)}` : sentence(messageOf(error)), "alert");
}
