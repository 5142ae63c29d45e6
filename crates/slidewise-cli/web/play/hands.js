// What a gesture on the board means in a game: which of the engine's pushes to make.

/** @import {Board} from "../board/board.js" */
/** @import {Hands, Hold} from "../board/input.js" */
/** @import {Cell, Direction, Position} from "../engine/types.js" */
/** @import {Session} from "./session.js" */
import { along, cellAt, clamp, directionsOf, minus, plus, STEPS } from "../board/grid.js";
import { carry } from "../board/sprites.js";
import { announce, notify, withdraw } from "../ui/notices.js";
import { WAYS } from "../ui/words.js";

const NOWHERE = { row: 0, column: 0 };
/** A tile or gem that is dragged this far, in cells, goes. */
const ENOUGH = 0.3;
const FINISHED = "The puzzle is solved. Undo or restart to play on.";

/** @param {number} cell @param {Direction} [direction] */
const pushOf = (cell, direction) => (/** @type {Position} */ position) =>
  position.pushes.find((push) => push.cell === cell && (!direction || push.direction === direction));

/** @implements {Hands} */
export class PlayerHands {
  #session;
  #board;
  #onTouch;

  /**
   * @param {Session} session @param {Board} board
   * @param {() => void} onTouch the player takes over
   */
  constructor(session, board, onTouch) {
    this.#session = session;
    this.#board = board;
    this.#onTouch = onTouch;
    session.on("push", () => withdraw("move"));
  }

  /** @param {number} at */
  grab(at) {
    this.#onTouch();
    if (this.#session.isFinished) return void announce(FINISHED);
    const { kind } = this.#session.position;
    return kind === "tiles" ? this.#tile(at) : kind === "blocks" ? this.#block(at) : this.#gem(at);
  }

  get steer() {
    return this.#session.position.kind === "tiles" ? this.#slide : undefined;
  }

  /** Slides the tile that can go that way. @param {Direction} direction */
  #slide = async (direction) => {
    this.#onTouch();
    const moved = await this.#session.push(({ pushes }) =>
      pushes.find((push) => push.direction === direction),
    );
    const obstacle = this.#session.isOutOfMoves ? "No moves are left." : `No tile can go ${WAYS[direction]}.`;
    if (!moved) announce(this.#session.isFinished ? FINISHED : obstacle);
  };

  /** A tile in line with the blank follows the pointer. A swipe anywhere else acts as an arrow key.
   * @param {number} at @returns {Hold} */
  #tile(at) {
    const push = pushOf(at)(this.#session.position);
    const line = this.#session.position.pushes.filter(({ direction }) => direction === push?.direction);
    const cells = line.slice(0, line.findIndex(({ cell }) => cell === at) + 1).map(({ cell }) => cell);
    const sprites = this.#board.sprites.on(cells);
    let offset = NOWHERE;
    return {
      step: () => false,
      drag: (to) => {
        offset = to;
        if (push)
          carry(sprites, plus(NOWHERE, STEPS[push.direction], clamp(along(to, push.direction), 0, 1)));
      },
      cancel: () => carry(sprites),
      drop: async (wasTap) => {
        const direction = push?.direction ?? directionsOf(offset)[0];
        const goes = along(offset, direction) > ENOUGH;
        if (wasTap || (push && goes)) await this.#session.push(pushOf(at)).finally(() => carry(sprites));
        else if (goes) await this.#slide(direction);
        else carry(sprites);
      },
    };
  }

  /** A block follows the pointer cell by cell, as far as it can. @param {number} at @returns {Hold | undefined} */
  #block(at) {
    const session = this.#session;
    const label = session.position.cells[at];
    const sprites = this.#board.sprites.on([at]);
    if (sprites.length === 0) return undefined;
    const towards = (/** @type {Direction} */ direction) => (/** @type {Position} */ position) =>
      pushOf(position.cells.indexOf(label), direction)(position);
    let [gone, wanted, hasMoved, isHeld] = [NOWHERE, NOWHERE, false, true];
    let following = Promise.resolve();

    const step = async (/** @type {Direction} */ direction) => {
      const moved = await session.push(towards(direction), hasMoved);
      if (moved) [gone, hasMoved] = [plus(gone, STEPS[direction]), true];
      return moved;
    };
    const follow = async () => {
      for (;;) {
        const rest = minus(wanted, gone);
        const open = directionsOf(rest).find((way) => along(rest, way) > 0 && towards(way)(session.position));
        const reach = open ? along(rest, open) : 0;
        if (open && reach > 0.5 && (await step(open))) continue;
        return carry(sprites, isHeld ? plus(NOWHERE, STEPS[open ?? "U"], reach) : undefined);
      }
    };
    const drag = (/** @type {Cell} */ offset) => {
      wanted = offset;
      following = following.then(follow);
    };
    /** @type {Hold} */
    const hold = {
      sticks: true,
      step: async (direction) => {
        const moved = await step(direction);
        if (!moved) announce(`Block ${label} cannot go ${WAYS[direction]}.`);
        hold.isSpent = moved && session.isFinished;
        return moved;
      },
      drag,
      tap: (other) => {
        const isFree = this.#board.sprites.on([other]).length === 0;
        if (isFree) drag(minus(cellAt(session.position, other), cellAt(session.position, at)));
        return isFree;
      },
      drop: async () => {
        isHeld = false;
        await following.finally(() => carry(sprites));
      },
    };
    return hold;
  }

  /** A gem is dragged onto its neighbour, or the two are tapped in turn. @param {number} at @returns {Hold} */
  #gem(at) {
    /** @param {Direction} direction */
    const swap = async (direction) => {
      if (hold.isSpent) return false;
      hold.isSpent = true;
      const moved = await this.#session.push(pushOf(at, direction));
      if (!moved && !this.#session.isOutOfMoves) notify("move", "The rules do not allow that swap.");
      return moved;
    };
    /** @param {Cell} offset */
    const drag = (offset) => {
      const [direction] = directionsOf(offset);
      return along(offset, direction) > ENOUGH && swap(direction);
    };
    /** @type {Hold} */
    const hold = {
      sticks: true,
      step: swap,
      drag,
      tap: (other) => {
        const offset = minus(cellAt(this.#session.position, other), cellAt(this.#session.position, at));
        const isNear = Math.abs(offset.row) + Math.abs(offset.column) <= 1;
        if (isNear) drag(offset);
        return isNear;
      },
      drop: () => this.#board.mark("chosen"),
    };
    this.#board.mark("chosen", at);
    return hold;
  }
}
