// The game in hand, of any kind: its moves, undo and redo, and a solution laid beside them.

/** @import {Engine} from "../engine/engine.js" */
/** @import {BoardEvent, Position, Push, Puzzle} from "../engine/types.js" */
import { recall, remember } from "../ui/storage.js";
import { Clock } from "./clock.js";
import { agreement, Line } from "./line.js";

/**
 * Where a puzzle came from.
 * @typedef {object} Origin
 * @property {string} title
 * @property {import("./orders.js").Wish} [wish] what would give another like it
 */

/** A solution longer than this is found again rather than stored. */
const MOST_STORED_MOVES = 100_000;

/** Events: `load` for another puzzle, `branch` when the player leaves the line, and `change` after anything. */
export class Game extends EventTarget {
  clock = new Clock();
  /** @type {Origin} */
  origin = { title: "" };
  /** @type {string[]} The player's own moves, those undone among them. */
  played = [];
  /** @type {Line | undefined} Moves from the start that end in a solution. */
  plan;
  /** How many moves of the line have been made. */
  cursor = 0;
  wasHelped = false;
  /** @type {(position: Position, events: BoardEvent[]) => Promise<void>} */
  present = async () => {};
  #turn = Promise.resolve();
  #wanted = 0;

  /** @param {Engine} engine @param {Position} start */
  constructor(engine, start) {
    super();
    this.engine = engine;
    this.start = start;
    this.position = start;
    /** The moves on show: the player's or the plan. */
    this.line = this.#lineOf([]);
  }

  /** The stored game, if there is one and the engine accepts it. @param {Engine} engine */
  static async restore(engine) {
    try {
      const { puzzle, origin, played, plan, cursor, elapsed, wasHelped } = recall("game");
      const game = new Game(engine, await engine.position(puzzle));
      game.plan = plan && game.#lineOf(plan);
      game.line = game.plan ?? game.#lineOf(played);
      game.cursor = Math.min(cursor, game.line.moves.length);
      game.position = await game.line.positionAt(game.cursor);
      game.clock.reset(elapsed);
      return Object.assign(game, { origin: { ...origin, title: String(origin.title) }, played, wasHelped });
    } catch {
      return undefined;
    }
  }

  get puzzle() {
    return this.start.puzzle;
  }

  /** The moves of the line that are still to come. */
  get ahead() {
    return this.line.moves.length - this.cursor;
  }

  /** @param {"load" | "branch" | "change"} name @param {() => void} listener */
  on(name, listener) {
    this.addEventListener(name, listener);
  }

  /** @param {Position} start @param {Origin} origin */
  load(start, origin) {
    return this.#inTurn(() => {
      Object.assign(this, { start, origin, position: start, cursor: 0 });
      this.#forget();
      this.dispatchEvent(new Event("load"));
      return this.#arrive(this.line, 0, start);
    });
  }

  /** Goes back to the start, with the moves kept for redo. */
  restart() {
    return this.#inTurn(async () => {
      this.dispatchEvent(new Event("branch"));
      this.clock.reset();
      this.plan = undefined;
      await this.#go(this.#lineOf(this.played), 0);
    });
  }

  /** Goes forwards or backwards along the line. @param {number} count */
  step(count) {
    return this.#inTurn(() => this.#go(this.line, this.cursor + count));
  }

  /** Of several calls that wait their turn, only the last counts. @param {number} cursor */
  goTo(cursor) {
    this.#wanted = cursor;
    return this.#inTurn(() => this.#go(this.line, this.#wanted));
  }

  /**
   * Makes the push that `choose` picks, and says whether there was one.
   * @param {(position: Position) => Push | undefined} choose
   * @param {boolean} [isHeld] the piece has not left the hand since the last move, which it may so take back
   */
  push(choose, isHeld = false) {
    return this.#inTurn(async () => {
      const push = choose(this.position);
      if (!push) return false;
      const joined = push.joined?.length || isHeld ? push.joined : undefined;
      const made = [...this.line.moves.slice(0, this.cursor - (joined ? 1 : 0)), ...(joined ?? push.moves)];
      const begins = (/** @type {string[]} */ moves) => agreement(made, moves) === made.length;
      if (!begins(this.played) || joined?.length === 0) this.played = made;
      const line = this.plan && begins(this.plan.moves) ? this.plan : this.#lineOf(this.played);
      if (line !== this.plan) this.dispatchEvent(new Event("branch"));
      this.clock.run();
      await this.#go(line, made.length);
      return true;
    });
  }

  /**
   * Lays a solution after the first moves of the line, and goes to where it begins.
   * @param {string[]} before @param {string[]} solution @param {AbortSignal} signal
   */
  suggest(before, solution, signal) {
    return this.#inTurn(async () => {
      signal.throwIfAborted();
      this.plan = this.#lineOf(before.concat(solution));
      this.wasHelped = true;
      await this.#go(this.plan, before.length);
    });
  }

  /** Puts the solution away, and goes to the end of the player's own moves. */
  resume() {
    return this.#inTurn(async () => {
      this.dispatchEvent(new Event("branch"));
      this.plan = undefined;
      await this.#go(this.#lineOf(this.played), this.played.length);
    });
  }

  #forget() {
    Object.assign(this, { played: [], plan: undefined, wasHelped: false, line: this.#lineOf([]) });
    this.clock.reset();
  }

  /** @param {string[]} moves */
  #lineOf(moves) {
    return new Line(this.engine, this.puzzle, moves);
  }

  /** @param {Line} line @param {number} wanted */
  async #go(line, wanted) {
    const cursor = Math.min(Math.max(wanted, 0), line.moves.length);
    if (line === this.line && cursor === this.cursor) return;
    await this.#arrive(line, cursor, await line.positionAt(cursor));
  }

  /** @param {Line} line @param {number} cursor @param {Position} position */
  async #arrive(line, cursor, position) {
    const isNext =
      cursor === this.cursor + 1 &&
      (line === this.line || agreement(line.moves, this.line.moves) >= this.cursor);
    Object.assign(this, { line, cursor, position });
    if (position.solved) this.clock.stop();
    remember("game", () => this.#stored());
    const shown = this.present(position, isNext ? position.events : []);
    this.dispatchEvent(new Event("change"));
    await shown;
  }

  #stored() {
    const { puzzle, origin, played, cursor, wasHelped, line } = this;
    const isPlanned = line === this.plan;
    const plan = isPlanned && line.moves.length <= MOST_STORED_MOVES ? line.moves : undefined;
    return { puzzle, origin, played, plan, cursor, wasHelped, elapsed: this.clock.elapsed };
  }

  /** Actions wait for each other, so that each sees the position that the one before left.
   * @template T @param {() => Promise<T>} action */
  #inTurn(action) {
    const result = this.#turn.then(action);
    const ignore = () => {};
    this.#turn = result.then(ignore, ignore);
    return result;
  }
}
