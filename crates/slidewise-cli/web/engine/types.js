// The shapes of the engine's JSON.

/** @typedef {"tiles" | "blocks" | "gems"} Kind */
/** @typedef {"U" | "D" | "L" | "R"} Direction */
/** @typedef {{row: number, column: number}} Cell */

/**
 * @typedef {object} Settings
 * @property {string} [metric]
 * @property {string} [movement]
 * @property {string} [target]
 * @property {string} [exit]
 * @property {string[]} [fixed]
 * @property {Record<string, string>} [axes]
 * @property {string} [match]
 * @property {string} [rules]
 * @property {number} [max_moves]
 * @property {string} [method]
 * @property {number} [time_limit]
 * @property {unknown} [id]
 * @property {unknown} [meta]
 */

/** @typedef {string | string[][]} Drawing */
/** @typedef {Settings & {board: Drawing, goal?: Drawing, kind?: string, size?: string}} Puzzle */

/** @typedef {{corners: number[][], doubts: Cell[], puzzle: Puzzle & {board: string[][]}, notes?: string[]}} Scan */

/**
 * @typedef {{event: "slide", cells: Cell[], path: Direction[]}
 *   | {event: "swap", cells: Cell[]}
 *   | {event: "vanish", cells: Cell[]}
 *   | {event: "fall", drops: Cell[][]}} BoardEvent
 */

/** @typedef {{cell: number, direction: Direction, moves: string[], joined?: string[]}} Push */

/**
 * What it takes to draw a board.
 * @typedef {object} Scene
 * @property {Kind} kind
 * @property {number} rows
 * @property {number} columns
 * @property {string[]} cells
 * @property {string[]} [colours] the cells that the puzzle began with, if not these
 * @property {string} blank
 * @property {(string | null)[] | null} goal
 * @property {number[]} gates
 * @property {Record<string, string>} lanes
 * @property {boolean} wildcards whether the gems 2 to 9 are
 * @property {Settings} puzzle
 * @property {boolean} solved
 */

/**
 * @typedef {Scene & {puzzle: Puzzle, faithful: boolean, metric: string, description: string,
 *   events: BoardEvent[], pushes: Push[], sums?: number[], notes?: string[]}} Position
 */

/** @typedef {{rule: string, tile?: string, home?: Cell, text: string, moves: string[]}} Stage */

/**
 * @typedef {object} Answer
 * @property {"solved" | "solvable" | "unsolvable" | "gave-up"} status
 * @property {string} metric
 * @property {string[]} [moves]
 * @property {number} [length]
 * @property {string} [code]
 * @property {boolean} [optimal]
 * @property {number} [lower_bound]
 * @property {string} [reason]
 * @property {Stage[]} [stages]
 */

/**
 * @typedef {{progress: "searching", lower_bound: number, expanded: number, seconds: number}
 *   | {progress: "improved", moves: string[], lower_bound: number}
 *   | {progress: "working", task: string, done: number}
 *   | {progress: "note", text: string}} Progress
 */

/** @typedef {{move: string, effect: "gains" | "wastes" | "loses" | "lost" | "unknown", distance?: number}} Judged */
/** @typedef {{status: string, metric: string, distance?: number, excess?: number, moves: Judged[]}} Review */

/**
 * @typedef {{question: string, yes: Decision, no: Decision} | {rule: string, title: string, advice: string}} Decision
 */

/**
 * A state graph, laid out. The lists have an item for each node, and the start is node 0.
 * @typedef {object} StateMap
 * @property {boolean} whole
 * @property {number[]} fingerprints
 * @property {(number | null)[]} distances
 * @property {[number, number][]} places
 * @property {[parent: number, move: string][]} arrivals
 * @property {[number, number][]} edges
 * @property {number[]} solution
 */

export {};
