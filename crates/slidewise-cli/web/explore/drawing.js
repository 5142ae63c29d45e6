// Paints a state map. Distance runs along the longer side, towards the goal.

/** @import {StateMap} from "../engine/types.js" */
import { clamp } from "../board/grid.js";

/** A canvas's size in CSS pixels, and how far the map is zoomed and moved in it.
 * @typedef {{width: number, height: number, zoom: number, x: number, y: number}} View */
/** Nodes: the player's way, the one on the board, and the one that was touched.
 * @typedef {{own: (number | undefined)[], here?: number, picked?: number}} Marks */

export const NIGHT = "#0b1020";
export const INK = { solution: "#ffd23f", own: "#ffffff", dead: "#77809a", scale: "#a9b3cc" };
const MARGIN = 26;
/** Edges and nodes are painted in this many colours, each at one go. */
const HUES = 32;

export class Drawing {
  #map;
  #ranges;
  /** For each node; none for a dead end. @type {(number | null)[]} */
  #columns;
  #farthest;

  /** @param {StateMap} map */
  constructor(map) {
    this.#map = map;
    this.#ranges = [0, 1].map((axis) => {
      const [least, most] = [Math.min, Math.max].map((pick) =>
        map.places.reduce((best, place) => pick(best, place[axis]), map.places[0][axis]),
      );
      return { middle: (least + most) / 2, span: Math.max(most - least, 1) };
    });
    this.#columns = map.solution.length ? map.distances : map.places.map(([column]) => Math.round(column));
    this.#farthest = this.#columns.reduce(
      (/** @type {number} */ most, column) => Math.max(most, column ?? 0),
      0,
    );
  }

  /** @param {View} view @returns {(place: number[]) => [number, number]} */
  #projection({ width, height, zoom, x, y }) {
    const [along, across] = this.#ranges;
    // With no goal in the map, columns count moves from the start.
    const way = this.#map.solution.length ? -1 : 1;
    const [inner, tall] = [(width - 2 * MARGIN) * zoom, (height - 2 * MARGIN) * zoom];
    return ([column, side]) => {
      const [onward, aside] = [
        (way * (column - along.middle)) / along.span,
        (side - across.middle) / across.span,
      ];
      const [right, down] = width >= height ? [onward, aside] : [aside, onward];
      return [width / 2 + x + right * inner, height / 2 + y + down * tall];
    };
  }

  /** Each node's point. @param {View} view */
  points(view) {
    return this.#map.places.map(this.#projection(view));
  }

  /** The graph itself, which is slow to paint. @param {CanvasRenderingContext2D} context @param {View} view */
  paintGraph(context, view) {
    const { edges } = this.#map;
    const [points, { width, height, zoom }] = [this.points(view), view];
    const room = Math.sqrt((width * height) / points.length) * zoom;
    const radius = Math.min(5, Math.max(0.55, room / 8));
    const hueOf = (/** @type {number} */ node) => {
      const distance = this.#columns[node];
      return distance === null ? -1 : Math.round((HUES * distance) / Math.max(1, this.#farthest));
    };
    const colour = (/** @type {number} */ hue) =>
      hue < 0 ? INK.dead : `hsl(${160 + (170 * hue) / HUES} 92% 64%)`;
    /** @param {number[]} one @param {number[]} other */
    const isOut = ([x, y], [u, v]) =>
      Math.max(x, u) < -5 || Math.min(x, u) > width + 5 || Math.max(y, v) < -5 || Math.min(y, v) > height + 5;
    context.fillStyle = NIGHT;
    context.fillRect(0, 0, width, height);
    // Lines thinner than a device's pixel are by far the quickest.
    context.lineWidth = 0.99 / context.getTransform().a;
    const visible = edges.filter(([from, to]) => !isOut(points[from], points[to]));
    const lengthOf = (/** @type {number[]} */ [from, to]) =>
      Math.hypot(points[from][0] - points[to][0], points[from][1] - points[to][1]);
    // The more ink, the fainter, so that a crowd of edges keeps its texture.
    context.globalAlpha = clamp(
      (0.4 * width * height) / visible.reduce((ink, edge) => ink + lengthOf(edge), 1),
      0.02,
      0.6,
    );
    for (const [hue, group] of Map.groupBy(visible, ([, to]) => hueOf(to))) {
      context.strokeStyle = colour(hue);
      context.beginPath();
      for (const [from, to] of group) {
        context.moveTo(...points[from]);
        context.lineTo(...points[to]);
      }
      context.stroke();
    }
    context.globalAlpha = 0.9;
    for (const [hue, group] of Map.groupBy(points.keys(), hueOf)) {
      context.fillStyle = colour(hue);
      for (const [x, y] of group.map((node) => points[node]).filter((point) => !isOut(point, point))) {
        if (radius < 1.5) context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
        else context.fill(disc([x, y], radius));
      }
    }
    context.globalAlpha = 1;
  }

  /** The scale, the two ways and the marked nodes.
   * @param {CanvasRenderingContext2D} context @param {View} view @param {Marks} marks */
  paintMarks(context, view, { own, here, picked }) {
    const { places, solution } = this.#map;
    const project = this.#projection(view);
    /** @param {Path2D} path @param {string} colour @param {number} width */
    const stroke = (path, colour, width) => {
      Object.assign(context, {
        strokeStyle: NIGHT,
        lineWidth: width + 2.5,
        lineJoin: "round",
        lineCap: "round",
      });
      context.stroke(path);
      Object.assign(context, { strokeStyle: colour, lineWidth: width });
      context.stroke(path);
    };
    /** @param {(number | undefined)[]} nodes */
    const through = (nodes) => {
      const path = new Path2D();
      for (const [index, node] of nodes.entries())
        if (node !== undefined)
          path[nodes[index - 1] === undefined ? "moveTo" : "lineTo"](...project(places[node]));
      return path;
    };
    /** @param {number | undefined} node @param {number} radius @param {string} colour @param {number} width */
    const ring = (node, radius, colour, width) =>
      node !== undefined && stroke(disc(project(places[node]), radius), colour, width);
    this.#paintScale(context, view);
    stroke(through(solution), INK.solution, 2.5);
    stroke(through(own), INK.own, 1.5);
    ring(0, 2, INK.solution, 4);
    ring(solution.at(-1), 6, INK.solution, 2.5);
    ring(here, 2.5, INK.own, 5);
    ring(picked, 9, INK.own, 2);
  }

  /** @param {CanvasRenderingContext2D} context @param {View} view */
  #paintScale(context, view) {
    if (this.#map.solution.length === 0) return;
    const [project, isWide] = [this.#projection(view), view.width >= view.height];
    const pixels = Math.hypot(...project([1, 0]).map((at, axis) => at - project([0, 0])[axis]));
    const step = [1, 2, 5, 10, 20, 50, 100, 200].find((count) => count * pixels > 44) ?? 500;
    const font = "11px system-ui, sans-serif";
    Object.assign(context, {
      fillStyle: INK.scale,
      font,
      textAlign: isWide ? "center" : "left",
      textBaseline: "middle",
    });
    for (let distance = 0; distance <= this.#farthest; distance += step) {
      const [x, y] = project([distance, 0]);
      context.fillText(
        distance ? `${this.#map.whole ? "" : "≤ "}${distance}` : "Goal",
        isWide ? x : 4,
        isWide ? view.height - 9 : y,
      );
    }
  }
}

/** @param {number[]} centre @param {number} radius */
function disc([x, y], radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}
