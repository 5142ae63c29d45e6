// What the screen says is so, and is said in the screen's own words.

import assert from "node:assert/strict";
import { KLOTSKI, NEARLY } from "./support/puzzles.js";
import { testOn, testOnBoth } from "./support/session.js";

const announced = (app, text) =>
  app.page.locator("#announcer", { hasText: text }).waitFor({ state: "attached" });

testOn("file", "a limit on moves is shown, kept to and removed", async (app) => {
  await app.load({ board: NEARLY, max_moves: 3 });
  await app.sees("Use at most 3 moves");
  await app.slide("R");
  await app.sees("The level is lost");
  await app.slide("LUL");
  await announced(app, "No moves are left");
  await app.sees("Out of moves");
  await app.turnTo("Review");
  await app.sees("Move 1 lost the game");
  await app.turnTo("Solve");
  await app.click("Edit");
  await app.type("Move limit", 1);
  await app.sees("Unsolvable in 1 move");
  await app.type("Move limit", "");
  await app.sees("Solvable in 2 moves");
  await app.turnTo("Play");
  await app.click("Remove the limit");
  await app.slide("L");
  await app.sees("Solved!");
  await app.turnTo("Review");
  await app.sees("1 wasted move");
  assert.equal(JSON.parse(await app.exported("JSON")).max_moves, undefined);
});

testOn("file", "free blocks that are drawn are counted as imported ones are", async (app) => {
  await app.load(KLOTSKI);
  const imported = JSON.parse(await app.exported("JSON"));
  await app.turnTo("Build");
  await app.page.getByLabel("Pieces move").selectOption("free");
  await app.drag([0, 0], [0, 1]);
  assert.equal(JSON.parse(await app.exported("JSON")).metric, imported.metric);
});

testOnBoth("a swap that loses the level is reported in colours, until it is taken back", async (app) => {
  await app.load({ kind: "gems", board: "..1./11#1" });
  await app.drag([1, 3], [1, 2]);
  await app.sees("The level is lost");
  await app.click("Undo");
  await app.misses("The level is lost");
  await app.load({ kind: "gems", board: "...../11222" });
  await app.page.getByText("The proof").click();
  await app.sees("Only two gems have the colour red");
});

testOn("file", "gems have the colours of their letters, and keep them as others vanish", async (app) => {
  await app.load({ kind: "gems", board: "GBYGBYGBY" });
  await app.shows("green blue yellow green blue yellow green blue yellow");
  await app.load({ kind: "gems", board: "ee.ezzaza" });
  const last = (await app.rows())[0].slice(4);
  await app.drag([0, 3], [0, 2]);
  await app.reaches(1);
  await app.reload();
  await app.shows(`empty empty empty empty ${last.join(" ")}`);
});

testOn("file", "every puzzle shows its goal and its rules", async (app) => {
  const brief = app.page.getByRole("region", { name: "Goal and rules" });
  await brief.locator(".board.pictured").waitFor();
  await app.load({ board: "1 2 3/4 5 6/7 8 0", goal: "magic" });
  await app.sees("add up to 12");
  await app.slide("R");
  await brief.locator(".sums", { hasText: "Rows61515Columns12 ✓717Diagonals1415" }).waitFor();
  await app.load(KLOTSKI);
  await app.sees("Bring the red block, A, to its outline");
  await app.board.locator(".sprites + .outlines path[d*=M]").waitFor();
  await app.click("Enlarge the goal");
  await app.page.getByRole("dialog").locator(".sprite[data-label=A]").waitFor();
  await app.close();
  for (const [rules, words] of Object.entries({
    "gem-squares": "any two",
    panel: "sideways only",
    quest: "must make three",
  })) {
    await app.load({ kind: "gems", board: "..2../11212", rules });
    await brief.getByText(words).waitFor();
  }
});

testOn(
  "file",
  "Loyd's puzzle was impossible from the start, and a copied one may be miscopied",
  async (app) => {
    await app.click("Library");
    for (const name of ["Traditional", "Loyd"]) await app.page.getByRole("button", { name }).click();
    await app.shows("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 empty");
    await app.slide("RD");
    await app.click("Hint");
    await app.sees("Impossible from the start");
    await app.load("1 2 3/4 5 6/8 7 0");
    await app.sees("check your copy");
    assert(!(await app.page.getByText("inversion").isVisible()));
    await app.page.getByText("The proof").click();
    await app.sees("inversion");
  },
);

testOn(
  "file",
  "the clock counts while the game is in sight, over a reload, a restart and a win",
  async (app) => {
    const { page } = app;
    const after = async (seconds, minutes) => {
      await page.clock.fastForward(seconds * 1000);
      await page.locator(".head dd", { hasText: new RegExp(`^${minutes}:[01]\\d$`) }).waitFor();
    };
    const hide = (hidden) =>
      page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }, hidden);
    await page.clock.install();
    await app.reload();
    await app.load(NEARLY);
    await after(60, 0);
    await app.slide("U");
    await app.reaches(1);
    await after(60, 1);
    await app.reload();
    await after(60, 2);
    await hide(true);
    await page.clock.fastForward(600_000);
    await hide(false);
    await after(60, 3);
    await app.click("Restart");
    await after(60, 0);
    await app.click("Redo");
    await after(60, 4);
    await app.slide("L");
    await app.sees("Solved!");
    await after(60, 4);
  },
);

testOn(
  "file",
  "a hint is remembered, a win stands, and a move that is taken back is announced",
  async (app) => {
    await app.load(NEARLY);
    await app.click("Hint");
    await app.sees("Tile 5 up");
    await app.reload();
    await app.sees("Tile 5 up");
    await app.slide("U");
    await app.misses("The goal is");
    await app.press("z");
    await announced(app, "Took back move 1: Tile 5 up.");
    await app.slide("ULRDR");
    await announced(app, "The puzzle is solved");
    await app.sees("Solved, with help");
    await app.shows("1 2 3/4 5 6/7 8 empty");
    await app.press("r");
    await announced(app, "Took back 2 moves. At the start.");
    await app.misses("Solved, with help");
    await app.slide("UL");
    await app.sees("Solved!");
  },
);
