/** @import {Session} from "./session.js" */
/** @import {Player} from "./player.js" */
import { button, enable, menu } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

const SPEEDS = [1, 3, 8, 30, 300, 30_000];

/** Play, pause, step, scrub and speed. @param {Session} session @param {Player} player */
export function transportBar(session, player) {
  /** @param {() => unknown} action */
  const halting = (action) => () => {
    player.stop();
    return action();
  };
  const first = button(
    "To the start",
    halting(() => session.goTo(0)),
    { icon: "first", class: "bare end", key: "Home" },
  );
  const back = button(
    "Step back",
    halting(() => session.step(-1)),
    { icon: "back", class: "bare", key: "Z" },
  );
  const play = button("Play", () => player.toggle(), { icon: "play", class: "bare primary", key: "P" });
  const on = button(
    "Step forward",
    halting(() => session.step(1)),
    { icon: "forward", class: "bare", key: "Y" },
  );
  const last = button(
    "To the end",
    halting(() => session.goTo(Infinity)),
    { icon: "last", class: "bare end", key: "End" },
  );
  const scrubber = h("input", { type: "range", min: 0, "aria-label": "Move" });
  const count = h("span", { class: "count" });
  const speeds = SPEEDS.map(
    (speed) => /** @type {[string, string]} */ ([`${speed}`, `${speed.toLocaleString("en")}/s`]),
  );
  const speed = menu("Speed", speeds, `${player.speed}`, (value) =>
    Object.assign(player, { speed: Number(value) }),
  );
  set(scrubber, { oninput: halting(() => session.goTo(scrubber.valueAsNumber)) });

  const update = () => {
    const [{ place }, { ahead }] = [session.line, session];
    for (const control of [first, back]) enable(control, place > 0);
    for (const control of [on, last]) enable(control, ahead > 0);
    enable(play, place + ahead > 0);
    element.classList.toggle("idle", place + ahead === 0);
    set(scrubber, { max: place + ahead }).valueAsNumber = place;
    count.textContent = `${place} / ${place + ahead}`;
  };
  session.on("change", update);
  player.addEventListener("change", () => {
    const name = player.isPlaying ? "Pause" : "Play";
    fill(set(play, { title: `${name} (P)` }), icon(player.isPlaying ? "pause" : "play"), h("span", {}, name));
  });
  const element = h(
    "div",
    { class: "playback", role: "group", "aria-label": "Playback" },
    h("div", { class: "scrub" }, scrubber, count),
    h("div", { class: "keys" }, first, back, play, on, last, speed),
  );
  return element;
}
