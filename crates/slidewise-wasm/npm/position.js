// A game in progress. The rules are the engine's, on this thread, so a move is answered at once.

/** @import * as Api from "./types.js" */
import { ask } from "./engine.js";
import { hints, read, solve } from "./tasks.js";

/** @param {any} response */
function completed(response) {
  if (response.status === "gave-up") throw new Error(response.reason);
  return response;
}

/** @implements {Api.Position} */
export class Position {
  #start;
  /** @type {string[]} */
  #moves = [];
  /** @type {any} */
  #now;

  /** @param {Api.Puzzle} start @param {string[]} moves */
  constructor(start, moves) {
    this.#start = start;
    this.#reach(moves);
  }

  /** @type {typeof Api.Position.from} */
  static async from(puzzle, options) {
    return new Position(completed(await read(puzzle, options)).puzzle, []);
  }

  /** @param {string[]} moves */
  #reach(moves) {
    this.#now = completed(ask({ task: "position", puzzle: this.#start, moves, list_moves: true }));
    this.#moves = this.#now.played;
  }

  get kind() {
    return this.#now.kind;
  }

  get cells() {
    const { cells, rows, columns } = this.#now;
    return Array.from({ length: rows }, (_, row) => cells.slice(row * columns, (row + 1) * columns));
  }

  get solved() {
    return this.#now.solved;
  }

  get moves() {
    return [...this.#moves];
  }

  legalMoves() {
    return [...this.#now.legal_moves];
  }

  /** @type {Api.Position["play"]} */
  play(moves) {
    const more = typeof moves === "string" ? (moves.match(/\S+/g) ?? []) : moves;
    this.#reach([...this.#moves, ...more]);
    return more.length > 0 ? this.#now.events : [];
  }

  undo() {
    const last = this.#moves.at(-1);
    this.#reach(this.#moves.slice(0, -1));
    return last;
  }

  copy() {
    return new Position(this.#start, this.#moves);
  }

  /** @type {Api.Position["solve"]} */
  solve(options) {
    return solve(this.#start, { ...options, after: this.#moves });
  }

  /** @type {Api.Position["hints"]} */
  hints(options) {
    return hints(this.#start, { ...options, moves: this.#moves });
  }

  toJSON() {
    if (!this.#now.faithful) throw new Error("no board shows this position, so keep its start and its moves");
    return this.#now.puzzle;
  }
}
