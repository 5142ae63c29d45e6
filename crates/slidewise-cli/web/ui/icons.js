import { svg } from "./dom.js";

/** Strokes on a 24 by 24 grid. */
const ICONS = {
  arrow: "M4 12h15M13 5.5l6.5 6.5-6.5 6.5",
  back: "M15 6l-6 6 6 6",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  draw: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  erase: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
  first: "M18 6l-6 6 6 6M7 6v12",
  forward: "M9 6l6 6-6 6",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  gate: "M4 6v12M20 6v12M8 12h2M14 12h2",
  goal: "M6 21V4h12l-3 4.5 3 4.5H6",
  help: "M9 9a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.2-1.5 2.4M12 18v.1",
  hint: "M9.5 21h5M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  last: "M6 6l6 6-6 6M17 6v12",
  library: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  menu: "M4 7h16M4 12h16M4 17h16",
  minus: "M5 12h14",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  pause: "M8.5 5v14M15.5 5v14",
  picture: "M4 5h16v14H4zM4 16l5-5 4 4 2.5-2.5L20 17M15.5 9v.1",
  play: "M7.5 5v14L19 12z",
  plus: "M12 5v14M5 12h14",
  redo: "M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3",
  restart: "M4.5 4v5h5M4.8 9A8 8 0 1 1 4 13",
  saved: "M12 4a8 8 0 1 0 .01 0zM12 8v4.5l3 2",
  share: "M12 15V4M7.5 8.5L12 4l4.5 4.5M5 13v7h14v-7",
  solve: "M13 3L5 13.5h6L10 21l9-11h-6z",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
  target: "M12 4a8 8 0 1 0 .01 0zM12 9.5a2.5 2.5 0 1 0 .01 0z",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  undo: "M9 5l-5 5 5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  wall: "M3 5h18v14H3zM3 12h18M9 5v7M15 12v7",
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));
