// Messages for the eye and for screen readers. They lie at the foot of the panel, and no timer takes them away.

import { isCancellation } from "../engine/job.js";
import { button } from "./controls.js";
import { byId, fill, h } from "./dom.js";
import { sentence } from "./words.js";

const list = byId("notices");
/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/** Says this to screen readers alone. @param {string} text */
export function announce(text) {
  // A new node is spoken even when its text is the same as the last.
  fill(byId("announcer"), h("p", {}, text));
}

/** Moves the notices to what is in front. */
export function placeNotices() {
  const places = ["dialog[open] .sheet", ".screen .side", "#screens"];
  places
    .map((place) => document.querySelector(place))
    .find(Boolean)
    ?.append(list);
}

/**
 * Shows a message until it is dismissed or withdrawn, or another comes on its topic.
 * @param {string} topic @param {string} text @param {{isAlert?: boolean, action?: [string, () => unknown]}} [more]
 */
export function notify(topic, text, { isAlert, action } = {}) {
  const dismiss = () => withdraw(topic);
  const notice = h(
    "div",
    { class: "notice", "data-topic": topic, role: isAlert ? "alert" : "status" },
    h("p", {}, text),
    action && button(action[0], () => Promise.all([dismiss(), action[1]()])),
    button("Dismiss", dismiss, { icon: "close", class: "bare quiet" }),
  );
  dismiss();
  shown.set(topic, notice);
  list.prepend(notice);
  if (list.closest("dialog")) notice.scrollIntoView({ block: "nearest" });
}

/** Takes away what is no longer so. @param {string[]} topics */
export function withdraw(...topics) {
  for (const topic of topics) shown.get(topic)?.remove();
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error @param {string} [subject] */
export function complain(error, subject) {
  if (isCancellation(error)) return;
  const text = subject ? `${subject}: ${messageOf(error)}` : sentence(messageOf(error));
  notify(`error ${subject ?? ""}`, text, { isAlert: true });
}
