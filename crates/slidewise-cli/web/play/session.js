// The open game, with the positions that the engine gives for it. Every change to a game goes through here.

/** @import {Engine} from "../engine/engine.js" */
/** @import {BoardEvent, Position, Push} from "../engine/types.js" */
/** @import {Game, Line} from "../state/game.js" */
/** @import {Document, Store} from "../state/store.js" */
import { Replayer } from "../engine/replayer.js";
import { agreement, amend, goTo, lineOnShow, madeOf, ownLine, play, step } from "../state/game.js";
import { Clock } from "./clock.js";

/** @typedef {(game: Game) => Game} Action */
/** What the board showed. @typedef {{line: Line, position: Position}} Before */

/** Events: `load` for another game, `push` as the player's hand moves, and `change` after anything. */
export class Session extends EventTarget {
  /** Shows a position. @type {(position: Position, events: BoardEvent[], before?: Before) => Promise<void>} */
  present = async () => {};
  #store;
  #document;
  #clock = new Clock();
  #isWatched = false;
  #turn = Promise.resolve();
  #wanted = 0;

  /** @param {Engine} engine @param {Store} store @param {Document<Game>} document
   * @param {Awaited<ReturnType<typeof stage>>} staged */
  constructor(engine, store, document, { start, position, replayer }) {
    super();
    this.engine = engine;
    this.#store = store;
    this.#document = document;
    this.start = start;
    this.position = position;
    this.replayer = replayer;
    document.value = this.#judged(document.value);
  }

  get game() {
    return this.#document.value;
  }

  get document() {
    return this.#document;
  }

  get puzzle() {
    return this.start.puzzle;
  }

  get line() {
    return lineOnShow(this.game);
  }

  /** The moves of the line on show that are still to come. */
  get ahead() {
    return this.line.moves.length - this.line.place;
  }

  get elapsed() {
    return this.#clock.read(this.game);
  }

  /** Whether moves have reached the goal, within any limit on them. */
  get isFinished() {
    const { place } = this.line;
    return this.position.solved && place > 0 && place <= (this.puzzle.max_moves ?? Infinity);
  }

  get isOutOfMoves() {
    return !this.isFinished && this.line.place > 0 && this.line.place >= (this.puzzle.max_moves ?? Infinity);
  }

  /** @param {"load" | "push" | "change"} name @param {() => void} listener */
  on(name, listener) {
    this.addEventListener(name, listener);
  }

  /** The clock runs only while the game is watched. @param {boolean} isWatched */
  watch(isWatched) {
    this.#isWatched = isWatched;
    this.#bankTime();
    if (isWatched) this.#clock.resume(this.game);
  }

  #bankTime() {
    if (this.#clock.isRunning) this.#store.annotate(this.#document, this.#clock.bank(this.game));
  }

  /** Opens a saved game, or a new one. If the engine refuses it, nothing changes. @param {Document<Game> | Game} wanted */
  open(wanted) {
    return this.#inTurn(async () => {
      const staged = await stage(this.engine, "value" in wanted ? wanted.value : wanted);
      this.#bankTime();
      this.#document = "value" in wanted ? wanted : this.#store.add("game", wanted);
      this.#store.open(this.#document);
      Object.assign(this, staged);
      this.#commit((game) => game);
      await this.announce();
    });
  }

  /** Tells every listener of the game as it stands. */
  async announce() {
    this.dispatchEvent(new Event("load"));
    await this.#show([]);
  }

  /** Waits its turn. The board and the stored game change together, once the engine has given the position.
   * @param {Action} action */
  change(action) {
    return this.#inTurn(() => this.#apply(action));
  }

  /** For a change that leaves the position as it is. @param {Action} action */
  note(action) {
    this.#commit(action);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} count */
  step(count) {
    return this.change((game) => step(game, count));
  }

  /** Of several calls that wait their turn, only the last counts. @param {number} place */
  goTo(place) {
    this.#wanted = place;
    return this.#inTurn(() => {
      const wanted = this.#wanted;
      return this.#apply((game) => goTo(game, wanted));
    });
  }

  /**
   * Makes the push that `choose` picks, and says whether there was one. None goes past the goal or a limit on moves.
   * @param {(position: Position) => Push | undefined} choose
   * @param {boolean} [isHeld] the piece has not left the hand since the last move, which it may so take back
   */
  push(choose, isHeld = false) {
    return this.#inTurn(async () => {
      const push = this.isFinished ? undefined : choose(this.position);
      if (!push) return false;
      const joined = push.joined?.length || isHeld ? push.joined : undefined;
      const made = madeOf(this.line)
        .slice(0, joined && -1)
        .concat(joined ?? push.moves);
      if (made.length > (this.puzzle.max_moves ?? Infinity)) return false;
      await this.#apply((game) => play(game, made, joined !== undefined), "push");
      return true;
    });
  }

  /** @param {Action} action @param {string} [event] */
  async #apply(action, event) {
    const before = { line: this.line, position: this.position };
    const { moves, place } = lineOnShow(action(this.game));
    const isAlong = agreement(before.line.moves, moves) >= before.line.place;
    if (isAlong && place === before.line.place) return this.note(action);
    const position = await this.replayer.positionAt(moves, place);
    // The action is applied afresh, since the game may have been noted on meanwhile.
    this.#commit((game) => {
      const next = { ...action(game), hint: undefined };
      this.position = { ...position, colours: this.start.cells };
      return next;
    });
    if (event) this.dispatchEvent(new Event(event));
    await this.#show(isAlong && place === before.line.place + 1 ? position.events : [], before);
  }

  /** @param {BoardEvent[]} events @param {Before} [before] */
  async #show(events, before) {
    const shown = this.present(this.position, events, before);
    this.dispatchEvent(new Event("change"));
    await shown;
  }

  /** @param {Action} action */
  #commit(action) {
    this.#document.value = this.#clock.bank(this.game);
    try {
      this.#document.value = action(this.game);
      this.#store.update(this.#document, this.#judged(this.game));
    } finally {
      if (this.#isWatched) this.#clock.resume(this.game);
    }
  }

  /** Notes what follows from the board on show: help, or a win. @param {Game} open @returns {Game} */
  #judged(open) {
    const showsTheWay = open.mode === "solution" || open.mode === "lesson" || open.tool === "explore";
    const game = showsTheWay ? { ...open, wasHelped: true } : open;
    const { place, moves, win, wasHelped } = ownLine(game);
    if (game.mode !== "own" || win || place < moves.length || !this.isFinished) return game;
    return amend(game, "own", { win: game.wasHelped || wasHelped ? "helped" : "alone", detour: undefined });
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

/** Asks the engine for a game's start and its position on show. @param {Engine} engine @param {Game} game */
export async function stage(engine, game) {
  const start = await engine.position(game.puzzle);
  const [replayer, { moves, place }] = [new Replayer(engine, start.puzzle), lineOnShow(game)];
  const position = place === 0 ? start : await replayer.positionAt(moves, place);
  return { start, replayer, position: /** @type {Position} */ ({ ...position, colours: start.cells }) };
}
