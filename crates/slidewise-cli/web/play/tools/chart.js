// The distance to the goal after each move of a game.

/** @import {Review} from "../../engine/types.js" */
import { svg } from "../../ui/dom.js";

const [WIDTH, HEIGHT] = [400, 190];
const [LEFT, RIGHT, TOP, BOTTOM] = [30, 390, 26, 166];

/** Round numbers from 0 to `most`. @param {number} most */
function ticks(most) {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(most / 4)));
  const step = unit * ([1, 2, 5].find((factor) => most / (unit * factor) <= 5) ?? 10);
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, index) => index * step);
}

/** @param {Review} review @param {number} cursor @param {(move: number) => void} onPick */
export function chart({ distance, moves }, cursor, onPick) {
  const distances = [distance, ...moves.map((move) => move.distance)];
  const most = Math.max(1, ...distances.map((value) => value ?? 0));
  const x = (/** @type {number} */ move) => LEFT + ((RIGHT - LEFT) * move) / moves.length;
  const y = (/** @type {number} */ value) => BOTTOM - ((BOTTOM - TOP) * value) / most;

  const segments = distances.slice(1).flatMap((to, move) => {
    const from = distances[move];
    return from === undefined || to === undefined ? [] : [`M${x(move)} ${y(from)}L${x(move + 1)} ${y(to)}`];
  });
  const areas = segments.map((segment) => `${segment}V${BOTTOM}h${(LEFT - RIGHT) / moves.length}z`);
  const loss = moves.findIndex(({ effect }) => effect === "loses");
  const marks = moves.map(({ effect, distance }, move) => {
    const at = x(move + 1);
    if (effect === "loses")
      return svg("path", { class: "loses", d: `M${at - 5} ${TOP - 16}l10 10m0 -10l-10 10` });
    return effect === "wastes" && svg("circle", { class: "wastes", cx: at, cy: y(distance ?? 0), r: 4 });
  });
  const onclick = (/** @type {MouseEvent} */ { clientX, currentTarget }) => {
    const { left, width } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    onPick(Math.round(((((clientX - left) / width) * WIDTH - LEFT) / (RIGHT - LEFT)) * moves.length));
  };
  const label = "Chart of the distance to the goal after each move";
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label, onclick },
    svg("text", { x: 2, y: 12 }, "Distance to the goal"),
    ...ticks(most).flatMap((value) => [
      svg("path", { class: "rule", d: `M${LEFT} ${y(value)}H${RIGHT}` }),
      svg("text", { x: LEFT - 7, y: y(value) + 4, "text-anchor": "end" }, `${value}`),
    ]),
    ...ticks(moves.length).map((move) =>
      svg("text", { x: x(move), y: HEIGHT - 6, "text-anchor": "middle" }, `${move}`),
    ),
    loss >= 0 && svg("path", { class: "lost", d: `M${x(loss)} ${TOP}H${RIGHT}V${BOTTOM}H${x(loss)}z` }),
    svg("path", { class: "area", d: areas.join("") }),
    svg("path", { class: "line", d: segments.join("") }),
    svg("path", { class: "now", d: `M${x(cursor)} ${TOP}V${BOTTOM}` }),
    ...marks,
  );
}
