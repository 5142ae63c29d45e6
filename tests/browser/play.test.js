import assert from "node:assert/strict";
import { KEYS } from "./support/app.js";
import { screenshot } from "./support/pictures.js";
import { PHONE, testOn, testOnBoth } from "./support/session.js";

/** A shortest solution of a 3x3 board, found without the engine. */
function shortest(start) {
  const ways = new Map([[start, ""]]);
  for (const [board, way] of ways) {
    if (board === "123456780") return way;
    const blank = board.indexOf("0");
    const tiles = {
      U: blank + 3,
      D: blank - 3,
      L: blank % 3 < 2 && blank + 1,
      R: blank % 3 > 0 && blank - 1,
    };
    for (const [move, at] of Object.entries(tiles).filter(([, at]) => board[at])) {
      const next = board.replace("0", "_").replace(board[at], "0").replace("_", board[at]);
      if (!ways.has(next)) ways.set(next, way + move);
    }
  }
  assert.fail(`${start} cannot be solved`);
}

testOnBoth("the opening picture puzzle is won by arrow keys", async (app) => {
  const cells = (await app.rows()).flat();
  assert.deepEqual([cells.length, cells.at(-1)], [9, "empty"]);
  const moves = shortest(cells.join("").replace("empty", "0"));
  assert(moves.length > 0);
  await app.slide(moves);
  await app.sees("Perfect");
  const figures = await app.page.getByRole("region", { name: "Result" }).locator("dl").innerText();
  assert.match(
    figures,
    new RegExp(`^Moves\\s+${moves.length}\\s+Time\\s+\\d+:\\d\\d\\s+Optimum\\s+${moves.length}$`),
  );
  await app.page.waitForFunction(() => {
    const { opacity, backgroundImage } = getComputedStyle(document.querySelector(".surface"), "::after");
    return opacity === "1" && backgroundImage.includes("blob:");
  });
});

testOnBoth("tiles are clicked and dragged, and the game survives a reload", async (app) => {
  await app.load("1 2 3/4 5 6/0 7 8");
  await app.drag([0, 0]);
  await app.shows("empty 2 3/1 5 6/4 7 8");
  await app.drag([0, 1], [0, 0]);
  await app.shows("2 empty 3/1 5 6/4 7 8");
  assert.equal(await app.page.locator("#announcer").textContent(), "Move 3: Tile 2 left.");
  await app.click("Undo");
  await app.reaches(2);
  await app.reload();
  await app.shows("empty 2 3/1 5 6/4 7 8");
  await app.click("Redo");
  await app.shows("2 empty 3/1 5 6/4 7 8");
  await app.click("Restart");
  await app.shows("1 2 3/4 5 6/empty 7 8");
});

testOn(
  "file",
  "a finger moves tiles and draws blocks",
  async (app) => {
    await app.load("1 2 3/4 0 6/7 5 8");
    await app.swipe([1, 0], [1, 1]);
    await app.shows("1 2 3/empty 4 6/7 5 8");
    await app.click("Build");
    await app.swipe([0, 0], [0, 1], [0, 2]);
    await app.sees("Solvable in 1 move");
    assert.deepEqual((await app.rows())[0], ["A", "A", "A", "empty", "empty", "empty"]);
  },
  PHONE,
);

testOnBoth("a block goes round a corner as one move, by mouse and by keyboard", async (app) => {
  await app.load({ board: "A../B#./...", goal: ".../.../..A" });
  await app.drag([0, 0], [0, 2], [1, 2]);
  await app.shows("empty empty empty/B wall A/empty empty empty");
  await app.reaches(1);
  await app.click("Restart");
  await app.reaches(0);
  await app.board.focus();
  await app.press("Enter", KEYS.D, KEYS.R, KEYS.R, KEYS.D, KEYS.D);
  await app.sees("Perfect");
  await app.reaches(1);
});

testOnBoth("a gem board is cleared in a visible cascade", async (app) => {
  await app.load({ kind: "gems", board: "..2../11212" });
  await app.page.evaluate(() => {
    globalThis.vanished = new Set();
    const note = () => globalThis.vanished.add(document.querySelectorAll(".vanishing").length);
    new MutationObserver(note).observe(document.body, { subtree: true, attributes: true });
  });
  await app.drag([1, 3], [1, 2]);
  await app.sees("Perfect");
  await app.shows("empty empty empty empty empty/empty empty empty empty empty");
  assert.deepEqual([...(await app.page.evaluate(() => [...globalThis.vanished]))].sort(), [0, 3]);
});

testOnBoth("a pasted picture with no puzzle goes on the tiles", async (app) => {
  const picture = await screenshot(app.page, [0], { tile: 180, margin: 200, quality: 0.9, hasBlank: false });
  await app.load("1 2 3 4 5/6 7 8 0 9");
  await app.pasteFile("holiday.jpg", picture, "image/jpeg");
  await app.sees("Default picture");
  await app.page.getByLabel("Numbers on the picture").check();
  await app.reload();
  await app.board.getByText("7", { exact: true }).waitFor();
  await app.sees("Default picture");
  const size = await app.page.locator(".stage .board[style*=blob]").evaluate(async (board) => {
    const image = Object.assign(new Image(), { src: board.style.getPropertyValue("--picture").slice(5, -2) });
    await image.decode();
    return [image.width, image.height];
  });
  assert.deepEqual(size, [580, 232]);
});

testOn("server", "each kind of new puzzle has the difficulty that was asked for", async (app) => {
  for (const [kind, length] of Object.entries({
    Gems: "1",
    "Rush Hour": "[5-9]",
    Klotski: "([89]|1\\d|20)",
    Tiles: "(6|8|10)",
  })) {
    await app.click("New");
    for (const name of [kind, "Easy", "Start"]) await app.click(name);
    await app.page.getByRole("heading", { name: kind }).waitFor();
    await app.click("Solve");
    await app.sees(new RegExp(`Solvable in ${length} `));
  }
});
