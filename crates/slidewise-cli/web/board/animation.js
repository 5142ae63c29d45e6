// Acts out a move's events.

/** @import {BoardEvent, Cell} from "../engine/types.js" */
/** @import {Grid} from "./grid.js" */
/** @import {Sprites} from "./sprites.js" */
import { pause } from "../engine/job.js";
import { indexOf, minus, STEPS } from "./grid.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {Sprites} sprites @param {Grid} grid @param {BoardEvent[]} events
 * @param {number} beat the milliseconds of one slide
 */
export async function animate(sprites, grid, events, beat) {
  const on = (/** @type {Cell[]} */ cells) => sprites.on(cells.map((cell) => indexOf(grid, cell)));
  /** @param {Cell[][]} trips from and to */
  const travel = (trips) => {
    const travellers = trips.map(([from]) => on([from]));
    for (const [index, [from, to]] of trips.entries()) sprites.shift(travellers[index], minus(to, from));
    return pause(beat * 1.3);
  };
  // With reduced motion the styles make each change instant, but a cascade still shows its stages.
  for (const event of events) {
    if (event.event === "slide") {
      const piece = on(event.cells);
      for (const [index, direction] of event.path.entries()) {
        const turns = index > 0 && direction !== event.path[index - 1];
        if (turns && !stillness.matches) await pause(beat);
        sprites.shift(piece, STEPS[direction]);
      }
    } else if (event.event === "swap") {
      await travel([event.cells, event.cells.toReversed()]);
    } else if (event.event === "fall") {
      await travel(event.drops);
    } else {
      const doomed = on(event.cells);
      for (const { element } of doomed) element.classList.add("vanishing");
      await pause(beat * 2);
      sprites.remove(doomed);
    }
  }
}
