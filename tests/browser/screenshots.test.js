import assert from "node:assert/strict";
import { test } from "node:test";
import { assign } from "../../crates/slidewise-cli/web/shots/assign.js";
import { showScreenshots, shuffled } from "./support/pictures.js";
import { testOn, testOnBoth } from "./support/session.js";

const numbers = (homes) => homes.map((home) => (home === 24 ? "blank" : `${home + 1}`));
const matched = (app) => app.page.locator(".matches span").allTextContents();

testOnBoth("a 5x5 is solved from two screenshots of different scale and quality", async (app) => {
  const homes = shuffled(5, 120, 11);
  await showScreenshots(app, homes);
  await app.sees("Matched, and solvable");
  assert.deepEqual(
    (await matched(app)).map((label) => label.replace("?", "")),
    numbers(homes),
  );
  await app.click("Solve it");
  await app.sees(/Solvable in \d+ moves/);
  assert.equal((await app.rows()).flat().join().replace("empty", "blank"), numbers(homes).join());
  assert.equal(await app.page.locator(".cards li").count(), 5);
  await app.click("To the end");
  await app.page.locator(".board.solved").waitFor();
});

testOn("file", "look-alike tiles are marked and made solvable, and matches can be corrected", async (app) => {
  const homes = shuffled(5, 400, 5);
  await showScreenshots(app, homes, [1, 7]);
  await app.sees("Matched, and solvable");
  const expected = numbers(homes).map((label) => (label === "2" || label === "8" ? `${label}?` : label));
  assert.deepEqual(await matched(app), expected);
  for (const verdict of ["Unsolvable as matched", "Matched, and solvable"]) {
    for (const name of [/^1,/, /^20,/]) await app.page.getByRole("button", { name }).click();
    await app.sees(verdict);
  }
  const corner = app.page.getByRole("button", { name: "Scrambled grid, top left" });
  for (let nudge = 0; nudge < 9; nudge += 1) await corner.press("Shift+ArrowRight");
  await app.sees("The tiles fit poorly");
});

test("the assignment is the cheapest of all", () => {
  const orders = (rest) =>
    rest.length
      ? rest.flatMap((one) => orders(rest.filter((other) => other !== one)).map((tail) => [one, ...tail]))
      : [[]];
  for (let seed = 1; seed < 40; seed += 1) {
    const values = shuffled(6, 900, seed);
    const costs = Array.from({ length: 6 }, (_, row) =>
      values.slice(row * 6, row * 6 + 6).map((value) => value % 11),
    );
    const total = (columns) => columns.reduce((sum, column, row) => sum + costs[row][column], 0);
    assert.equal(new Set(assign(costs)).size, 6);
    assert.equal(total(assign(costs)), Math.min(...orders([0, 1, 2, 3, 4, 5]).map(total)));
  }
});
