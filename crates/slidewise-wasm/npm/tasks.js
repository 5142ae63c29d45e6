// A function for each task. `types.d.ts` describes them.

/** @import * as Api from "./types.js" */
import { fromBase64, opened, search } from "./engine.js";

/** @param {string} task @param {unknown} puzzle @param {Record<string, any>} options
 * @param {string[]} [own] the options that are the task's arguments. The others are settings of the puzzle */
async function run(task, puzzle, { signal, onProgress, ...options } = {}, own = []) {
  const entries = Object.entries(options).filter(([, value]) => value !== undefined);
  const isArgument = (/** @type {[string, unknown]} */ [key]) => key === "notation" || own.includes(key);
  const settings = Object.fromEntries(entries.filter((entry) => !isArgument(entry)));
  settings.goal = await opened(settings.goal);
  const request = { ...Object.fromEntries(entries.filter(isArgument)), task, settings };
  return search({ ...request, puzzle: await opened(puzzle) }, { signal, onProgress });
}

/** @type {typeof Api.solve} */
export const solve = (puzzle, options) => run("solve", puzzle, options, ["after", "all", "max_solutions"]);
/** @type {typeof Api.check} */
export const check = (puzzle, options) => run("check", puzzle, options);
/** @type {typeof Api.verify} */
export const verify = (puzzle, moves, options) => run("verify", puzzle, { ...options, moves }, ["moves"]);
/** @type {typeof Api.replay} */
export const replay = (puzzle, moves, options) => run("replay", puzzle, { ...options, moves }, ["moves"]);
/** @type {typeof Api.hints} */
export const hints = (puzzle, options) => run("hints", puzzle, options, ["moves"]);
/** @type {typeof Api.review} */
export const review = (puzzle, moves, options) =>
  run("review", puzzle, { ...options, moves }, ["moves", "splits"]);
/** @type {typeof Api.grade} */
export const grade = (puzzle, response, options) =>
  run("grade", puzzle, { ...options, response }, ["response"]);
/** @type {typeof Api.compare} */
export const compare = (puzzle, options) => run("compare", puzzle, options, ["algorithms", "heuristics"]);
/** @type {typeof Api.analyze} */
export const analyze = (puzzle, options) => run("analyze", puzzle, options);
/** @type {typeof Api.graph} */
export const graph = (puzzle, options) => run("graph", puzzle, options, ["depth"]);
/** @type {typeof Api.read} */
export const read = (puzzle, options) => run("read", puzzle, options);
/** @type {typeof Api.convert} */
export const convert = (source, options) => run("convert", source, options, ["to", "skip_invalid"]);

/** In a request, a list of strings is the rows of one board. @param {unknown} levels @param {Record<string, any>} options */
async function asOneInput(levels, { paper, per_page, notation, ...reading }) {
  if (!Array.isArray(levels) || levels.every((level) => level?.board !== undefined)) return levels;
  const parts = await Promise.all(levels.map((level) => convert(level, reading)));
  const unread = parts.find((part) => part.status !== "done");
  if (unread) throw new Error(unread.reason);
  return parts.flatMap((part) => part.puzzles);
}

/** @type {typeof Api.pack} */
export const pack = async (levels, options = {}) => run("pack", await asOneInput(levels, options), options);

/** @type {typeof Api.render} */
export async function render(puzzle, options = {}) {
  const input = options.paper || options.per_page ? await asOneInput(puzzle, options) : puzzle;
  const drawing = await run("render", input, options, ["moves", "figure", "paper", "per_page"]);
  return drawing.pdf ? { ...drawing, pdf: fromBase64(drawing.pdf) } : drawing;
}

/** @type {typeof Api.generate} */
export async function generate(kind, { signal, onProgress, like, exclude = [], ...order } = {}) {
  const seed = order.seed ?? crypto.getRandomValues(new Uint32Array(1))[0];
  const quoted = { like: await opened(like), exclude: await Promise.all(exclude.map(opened)) };
  const request = { task: "generate", order: { ...order, ...quoted, kind, seed } };
  return { ...(await search(request, { signal, onProgress })), seed };
}
