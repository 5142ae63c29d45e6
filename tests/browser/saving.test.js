// No action discards work without a way back that survives a reload.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { KEYS } from "./support/app.js";
import { screenshot } from "./support/pictures.js";
import { NEARLY, reversed } from "./support/puzzles.js";
import { testOn, testOnBoth } from "./support/session.js";

const VERSION_1 = JSON.parse(await readFile(new URL("saves-1.json", import.meta.url), "utf8"));
const SCREENSHOT = await readFile(new URL("../../examples/screenshot.png", import.meta.url));

testOnBoth("two tabs keep their own games and drafts", async (app) => {
  await app.load(NEARLY, "shared");
  await app.slide("R");
  await app.reaches(1);
  const other = await app.anotherTab();
  await other.shows("1 2 3/empty 4 6/7 5 8");
  await app.slide("DL");
  await app.reaches(3);
  await app.turnTo("Build");
  await app.drag([2, 0], [2, 1]);
  await app.sees("Solvable in 1 move");

  await other.slide("U");
  await other.reaches(2);
  await other.turnTo("Build");
  await other.click("Gems");
  await other.drag([5, 0]);
  await app.reload();
  await app.sees("Solvable in 1 move");
  await app.turnTo("Play");
  await app.shows("2 empty 3/1 4 6/7 5 8");
  await other.reload();
  await other.turnTo("Play");
  await other.shows("1 2 3/7 4 6/empty 5 8");

  await app.page.goto("about:blank");
  await other.reopen(/shared.*3 moves/s);
  await other.shows("2 empty 3/1 4 6/7 5 8");
  await other.reopen("6x6 blocks");
  await other.sees("Solvable in 1 move");
});

testOn("file", "a tab that only looked on does not make its position the latest", async (app) => {
  await app.load(NEARLY);
  await app.slide("R");
  await app.reaches(1);
  const idle = await app.anotherTab();
  await app.slide("DL");
  await app.reaches(3);
  await idle.page.goto("about:blank");
  await (await app.anotherTab()).reaches(3);
});

testOn("file", "a picture that another replaces is under Saved", async (app) => {
  const pictures = app.page.locator(".entry", { hasText: "Your picture" });
  for (const tile of [180, 90]) {
    const picture = await screenshot(app.page, [0], { tile, margin: 200, quality: 0.9, hasBlank: false });
    await app.pasteFile("holiday.jpg", picture, "image/jpeg");
    await app.sees("so it is on the tiles");
    await app.click("Dismiss");
  }
  await app.click("Default picture");
  await app.reload();
  await app.click("Saved");
  await pictures.nth(1).click();
  await app.sees("Default picture");
});

testOnBoth("a game that another replaces is under Saved, until it is deleted", async (app) => {
  await app.load(NEARLY, "first");
  await app.slide("R");
  await app.reaches(1);
  await app.paste("milk\neggs\nbread\nbutter");
  await app.sees("cannot be read");
  await app.close();
  await app.load("1 2/0 3", "second");
  await app.click("Go back");
  await app.shows("1 2 3/empty 4 6/7 5 8");
  await app.reload();
  await app.reopen("second");
  await app.shows("1 2/empty 3");
  await app.click("Saved");
  await app.click("Delete first");
  await app.click("Delete");
  await app.sees("Deleted.");
  await app.reload();
  await app.click("Saved");
  assert.deepEqual(await app.page.locator(".entry b").allTextContents(), ["second", "Tiles · medium"]);
});

testOn("file", "a draft outlasts Edit, other sizes, an emptied field and Clear", async (app) => {
  const drawn = "empty empty empty B/A A empty B/empty empty empty empty/empty C C empty";
  await app.turnTo("Build");
  await app.paste(
    '{"board": "...B/AA.B/..../.CC.", "movement": "free", "target": "A", "exit": "right", "max_moves": 9}',
  );
  await app.shows(drawn);
  await app.type("Rows", 2);
  await app.shows("empty empty empty B/A A empty B");
  await app.reload();
  await app.type("Rows", 4);
  await app.type("Columns", "");
  await app.shows(drawn);
  await app.click("Clear");
  await app.sees("Drag across the board");
  await app.reload();
  const values = ["Pieces move", "One move is", "Move limit"].map((label) =>
    app.page.getByLabel(label).inputValue(),
  );
  assert.deepEqual(await Promise.all(values), ["free", "piece", "9"]);
  await app.click("Undo");
  await app.shows(drawn);

  await app.turnTo("Play");
  await app.load({ board: "AA./...", movement: "lanes", target: "A", exit: "right" });
  await app.click("Edit");
  await app.drag([1, 0], [1, 1]);
  await app.reload();
  await app.reopen("4x4 blocks");
  await app.shows(drawn);

  await app.paste("2 1 3/5 4 0");
  await app.shows("2 1 3/5 4 empty");
  await app.click("More rows");
  await app.click("Fewer rows");
  await app.shows("2 1 3/5 4 empty");
});

testOnBoth(
  "a screenshot and its corrections outlast a reload, another reading and another picture",
  async (app) => {
    const wall = app.page.getByRole("button", { name: /^wall, row/ });
    await app.pasteFile("shot.png", SCREENSHOT, "image/png");
    await app.page
      .getByRole("button", { name: /^empty, row/ })
      .first()
      .click();
    await app.click("wall");
    await wall.waitFor();
    await app.reload();
    await wall.waitFor();
    await app.page.getByLabel("Kind").selectOption("lanes");
    await wall.waitFor({ state: "detached" });
    await app.reload();
    await app.click("Undo");
    await wall.waitFor();
    await app.pasteFile("again.png", SCREENSHOT, "image/png");
    await wall.waitFor({ state: "detached" });
    await app.reload();
    await app.click("Saved");
    await app.page.locator(".entry", { hasText: "Screenshot" }).last().click();
    await wall.waitFor();
  },
);

testOn("file", "a win outlasts a solution that is followed by hand, and a restart", async (app) => {
  await app.load({ board: "..B./AAB./..../....", movement: "lanes", target: "A", exit: "right" });
  await app.drag([1, 0], [1, 0]);
  await app.drag([0, 2], [2, 2]);
  await app.drag([1, 0], [1, 1]);
  await app.drag([2, 2], [2, 2]);
  await app.drag([1, 1], [1, 2]);
  await app.sees("Perfect");
  await app.click("Solve");
  await app.reaches(0);
  // The solution's first move is two steps, so it leaves the solution halfway.
  await app.drag([0, 2], [2, 2]);
  await app.reaches(1);
  await app.reload();
  await app.click("Back to my own moves");
  await app.sees("Solved!");

  await app.click("Restart");
  await app.reaches(0);
  await app.drag([0, 2], [1, 2]);
  await app.reaches(1);
  await app.reload();
  await app.page.getByText("Earlier tries").click();
  await app.page.getByRole("button", { name: "Solved: 2 moves" }).click();
  await app.sees("Solved!");
});

testOn("file", "the key that lets go of the winning block leaves the win screen", async (app) => {
  await app.load({ board: "AA./...", movement: "lanes", target: "A", exit: "right" }, "short");
  await app.board.focus();
  await app.press("Enter", KEYS.R);
  await app.sees("Perfect");
  await app.press("Enter", KEYS.L, "Enter", "Space");
  await app.reload();
  await app.sees("Perfect");
  await app.shows("empty A A/empty empty empty");
});

testOn("server", "solving again never gives a longer solution", async (app) => {
  const length = async () => Number((await app.page.locator(".count").textContent()).split("/")[1]);
  await app.load(reversed(6));
  await app.page.getByLabel("Time limit").selectOption("2");
  await app.click("Solve");
  await app.page.getByRole("progressbar").waitFor();
  await app.page.getByRole("progressbar").waitFor({ state: "hidden" });
  const first = await length();
  await app.reload();
  await app.page.route("**/api", (route) =>
    route.continue({ postData: route.request().postData().replace('"method":"auto"', '"method":"human"') }),
  );
  const answered = app.page.waitForEvent("requestfinished", (request) =>
    request.postData()?.includes('"solve"'),
  );
  await app.click("Solve");
  const { length: second } = JSON.parse(
    (await (await (await answered).response()).text()).trim().split("\n").at(-1),
  );
  await app.page.getByRole("progressbar").waitFor({ state: "hidden" });
  assert(second > first);
  assert.equal(await length(), first);
});

testOnBoth("saves and links of format version 1 open whole", async (app) => {
  await app.page.evaluate((entries) => Object.assign(localStorage, entries), VERSION_1.localStorage);
  await app.reload();
  await app.sees("Solvable in 8 moves");
  await app.page.waitForFunction(() => Object.keys(localStorage).join() === "slidewise.theme");
  await app.reload();
  await app.sees("homework.json");
  await app.shows("4 1 3/7 2 6/5 empty 8");
  assert.equal(await app.page.locator(".count").textContent(), "3 / 10");
  assert.equal(await app.page.locator("html").getAttribute("data-theme"), "dark");
  await app.page.locator(".stage .pictured.numbered").waitFor();
  await app.sees("Default picture");
  await app.sees("Use at most 20 moves");
  await app.click("Back to my own moves");
  await app.shows("4 empty 3/7 1 6/5 2 8");
  await app.sees(/^0:0[3-9]$/);
  await app.slide("UURDDLUUL");
  await app.sees("Solved, with help");
  await app.click("Back to the solution");
  await app.turnTo("Follow");
  assert(await app.page.getByLabel("Invert").isChecked());

  await app.turnTo("Build");
  await app.shows("empty empty blue empty empty/red red blue red blue");
  assert.equal(await app.page.getByLabel("Rules").inputValue(), "panel");
  await app.click("Tiles");
  await app.shows("2 1 3/5 4 empty");
  await app.click("Blocks");
  await app.sees("Solvable in 3 moves");

  await app.page.goto("about:blank");
  await app.open(app.address + VERSION_1.link);
  await app.sees("Shared puzzle");
  const puzzle = JSON.parse(VERSION_1.localStorage["slidewise.game"]).value.puzzle;
  assert.deepEqual(JSON.parse(await app.exported("JSON")), puzzle);
});

testOn("file", "entries that are damaged or of another version are left as they are", async (app) => {
  const entries = {
    "slidewise.game": '{"version": 1, "value": {"puzzle": {"board": "1 1"}}}',
    "slidewise.editor": "{",
    "slidewise.screen": '{"version": 7, "value": "build"}',
  };
  await app.page.evaluate((entries) => Object.assign(localStorage, entries), entries);
  await app.reload();
  await app.sees("Tiles · medium");
  assert.deepEqual(await app.page.evaluate(() => ({ ...localStorage })), entries);
});

testOn("server", "full storage is reported, and the work is saved once there is room", async (app) => {
  await app.load(NEARLY, "tight");
  await app.page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    globalThis.isFull = true;
    // A write past the quota fails in this way: it is taken, and its transaction is aborted.
    IDBObjectStore.prototype.put = function (value) {
      return globalThis.isFull ? [this.add(value), this.add(value)][0] : put.call(this, value);
    };
  });
  await app.slide("R");
  await app.sees("not keeping your work");
  await app.slide("D");
  await app.reaches(2);
  await app.page.evaluate(() => Object.assign(globalThis, { isFull: false }).isFull);
  await app.misses("not keeping your work");
  await app.reload();
  await app.shows("empty 2 3/1 4 6/7 5 8");
});

testOn("file", "with no storage at all the app plays, says so, and leaves older saves alone", async (app) => {
  await app.page.evaluate((entries) => Object.assign(localStorage, entries), VERSION_1.localStorage);
  await app.page.addInitScript(() => Object.defineProperty(globalThis, "indexedDB", { value: undefined }));
  await app.reload();
  await app.sees("not keeping your work");
  await app.press("y");
  await app.reaches(4);
  assert.deepEqual(await app.page.evaluate(() => ({ ...localStorage })), VERSION_1.localStorage);
  await app.click("Dismiss");
});
