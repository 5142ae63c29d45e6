export { PuzzleError } from "./engine.js";
export { Position } from "./position.js";
export * from "./tasks.js";
