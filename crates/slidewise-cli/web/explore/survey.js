/** @import {StateMap} from "../engine/types.js" */
/** @import {Session} from "../play/session.js" */
import { Refusal } from "../engine/engine.js";
import { isOptimal, lineOf, ownLine } from "../state/game.js";
import { counted, movesIn } from "../ui/words.js";
import { Drawing } from "./drawing.js";

const SECONDS = 3;
/** Of a longer line, no more is drawn. */
export const MOST_MOVES = 1000;

/** A game's state map, with what it takes to find one's way in it. */
export class Survey {
  #nodes;

  /** @param {StateMap} map @param {string} metric @param {boolean} isShortest whether its solution is proved so */
  constructor(map, metric, isShortest) {
    this.map = map;
    this.metric = metric;
    this.isShortest = isShortest;
    this.drawing = new Drawing(map);
    this.#nodes = new Map(map.fingerprints.map((fingerprint, node) => [fingerprint, node]));
  }

  /** A large puzzle's map needs a solution, to have the goal in it.
   * @param {Session} session @param {AbortSignal} signal */
  static async of({ engine, game, puzzle, start }, signal) {
    const known = lineOf(game, "solution");
    const answer =
      known?.from === 0
        ? { moves: known.moves, optimal: isOptimal(known) }
        : await engine
            .solve({ ...puzzle, method: "auto", max_moves: undefined, time_limit: SECONDS }, [], signal)
            .catch(noGoal);
    const solution = answer?.moves && answer.moves.length <= MOST_MOVES ? answer.moves : undefined;
    const lines = [solution ?? [], ownLine(game).moves.slice(0, MOST_MOVES)];
    const map = await engine.explore({ ...puzzle, time_limit: undefined }, lines, signal);
    return new Survey(
      map,
      start.metric,
      map.whole || map.solution.length - 1 === (answer?.optimal && solution?.length),
    );
  }

  get caption() {
    const { whole, places, solution } = this.map;
    const states = whole
      ? `All ${counted(places.length, "position")}`
      : `${counted(places.length, "position")} near this game`;
    if (solution.length === 0)
      return `${states}, by moves from the start. ${whole ? "None" : "None of these"} is the goal.`;
    const way = `${this.isShortest ? "A shortest solution has" : "The solution drawn has"} ${movesIn(solution.length - 1, this.metric)}`;
    return `${states}, by moves to the goal${whole ? "" : " among them"}. ${way}.`;
  }

  /** @param {number} fingerprint */
  nodeOf(fingerprint) {
    return this.#nodes.get(fingerprint);
  }

  /** Moves from the start. @param {number} node */
  movesTo(node) {
    const moves = [];
    for (let at = node; at > 0; at = this.map.arrivals[at][0]) moves.push(this.map.arrivals[at][1]);
    return moves.reverse();
  }

  /** @param {number} node */
  describe(node) {
    const { whole, distances } = this.map;
    const distance = distances[node];
    if (distance === null) return whole ? "The goal is out of reach" : "No way to the goal is drawn";
    return distance === 0
      ? "At the goal"
      : `${whole ? "" : "At most "}${movesIn(distance, this.metric)} to go`;
  }
}

/** Blocks with no goal are refused a search, but still have a map. @param {unknown} error */
function noGoal(error) {
  if (!(error instanceof Refusal)) throw error;
  return undefined;
}
