import assert from "node:assert/strict";
import { KEYS } from "./support/app.js";
import { testOn, testOnBoth } from "./support/session.js";

async function resize(app, rows, columns) {
  await app.type("Rows", rows);
  await app.type("Columns", columns);
}

testOnBoth("a block puzzle is drawn, judged and exported, and imports unchanged", async (app) => {
  await app.click("Build");
  await resize(app, 4, 5);
  await app.drag([1, 0], [1, 1]);
  await app.drag([0, 3], [1, 3]);
  await app.drag([3, 0], [3, 2]);
  await app.drag([0, 0]);
  await app.sees("Solvable in 2 moves");
  await app.click("Move");
  await app.drag([3, 0], [3, 1]);
  await app.sees("Solvable in 3 moves");
  await app.click("Fix");
  await app.drag([3, 1]);
  await app.sees("Unsolvable");
  await app.click("Undo");
  await app.click("Delete");
  await app.drag([0, 0]);
  await app.reload();
  await app.sees("Solvable in 3 moves");

  const json = await app.exported("JSON");
  const settings = { kind: "blocks", metric: "slide", movement: "lanes", target: "A", exit: "right" };
  assert.deepEqual(JSON.parse(json), { ...settings, board: "...B./AA.B./...../.CCC." });
  const [text, unblock, link] = [
    await app.exported("Text"),
    await app.exported("UNBLOCK"),
    await app.exported("Link"),
  ];
  assert.deepEqual(JSON.parse(unblock).pieces[0], { dir: "h", len: 2, row: 1, col: 0 });
  await app.click("Play");
  for (const [format, file, expected] of [
    ["JSON", json, json],
    ["JSON", text, json],
    ["UNBLOCK", unblock, unblock],
  ]) {
    await app.load(file);
    assert.equal(await app.exported(format), expected);
  }
  await app.page.goto("about:blank");
  await app.open(link);
  await app.sees("Shared puzzle");
  assert.equal(await app.exported("JSON"), json);
});

testOn("file", "a free piece and its goal are drawn by keyboard alone", async (app) => {
  await app.click("Build");
  await resize(app, 3, 3);
  await app.page.getByLabel("Pieces move").selectOption("free");
  await app.board.focus();
  await app.press("Enter", KEYS.D, KEYS.R, "Enter");
  await app.shows("A empty empty/A A empty/empty empty empty");
  await app.page.getByRole("button", { name: "Goal", exact: true }).press("Enter");
  await app.board.focus();
  await app.press("Enter", KEYS.D, KEYS.R, "Enter");
  await app.sees("Solvable in 1 move");
  assert.equal(JSON.parse(await app.exported("JSON")).goal, ".../.A./.AA");
});

testOn("file", "tiles are arranged for the start and the goal, and gems are painted", async (app) => {
  await app.click("Build");
  await app.click("Tiles");
  await resize(app, 2, 3);
  await app.drag([0, 0], [0, 1]);
  await app.sees("Unsolvable");
  await app.click("Goal");
  await app.drag([1, 0]);
  await app.drag([1, 1]);
  await app.sees(/Solvable in \d+ moves/);
  const { board, goal } = JSON.parse(await app.exported("JSON"));
  assert.deepEqual([board, goal], ["2 1 3/4 5 0", "1 2 3/5 4 0"]);

  await app.click("Gems");
  await app.click("Blue");
  await app.drag([0, 0], [0, 1]);
  await app.sees("floats");
  await app.click("Let gems fall");
  await app.drag([5, 3]);
  await app.sees("Solvable in 1 swap");
});
