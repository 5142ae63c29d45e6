import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { KEYS } from "./support/app.js";
import { reversed } from "./support/puzzles.js";
import { testOn, testOnBoth } from "./support/session.js";

/** Any UNBLOCK file that takes 26 slides. */
const UNBLOCK = process.env.UNBLOCK_26 ?? new URL("unblock-26.json", import.meta.url);

testOnBoth("a dropped UNBLOCK file is solved in 26 and played through", async (app) => {
  await app.load(readFileSync(UNBLOCK, "utf8"), "unblock.json");
  await app.click("Solve");
  await app.sees("Solvable in 26 moves");
  await app.sees("Proved optimal");
  await app.click("Step forward");
  await app.reaches(1);
  await app.page.getByRole("slider").fill("3");
  await app.reaches(3);
  await app.page.getByLabel("Speed").selectOption("30");
  await app.click("Play");
  await app.reaches(26);
  await app.page.locator(".board.solved").waitFor();
  assert.equal((await app.rows())[2].at(-1), "0");
});

testOn("site", "the static site proves a 15-puzzle's optimum", async (app) => {
  await app.load({ board: "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3", goal: "blank-first" });
  await app.page.getByLabel("Time limit").selectOption("60");
  await app.click("Solve");
  await app.sees("Proved optimal");
  await app.sees("Solvable in 57 moves");
});

testOnBoth("a hard search shows an unproved solution at once, and is cancelled", async (app) => {
  await app.load(reversed(6));
  await app.page.getByLabel("Time limit").selectOption("60");
  await app.click("Solve");
  await app.sees("Not proved optimal");
  await app.page.getByRole("progressbar").waitFor();
  await app.click("Cancel");
  await app.page.getByRole("progressbar").waitFor({ state: "hidden" });
  await app.click("To the end");
  await app.page.locator(".board.solved").waitFor();
  await app.load("1 2/0 3");
  await app.click("Solve");
  await app.sees("Solvable in 1 move");
});

testOnBoth("a hint and a review speak of the game as it was played", async (app) => {
  await app.load("1 2 3/4 0 6/7 5 8");
  await app.press(KEYS.R);
  await app.reaches(1);
  await app.click("Hint");
  await app.sees("Tile 4 left. The goal is 3 moves away.");
  await app.click("Review");
  await app.sees("1 wasted move");
  assert.equal(await app.page.locator(".chart .wastes").count(), 1);

  await app.load({ kind: "gems", board: "..1./11#1" });
  await app.drag([1, 0], [1, 1]);
  await app.sees("do not allow that swap");
  await app.drag([1, 3], [1, 2]);
  await app.reaches(1);
  await app.click("Review");
  await app.sees("Move 1 lost the game");
  assert.equal(await app.page.locator(".chart .loses").count(), 1);
});

testOnBoth("the lesson narrates each stage beside its leaf of the tree", async (app) => {
  await app.load("2 4 3/1 5 6/7 8 0");
  await app.click("Lesson");
  await app.sees("Stage 1 of");
  const stages = Number((await app.page.locator(".story small").textContent()).split(" ").at(-1));
  for (let stage = 1; stage <= stages; stage += 1) {
    await app.sees(`Stage ${stage} of`);
    const [rule, leaf] = [app.page.locator(".story h3"), app.page.locator(".tree [aria-current=true]")];
    assert.equal(await leaf.textContent(), await rule.textContent());
    await app.click("Play this stage");
  }
  await app.shows("1 2 3/4 5 6/7 8 empty");
});

testOn("file", "the end of a solution of many thousand moves is reached", async (app) => {
  await app.load(reversed(20));
  await app.click("Lesson");
  await app.sees("Stage 1 of");
  await app.click("To the end");
  await app.page.locator(".board.solved").waitFor();
  assert(Number.parseInt(await app.page.locator(".count").textContent(), 10) > 10_000);
});
