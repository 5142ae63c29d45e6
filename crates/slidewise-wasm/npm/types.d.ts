export type Kind = "tiles" | "blocks" | "gems";
export type Metric = "step" | "slide" | "piece" | "swap";
export type Notation = "standard" | "blank" | "numbers" | "signed" | "keys";
export type Direction = "U" | "D" | "L" | "R";
/** Counted from 0, at the top left. */
export type Cell = { row: number; column: number };
/** `null` is the blank, or an empty cell. */
export type Label = string | number | null;
/** Text such as `"8 6 7/2 5 4/3 0 1"`, or the cells, flat or in rows. */
export type Board = string | readonly Label[] | readonly (readonly Label[])[];
/** The contents of a file: text in any format, or a screenshot. */
export type Bytes = Uint8Array | ArrayBuffer | Blob;
export type Moves = string | readonly (string | number)[] | readonly Board[] | Answer;
/** A number, or a range such as `"20..25"` with both ends included. */
export type Interval = number | `${number}..${number}`;

export interface Settings {
  kind?: Kind;
  /** Such as `"3x4"`: rows, then columns. */
  size?: string;
  /** A board, or for tiles a name such as `"snail"` or `"first-row"`. */
  goal?: Board;
  metric?: Metric;
  movement?: "lanes" | "free";
  target?: string;
  exit?: "left" | "right" | "top" | "bottom";
  fixed?: string[];
  axes?: Record<string, "h" | "v">;
  match?: "label" | "shape";
  rules?: "gem-squares" | "panel" | "quest";
  max_moves?: number;
  method?: "auto" | "optimal" | "fast" | "human";
  /** In seconds. */
  time_limit?: number;
  /** Any value; the reply echoes it. */
  id?: unknown;
  /** Any value; the reply echoes it. */
  meta?: unknown;
}

export interface Puzzle extends Settings {
  board: Board;
}

export type PuzzleLike = Board | Puzzle | Bytes | Position;

export type Progress =
  | {
      progress: "searching";
      lower_bound: number;
      expanded: number;
      seconds: number;
      remaining: number | null;
    }
  | { progress: "improved"; moves: string[]; lower_bound: number }
  | { progress: "working"; task: string; done: number }
  | { progress: "note"; text: string };

export interface Control {
  /** Ends the search. The promise is then rejected with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (news: Progress) => void;
}

/** The settings win over the puzzle's own. */
export interface Options extends Omit<Settings, "goal">, Control {
  goal?: Board | Bytes;
  notation?: Notation;
  /** The input's format, where it is not recognised. */
  from?: string;
  /** Of several puzzles, the one with this id, or else this number from 1. */
  pick?: string | number;
  /** Of a picture, the part that has the board. */
  crop?: [x: number, y: number, width: number, height: number];
}

/** At a limit the status is `gave-up`, and the reply has as much as is known. */
export interface Reply<Status extends string = "done"> {
  status: Status | "gave-up";
  kind?: Kind;
  metric?: Metric;
  notation?: Notation;
  /** When unsolvable, rejected or given up: why, for programs. */
  code?: string;
  reason?: string;
  /** What was assumed or skipped. */
  notes?: string[];
  id?: unknown;
  meta?: unknown;
}

export interface Answer extends Reply<"solved" | "unsolvable"> {
  length?: number;
  /** Whether it is proved that no solution is shorter. */
  optimal?: boolean;
  lower_bound?: number;
  moves?: string[];
  /** With the `human` method: the solution as a lesson. */
  stages?: { rule: string; tile?: string; home?: Cell; text: string; moves: string[] }[];
  solution_count?: number | bigint;
  solutions?: string[][];
  stats?: { expanded: number; seconds: number };
}

export interface Rating {
  move: string;
  effect: "gains" | "wastes" | "loses" | "lost" | "unknown";
  /** The fewest moves that are left after it. */
  distance?: number;
}

export interface Hints extends Reply<"solvable" | "unsolvable"> {
  distance?: number;
  /** The best first. */
  hints?: Rating[];
}

export type BoardEvent =
  | { event: "slide"; cells: Cell[]; path: Direction[] }
  | { event: "swap" | "vanish"; cells: Cell[] }
  | { event: "fall"; drops: [from: Cell, to: Cell][] };

export interface Verification extends Reply<"solved" | "rejected"> {
  length?: number;
  /** The first illegal move, from 1. */
  move?: number;
  steps?: number;
  slides?: number;
}

export interface Review extends Reply<"solvable" | "unsolvable"> {
  distance?: number;
  solved?: boolean;
  excess?: number;
  moves?: Rating[];
  splits?: { stage: string; steps: number; slides: number; fewest_steps?: number; fewest_slides?: number }[];
}

export interface Grade extends Reply<"solved" | "unsolvable" | "rejected" | "done"> {
  correct?: boolean;
  optimum?: number;
  length?: number;
  excess?: number;
  remaining?: number;
  answer?: string;
}

export type Algorithm = "bfs" | "dfs" | "iddfs" | "greedy" | "astar" | "idastar" | "bidirectional";
export type Heuristic = "none" | "hamming" | "manhattan" | "linear-conflict" | "blockers";

export interface Run {
  algorithm: Algorithm;
  heuristic?: Heuristic;
  status: "solved" | "unsolvable" | "gave-up";
  code?: string;
  estimate?: number;
  length?: number;
  expanded: number;
  generated?: number;
  most_held?: number;
  seconds: number;
}

export interface Analysis extends Reply<"solvable" | "unsolvable" | "done"> {
  states?: number;
  /** The states at each distance from the goal. */
  histogram?: number[];
  hardest?: { board: string; distance: number; puzzle?: Puzzle };
  distance?: number;
  shortest_solutions?: number | bigint;
  dead_ends?: number;
  idle_pieces?: string[];
  hints?: Rating[];
  states_seen?: number;
  from_start?: number[];
}

export interface Graph extends Reply {
  nodes?: { id: number; board: string; depth: number; distance?: number; goal?: boolean }[];
  edges?: { from: number; to: number; move: string }[];
}

export interface Reading extends Reply {
  size?: string;
  format?: string;
  description?: string;
  cells?: string[];
  /** With every setting spelt out. */
  puzzle?: Puzzle;
}

export interface Order
  extends Control,
    Pick<Settings, "size" | "metric" | "movement" | "rules" | "time_limit"> {
  count?: number;
  /** The same seed gives the same puzzles. Without one, a new one is drawn. */
  seed?: number | bigint;
  length?: Interval;
  spread?: boolean;
  unique?: boolean;
  distinct?: boolean;
  exclude?: readonly PuzzleLike[];
  goal?: string;
  blank_home?: boolean;
  like?: PuzzleLike;
  hardest?: boolean;
  all?: boolean;
  shard?: `${number}/${number}`;
  pieces?: Interval;
  walls?: Interval;
  stones?: Interval;
  colours?: number;
}

export interface Level extends Puzzle {
  meta: {
    length: number;
    solution: string[];
    shortest_solutions?: number | bigint;
    first_moves: number;
    states?: number;
    dead_ends?: number;
    /** A PNG, as a `data:` URL. */
    thumbnail: string;
    [key: string]: unknown;
  };
}

/** Solves a puzzle: optimally if that is proved in ten seconds, or else as `method` and `time_limit` say. */
export function solve(
  puzzle: PuzzleLike,
  options?: Options & { after?: Moves; all?: boolean; max_solutions?: number },
): Promise<Answer>;
/** Decides whether there is a solution. */
export function check(puzzle: PuzzleLike, options?: Options): Promise<Reply<"solvable" | "unsolvable">>;
/** Replays moves strictly. An illegal one is a verdict, not an error. */
export function verify(puzzle: PuzzleLike, moves: Moves, options?: Options): Promise<Verification>;
/** What each move does, and the cells after each of its events. */
export function replay(
  puzzle: PuzzleLike,
  moves: Moves,
  options?: Options,
): Promise<
  Reply & {
    start?: Reading;
    steps?: { move: string; solved: boolean; frames: { event: BoardEvent; cells: string[] }[] }[];
  }
>;
/** Rates each legal move, after `moves` if they are given. */
export function hints(puzzle: PuzzleLike, options?: Options & { moves?: Moves }): Promise<Hints>;
/** Rates each move of a game. `splits` names stages of a solve of tiles; `[]` is row by row. */
export function review(
  puzzle: PuzzleLike,
  moves: Moves,
  options?: Options & { splits?: string[] },
): Promise<Review>;
/** Finds the final answer in any text, and judges it. */
export function grade(puzzle: PuzzleLike, response: string, options?: Options): Promise<Grade>;
/** Runs the textbook's searches, and counts their nodes. */
export function compare(
  puzzle: PuzzleLike,
  options?: Options & { algorithms?: Algorithm[]; heuristics?: Heuristic[] },
): Promise<Reply<"solved" | "unsolvable"> & { runs?: Run[] }>;
/** Counts every position that can be reached. */
export function analyze(puzzle: PuzzleLike, options?: Options): Promise<Analysis>;
/** Lists the positions, or those within `depth` moves. */
export function graph(puzzle: PuzzleLike, options?: Options & { depth?: number }): Promise<Graph>;
/** Says what the puzzle was taken to be. */
export function read(puzzle: PuzzleLike, options?: Options): Promise<Reading>;
/** Every puzzle of a file, or with `to` their texts. */
export function convert(
  source: PuzzleLike,
  options?: Options & { to?: "json" | "text" | "unblock"; skip_invalid?: boolean },
): Promise<Reply & { puzzles?: Puzzle[]; texts?: string[] }>;
/** Makes solvable puzzles. If time runs out, the reply has those that were made. */
export function generate(
  kind: Kind,
  order?: Order,
): Promise<Reply & { puzzles: Puzzle[]; seed: number | bigint }>;
/** Gives each level an id, a solution, figures of difficulty and a thumbnail. */
export function pack(
  levels: string | Bytes | readonly PuzzleLike[],
  options?: Options,
): Promise<Reply<"done" | "unsolvable"> & { levels?: Level[] }>;
/** Draws a puzzle as SVG. With `paper` or `per_page`, it lays out a file or a list of puzzles as a PDF. */
export function render(
  puzzle: PuzzleLike | readonly PuzzleLike[],
  options?: Options & {
    moves?: Moves;
    figure?: "board" | "sheet";
    paper?: "a4" | "letter";
    per_page?: number;
  },
): Promise<Reply<"done" | "unsolvable"> & { svg?: string; pdf?: Uint8Array }>;

/** A puzzle of any kind, with the moves that have been played on it. */
export class Position {
  private constructor();
  static from(puzzle: PuzzleLike, options?: Options): Promise<Position>;
  readonly kind: Kind;
  /** The labels, row by row. */
  readonly cells: string[][];
  readonly solved: boolean;
  /** Those that have been played. */
  readonly moves: string[];
  legalMoves(): string[];
  /** Plays a move, or several, and returns what the last one did. If one is illegal, it throws and plays none. */
  play(moves: string | readonly string[]): BoardEvent[];
  /** Takes the last move back, and returns it. */
  undo(): string | undefined;
  copy(): Position;
  /** A solution from here. */
  solve(options?: Options): Promise<Answer>;
  hints(options?: Options): Promise<Hints>;
  /** The puzzle that begins here. It throws if no board shows that, as when a block hides a gate. */
  toJSON(): Puzzle;
}

export interface Refusal {
  error: string;
  /** What sort of thing is wrong. */
  fault: string;
  /** The input that is at fault. */
  input: string;
  line?: number;
  column?: number;
  cell?: Cell;
  /** What may settle it, such as `"kind"` or `"size"`. */
  remedy?: string;
}

/** The input cannot be used. */
export class PuzzleError extends Error {
  readonly refusal: Refusal;
}
