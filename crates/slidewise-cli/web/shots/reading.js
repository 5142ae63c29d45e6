// What the engine saw in a picture, as the user mends it.

/** @import {Puzzle, Scan} from "../engine/types.js" */
import { cellAt, cellsOf, indexOf, inRows } from "../board/grid.js";
import { contextOf } from "../board/picture.js";
import { h } from "../ui/dom.js";
import { cellFrames } from "./perspective.js";

/** The width at which picture tiles are put together, in pixels. */
const WIDTH = 960;
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

export class Reading {
  /** @param {Scan} scan */
  constructor({ corners, doubts, puzzle: { board, ...settings }, notes = [] }) {
    this.grid = { rows: board.length, columns: board[0].length };
    this.corners = corners;
    this.labels = board.flat();
    this.doubts = new Set(doubts.map((cell) => indexOf(this.grid, cell)));
    this.settings = settings;
    this.notes = notes;
  }

  /** @returns {Puzzle} */
  get puzzle() {
    const rules = this.settings.kind === "gems" ? { rules: "gem-squares" } : {};
    return { ...rules, ...this.settings, board: inRows(this.grid, this.labels) };
  }

  /** As it now stands. @returns {Scan} */
  get scan() {
    const doubts = [...this.doubts].map((at) => cellAt(this.grid, at));
    const puzzle = { ...this.settings, board: inRows(this.grid, this.labels) };
    return { corners: this.corners, doubts, puzzle, notes: this.notes };
  }

  /** The labels of its tiles, blocks or colours. */
  get pieces() {
    const pieces = [...new Set(this.labels)].filter((label) => !".#".includes(label));
    return pieces.sort((one, other) => one.localeCompare(other, "en", { numeric: true }));
  }

  /** What a cell can be given, with the words for it. @returns {[label: string, name: string][]} */
  get choices() {
    const { kind } = this.settings;
    /** @type {[string, string][]} */
    const pieces = this.pieces.map((label) => [label, this.nameOf(label)]);
    if (kind === "tiles") return pieces;
    const unused = LETTERS.find((label) => !this.labels.includes(label)) ?? `${this.labels.length}`;
    return [...pieces, [unused, "new"], [".", this.nameOf(".")], ["#", this.nameOf("#")]];
  }

  /** @param {string} label */
  nameOf(label) {
    if (this.settings.kind === "tiles") return label === "0" ? "blank" : label;
    return { ".": "empty", "#": this.settings.kind === "gems" ? "stone" : "wall" }[label] ?? label;
  }

  /** A tile's number occurs once, so the cell that had it gets the old one. @param {number} at @param {string} label */
  relabel(at, label) {
    if (this.settings.kind === "tiles" && this.labels[at] !== label) {
      const holders = cellsOf(this.labels, label);
      const other = holders.find((cell) => this.doubts.has(cell)) ?? holders[0];
      this.labels[other] = this.labels[at];
    }
    this.labels[at] = label;
    this.doubts.delete(at);
  }

  /** Each tile where its number says, if the goal is drawn. @param {HTMLCanvasElement} picture */
  assembled(picture) {
    const { goal, kind } = this.settings;
    if (kind !== "tiles" || !Array.isArray(goal)) return undefined;
    const { rows, columns } = this.grid;
    const side = Math.floor(WIDTH / Math.max(rows, columns));
    const label = "The tiles, each put where its number says";
    const canvas = h("canvas", {
      width: columns * side,
      height: rows * side,
      role: "img",
      "aria-label": label,
    });
    const homes = goal.flat();
    for (const [at, { x, y, width, height }] of cellFrames(this.grid, this.corners).entries()) {
      const home = homes.indexOf(this.labels[at]);
      homes[home] = "";
      const [left, top] = [(home % columns) * side, Math.floor(home / columns) * side];
      contextOf(canvas).drawImage(picture, x, y, width, height, left, top, side, side);
    }
    return canvas;
  }
}
