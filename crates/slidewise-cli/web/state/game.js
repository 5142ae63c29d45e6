// A game as a value, and what each action makes of it. None drops moves that the user may want back: they
// stay among the game's lines.

/** @import {BoardEvent, Puzzle, Stage} from "../engine/types.js" */

/** @typedef {"own" | "solution" | "lesson"} Role */
/** What the board shows. A review shows the player's own moves, at a place of its own. @typedef {Role | "review"} Mode */

/**
 * Moves from the puzzle's start.
 * @typedef {object} Line
 * @property {Role} role
 * @property {string[]} moves
 * @property {number} place how many of them have been made
 * @property {number} from how many were made before a solution or a lesson was asked for
 * @property {number} bound no solution that begins with those has fewer moves in all
 * @property {number} shown how many Follow has shown, which must then stay
 * @property {number} [followed] where Follow has got to
 * @property {number} elapsed the player's milliseconds
 * @property {boolean} [wasHelped] before a restart
 * @property {"alone" | "helped"} [win]
 * @property {Role} [detour] the line that its last move left, and may yet rejoin as the piece goes on
 * @property {(Omit<Stage, "moves"> & {start: number, end: number})[]} [stages]
 */

/**
 * Where a puzzle came from.
 * @typedef {object} Origin
 * @property {string} title
 * @property {import("../play/orders.js").Wish} [wish] what would give another like it
 * @property {{pack: string, index: number}} [level]
 */

/**
 * @typedef {object} Game
 * @property {Puzzle} puzzle
 * @property {Origin} origin
 * @property {Line[]} lines the first of each role is in use, and the others are kept
 * @property {Mode} mode
 * @property {string} tool
 * @property {number} reviewed the review's place
 * @property {boolean} wasHelped since the last restart
 * @property {boolean} [isImpossible]
 * @property {boolean} [isRestarted] the next move begins another try, unless it is a redo
 * @property {{text: string, event?: BoardEvent}} [hint] for the position on show
 * @property {[least: number, most: number | null]} [optimum]
 * @property {boolean} [isPictured] whether tiles that the user brought show a picture
 * @property {string} [picture] for its tiles alone, as a `data:` address
 * @property {boolean} [isPictureAside] the user has chosen another
 */

/** So few moves, taken back and then played otherwise, are a slip and no game to keep. */
const SLIP = 3;

/** How many moves two lists begin alike with. @param {string[]} some @param {string[]} others */
export function agreement(some, others) {
  const first = some === others ? -1 : some.findIndex((move, index) => move !== others[index]);
  return first < 0 ? some.length : first;
}

/** @param {string[]} moves @param {string[]} beginning */
export const begins = (moves, beginning) => agreement(beginning, moves) === beginning.length;

/** @param {Role} role @param {string[]} moves @param {number} place @returns {Line} */
export const newLine = (role, moves, place) => ({
  role,
  moves,
  place,
  from: place,
  bound: 0,
  shown: 0,
  elapsed: 0,
});

/** @param {string[]} moves @param {number} from @param {number} bound @returns {Line} */
export const solutionOf = (moves, from, bound) => ({ ...newLine("solution", moves, from), bound });

/** @param {Puzzle} puzzle @param {Origin} origin @returns {Game} */
export function newGame(puzzle, origin) {
  const lines = [newLine("own", [], 0)];
  return { puzzle, origin, lines, mode: "own", tool: "solve", reviewed: 0, wasHelped: false };
}

/** @param {Game} game @param {Role} role */
export const lineOf = (game, role) => game.lines.find((line) => line.role === role);

/** @param {Game} game */
export const ownLine = (game) => /** @type {Line} */ (lineOf(game, "own"));

/** @param {Game} game */
export const lineOnShow = (game) =>
  game.mode === "review"
    ? { ...ownLine(game), place: game.reviewed }
    : /** @type {Line} */ (lineOf(game, game.mode));

/** @param {Line} line */
export const madeOf = ({ moves, place }) => moves.slice(0, place);

/** @param {Line} solution */
export const isOptimal = ({ moves, bound }) => bound >= moves.length;

/** Whether the board shows the end of a game that the player won. @param {Game} game */
export function isWon(game) {
  const { win, place, moves } = ownLine(game);
  return game.mode === "own" && win !== undefined && place === moves.length;
}

/** Whether anything has been played or solved. @param {Game} game */
export const isBegun = (game) => game.lines.some(({ moves }) => moves.length > 0);

/** Puts a line to use, perhaps in place of others. @param {Game} game @param {Line} line @param {Line[]} old @returns {Game} */
export const put = (game, line, ...old) => ({
  ...game,
  lines: [line, ...game.lines.filter((other) => !old.includes(other))],
});

/** @param {Game} game @param {Role} role @param {Partial<Line>} change */
export function amend(game, role, change) {
  const line = lineOf(game, role);
  return line ? put(game, { ...line, ...change }, line) : game;
}

/** @param {Game} game @param {number} wanted @returns {Game} */
export function goTo(game, wanted) {
  const place = Math.min(Math.max(wanted, 0), lineOnShow(game).moves.length);
  if (game.mode === "review") return { ...game, reviewed: place };
  const isRestarted = game.isRestarted && (game.mode !== "own" || place === 0);
  return { ...amend(game, game.mode, { place }), isRestarted };
}

/** @param {Game} game @param {number} count */
export const step = (game, count) => goTo(game, lineOnShow(game).place + count);

/** Goes back to the start, with the moves and their time kept for redo. @param {Game} game @returns {Game} */
export function restart(game) {
  const tool = game.tool === "explore" ? game.tool : "solve";
  const lines = game.lines.map((line) => ({ ...line, wasHelped: line.wasHelped || game.wasHelped }));
  return {
    ...amend({ ...game, lines }, "own", { place: 0 }),
    mode: "own",
    tool,
    isRestarted: true,
    wasHelped: false,
  };
}

/** Shows one of the game's lines, where it was left. @param {Game} game @param {Line} line @returns {Game} */
export function resume(game, { role, moves }) {
  const line = game.lines.find((other) => other.role === role && other.moves === moves);
  if (!line) return game;
  if (role !== "own" || line.place > 0) return { ...put(game, line, line), mode: role, isRestarted: false };
  return goTo({ ...put(game, line, line), mode: role }, Infinity);
}

/** Each tool has its mode, and every mode keeps its place. @param {Game} game @param {string} tool @returns {Game} */
export function turnTo({ hint: _, ...game }, tool) {
  if (tool === "review") return { ...game, tool, mode: "review", reviewed: ownLine(game).place };
  if (tool === "lesson" && lineOf(game, "lesson")) return { ...game, tool, mode: "lesson" };
  const followed = lineOf(game, "solution")?.followed;
  if (tool === "follow" && followed !== undefined) return goTo({ ...game, tool, mode: "solution" }, followed);
  return { ...game, tool, mode: game.mode === "solution" ? "solution" : "own" };
}

/**
 * The player's hand has brought the moves to `made`. Along a solution or a lesson, that is only a step in it.
 * @param {Game} game @param {string[]} made @param {boolean} isJoined the last of them replaces the last move
 * @returns {Game}
 */
export function play(game, made, isJoined) {
  const own = ownLine(game);
  if (game.mode === "solution" || game.mode === "lesson") return playAlong(game, made);
  const goesOnWithDetour = isJoined && own.place === own.moves.length;
  if (own.detour && goesOnWithDetour && lineOf(game, own.detour))
    return playAlong({ ...game, lines: game.lines.filter((line) => line !== own), mode: own.detour }, made);
  return playOwn(game, made, { isJoined, maySlip: game.mode === "own" });
}

/** A move that leaves the line on show, or finishes it, begins a try of the player's own.
 * @param {Game} game @param {string[]} made @returns {Game} */
function playAlong(game, made) {
  const { moves, role } = lineOnShow(game);
  if (made.length < moves.length && begins(moves, made)) return goTo(game, made.length);
  return { ...put(game, { ...nextTry(game, made), detour: role }), mode: "own", isRestarted: false };
}

/** Makes these the player's moves, as a jump and not by hand. @param {Game} game @param {string[]} made */
export const jumpTo = (game, made) => playOwn(game, made, {});

/** @param {Game} game @param {string[]} made @param {{isJoined?: boolean, maySlip?: boolean}} how @returns {Game} */
function playOwn(game, made, { isJoined, maySlip }) {
  const own = ownLine(game);
  const next = { ...game, mode: /** @type {Mode} */ ("own"), isRestarted: false };
  const isTakenBack = isJoined && made.length < own.place;
  if (begins(own.moves, made) && !isTakenBack && !game.isRestarted) return goTo(next, made.length);
  const isSlip = maySlip && !game.isRestarted && own.moves.length - agreement(own.moves, made) <= SLIP;
  /** @param {Line} line */
  const isSuperseded = (line) =>
    line.role === "own" && !line.win && ((line === own && isSlip) || begins(made, line.moves));
  return put(next, nextTry(game, made), ...game.lines.filter(isSuperseded));
}

/** @param {Game} game @param {string[]} made @returns {Line} */
const nextTry = (game, made) => ({
  ...newLine("own", made, made.length),
  ...(game.isRestarted ? {} : { elapsed: ownLine(game).elapsed, wasHelped: ownLine(game).wasHelped }),
});

/** Another game, with the same moves and no limit on them. @param {Game} game @returns {Game} */
export function withoutLimit({ puzzle: { max_moves: _, ...puzzle }, origin: { title }, ...game }) {
  const lines = game.lines.map((line) => ({ ...line, bound: 0 }));
  return {
    ...game,
    puzzle,
    origin: { title },
    lines,
    hint: undefined,
    optimum: undefined,
    isImpossible: false,
  };
}

/** The player's best win. One without help counts before any with. @param {Game[]} games of one puzzle */
export function bestWin(games) {
  const wins = games.flatMap(({ lines }) => lines.filter(({ win }) => win));
  const rank = (/** @type {Line} */ line) => Number(line.win === "helped");
  return wins.sort((one, other) => rank(one) - rank(other) || one.moves.length - other.moves.length).at(0);
}
