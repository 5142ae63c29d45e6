// A drawing to pan, zoom and touch. While it moves, its last painting is stretched, so its size costs nothing.

/** @import {Drawing, Marks, View} from "./drawing.js" */
import { clamp } from "../board/grid.js";
import { contextOf } from "../board/picture.js";
import { h, set } from "../ui/dom.js";

const MOST_ZOOM = 80;
const REST_MILLISECONDS = 140;
/** In pixels: how far a pointer may stray in a tap, and how near to a node it must be. */
const [TAP, REACH] = [6, 24];

export class Viewport {
  #graph = h("canvas");
  #overlay = h("canvas");
  element = h("div", { class: "viewport" }, this.#graph, this.#overlay);
  /** @type {Drawing | undefined} */
  #drawing;
  /** @type {Marks} */
  #marks = { own: [] };
  /** @type {View} */
  #view = { width: 0, height: 0, zoom: 1, x: 0, y: 0 };
  #painted = this.#view;
  /** @type {Map<number, number[]>} */
  #pointers = new Map();
  #strayed = 0;
  #rest = 0;
  #frame = 0;

  /** @param {(node: number | undefined) => unknown} onTouch */
  constructor(onTouch) {
    new ResizeObserver(() => this.#resize()).observe(this.element);
    /** @param {PointerEvent} event */
    const lift = (event) => {
      const isTap =
        this.#pointers.delete(event.pointerId) && event.type === "pointerup" && this.#strayed < TAP;
      if (this.#pointers.size === 0 && this.#painted !== this.#view) this.#move(1, [0, 0]);
      if (isTap) onTouch(this.#nodeNear(this.#pointOf(event)));
    };
    set(this.element, {
      onpointerdown: (event) => {
        this.#strayed = this.#pointers.size === 0 ? 0 : TAP;
        this.#pointers.set(event.pointerId, this.#pointOf(event));
        this.element.setPointerCapture(event.pointerId);
      },
      onpointermove: (event) => this.#drag(event),
      onpointerup: lift,
      onpointercancel: lift,
      onwheel: (event) => {
        event.preventDefault();
        this.zoom(Math.exp(-clamp(event.deltaY, -120, 120) / 300), this.#pointOf(event));
      },
    });
  }

  get view() {
    return this.#view;
  }

  /** @param {Drawing | undefined} drawing */
  show(drawing) {
    this.#drawing = drawing;
    this.#marks = { own: [] };
    this.fit();
  }

  /** @param {Marks} marks */
  mark(marks) {
    this.#marks = marks;
    this.#paintMarks();
  }

  fit() {
    this.#view = { ...this.#view, zoom: 1, x: 0, y: 0 };
    this.#resize();
  }

  #resize() {
    this.#view = { ...this.#view, width: this.element.clientWidth, height: this.element.clientHeight };
    this.#paint();
  }

  /** @param {number} factor @param {number[]} [point] that stays where it is */
  zoom(factor, point) {
    this.#move(factor, [0, 0], point);
  }

  /** @param {{clientX: number, clientY: number}} event */
  #pointOf({ clientX, clientY }) {
    const { x, y } = this.element.getBoundingClientRect();
    return [clientX - x, clientY - y];
  }

  /** @param {number[]} point */
  #nodeNear([x, y]) {
    const away = this.#drawing?.points(this.#view).map(([u, v]) => Math.hypot(u - x, v - y)) ?? [];
    const nearest = away.reduce((best, far, node) => (far < away[best] ? node : best), 0);
    return away[nearest] < REACH ? nearest : undefined;
  }

  /** One pointer drags, and two pinch as well. @param {PointerEvent} event */
  #drag(event) {
    const [from, to] = [this.#pointers.get(event.pointerId), this.#pointOf(event)];
    if (!from) return;
    const other = [...this.#pointers.values()].find((point) => point !== from);
    const gap = (/** @type {number[]} */ [x, y]) => (other ? Math.hypot(x - other[0], y - other[1]) || 1 : 1);
    const shift = to.map((at, axis) => at - from[axis]);
    this.#pointers.set(event.pointerId, to);
    this.#strayed += Math.hypot(...shift);
    const middle = other && from.map((at, axis) => (at + other[axis]) / 2);
    if (this.#strayed >= TAP)
      this.#move(
        gap(to) / gap(from),
        shift.map((by) => by / this.#pointers.size),
        middle,
      );
  }

  /** @param {number} factor @param {number[]} shift @param {number[]} [point] */
  #move(factor, shift, point) {
    const { width, height, zoom: before, x, y } = this.#view;
    const zoom = clamp(before * factor, 1, MOST_ZOOM);
    const [right, down] = [width, height].map((side, axis) => {
      const still = point ? point[axis] - side / 2 : 0;
      return clamp(
        still + (([x, y][axis] - still) * zoom) / before + shift[axis],
        (-side * zoom) / 2,
        (side * zoom) / 2,
      );
    });
    this.#view = { width, height, zoom, x: right, y: down };
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#paintMarks());
    clearTimeout(this.#rest);
    if (this.#pointers.size === 0) this.#rest = setTimeout(() => this.#paint(), REST_MILLISECONDS);
  }

  /** @param {HTMLCanvasElement} canvas */
  #blank(canvas) {
    const { width, height } = this.#view;
    [canvas.width, canvas.height] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    const context = contextOf(canvas);
    context.scale(devicePixelRatio, devicePixelRatio);
    return context;
  }

  #paint() {
    const context = this.#blank(this.#graph);
    this.#painted = this.#view;
    if (this.#view.width > 0) this.#drawing?.paintGraph(context, this.#view);
    this.#paintMarks();
  }

  #paintMarks() {
    const [{ zoom, x, y }, painted, context] = [this.#view, this.#painted, this.#blank(this.#overlay)];
    const scale = zoom / painted.zoom;
    this.#graph.style.transform = `translate(${x - painted.x * scale}px, ${y - painted.y * scale}px) scale(${scale})`;
    this.#drawing?.paintMarks(context, this.#view, this.#marks);
  }
}
